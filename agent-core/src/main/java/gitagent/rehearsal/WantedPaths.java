package gitagent.rehearsal;

import gitagent.contract.WorkPath;
import gitagent.git.GitCommand;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.host.FileNames;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The paths that a shadow must hold as they really are. It grows from one try of a rehearsal to the
 * next.
 */
final class WantedPaths {
  /** These are copied with all that is below them. */
  final Set<RepoPath> whole = new TreeSet<>();

  /** These directories exist, with at least a stand-in for each thing that git does not track. */
  final Set<RepoPath> opened = new TreeSet<>();

  private final List<String> words;

  /** Takes the words of the calls. */
  WantedPaths(List<String> words) {
    this.words = words;
  }

  /**
   * Adds what the calls' words, or any of these, name when read from the root or from the working
   * directory.
   */
  void addNamed(Repo real, List<String> more) {
    Set<Path> starts =
        new HashSet<>(List.of(real.root(), real.root().resolve(real.layout().prefix())));
    for (String word :
        Stream.of(List.of("."), words, more).flatMap(List::stream).distinct().toList()) {
      for (Path start : starts) {
        try {
          Path path =
              start
                  .resolve(WorkPath.relative(word, real.layout()).replaceFirst("^:/", ""))
                  .normalize();
          String name = FileNames.between(real.root(), path);
          if (path.startsWith(real.root())
              && !name.isEmpty()
              && !("/" + name + "/").contains("/.git/")
              && Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) ? opened : whole)
                .add(RepoPath.of(name));
          }
        } catch (IllegalArgumentException notAPath) {
          // Most words are names of branches, options or messages.
        }
      }
    }
  }

  /**
   * Adds the files in which HEAD differs from the commits that the calls name, if they are few.
   * This is only a guess at what a step will write, which spares a second try when it is right.
   */
  void addLikely(Repo real, int most) {
    List<String> names =
        words.stream()
            .filter(word -> word.matches("[^\\s:.-]\\S*"))
            .map(word -> word + "^{commit}")
            .toList();
    String head = real.status().head();
    if (head == null || names.isEmpty()) {
      return;
    }
    List<String> pairs =
        real.attempt(
                GitCommand.of("cat-file", "--batch-check=%(objectname)")
                    .revisions(names, List.of()))
            .out()
            .lines()
            .filter(line -> !line.contains(" "))
            .map(commit -> commit + " " + head)
            .toList();
    if (!pairs.isEmpty()) {
      GitCommand diff =
          GitCommand.of("diff-tree", "--stdin", "-r", "-z", "--name-only", "--no-commit-id")
              .revisions(pairs, List.of());
      List<RepoPath> paths = RawRecords.paths(real, diff);
      whole.addAll(paths.size() <= most ? paths : List.of());
    }
  }
}
