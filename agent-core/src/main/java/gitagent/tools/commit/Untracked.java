package gitagent.tools.commit;

import gitagent.contract.WorkPath;
import gitagent.diff.HiddenFiles;
import gitagent.diff.PathSet;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.text.Json;
import gitagent.text.Words;
import gitagent.worktree.BuildOutput;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The untracked files at or below some paths, sorted into what a commit takes and leaves.
 *
 * @param output build output, which is taken only if it is named itself
 * @param repositories nested repositories, which git would record as a bare link
 * @param hidesSome whether there are {@link HiddenFiles} too, which are in none of the lists
 */
public record Untracked(
    List<String> files, List<String> output, List<String> repositories, boolean hidesSome) {
  static final Untracked NONE = new Untracked(List.of(), List.of(), List.of(), false);

  public static Untracked below(List<String> given, Repo repo) {
    HiddenFiles hidden = HiddenFiles.of(repo, given);
    List<String> paths = hidden.narrow(given);
    Set<String> files = new LinkedHashSet<>();
    Set<String> output = new TreeSet<>();
    Set<String> folders = new HashSet<>();
    for (String entry : repo.status().untrackedNames()) {
      String bare = entry.endsWith("/") ? entry.substring(0, entry.length() - 1) : entry;
      if (paths.stream().noneMatch(p -> WorkPath.isWithin(bare, p) || WorkPath.isWithin(p, bare))) {
        continue;
      }
      boolean named = paths.stream().anyMatch(path -> WorkPath.isWithin(path, bare));
      Optional<String> built =
          named ? Optional.empty() : BuildOutput.holding(entry, bare.lastIndexOf('/') + 1);
      if (built.isPresent()) {
        output.add(built.get());
      } else {
        (entry.endsWith("/") ? folders : files).add(entry);
      }
    }
    List<String> repositories = new ArrayList<>();
    if (!folders.isEmpty()) {
      for (String file : repo.untrackedFiles(folders.size() <= 100 ? folders : List.of())) {
        int from = start(file, folders, paths);
        Optional<String> built = from < 0 ? Optional.empty() : BuildOutput.holding(file, from);
        if (built.isPresent()) {
          output.add(built.get());
        } else if (from >= 0) {
          (file.endsWith("/") ? repositories : files).add(file);
        }
      }
    }
    return new Untracked(
        List.copyOf(files), List.copyOf(output), repositories, hidden.anyBelow(new PathSet(given)));
  }

  /** Where a file's path passes both its untracked folder and the path given; -1 if outside. */
  private static int start(String file, Set<String> folders, List<String> paths) {
    int given =
        paths.stream()
            .filter(path -> WorkPath.isWithin(file, path))
            .mapToInt(path -> path.equals(".") ? 0 : path.length())
            .max()
            .orElse(-1);
    for (int end = file.indexOf('/'); given >= 0 && end >= 0; end = file.indexOf('/', end + 1)) {
      if (folders.contains(file.substring(0, end + 1))) {
        return Math.max(given, end + 1);
      }
    }
    return -1;
  }

  public List<String> skipped() {
    return Stream.concat(output.stream(), repositories.stream()).toList();
  }

  public List<String> warnings() {
    List<String> warnings = new ArrayList<>(hidesSome ? List.of(HiddenFiles.WARNING) : List.of());
    if (!output.isEmpty()) {
      String call = Json.write(Json.object("paths", output.stream().limit(10).toList()));
      warnings.add(
          "Left out as build output: "
              + Words.list(output, 10)
              + ". To ignore it from now on, add it to .gitignore with `git-agent tool ignore_paths "
              + GitCommand.quote(call)
              + " --yes`. To commit it anyway, stage it or name it.");
    }
    if (!repositories.isEmpty()) {
      warnings.add(
          "Left out, since it is a git repository of its own: "
              + Words.list(repositories, 10)
              + ". `git submodule add` records one.");
    }
    return warnings;
  }
}
