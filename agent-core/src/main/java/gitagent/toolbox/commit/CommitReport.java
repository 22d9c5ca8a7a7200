package gitagent.toolbox.commit;

import gitagent.git.Commit;
import gitagent.git.FileChange;
import gitagent.git.Patches;
import gitagent.git.Repo;
import gitagent.text.Words;
import gitagent.tool.Outcome;
import gitagent.tool.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the commit that was made, and holds it against the one that was shown. */
record CommitReport(@Nullable String message, List<FileChange> previewed, Selection selection)
    implements Plan.Report {
  private static final int LISTED = 30;

  @Override
  public Outcome after(Repo repo, String output) {
    Commit commit = repo.log(List.of("-1", "HEAD")).get(0);
    List<FileChange> files = new ArrayList<>();
    Patches.between(commit.parents().isEmpty() ? null : commit.parents().get(0), commit.hash())
        .read(repo, List.of("-U0"), List.of(), files::add);
    String stored = (commit.subject() + "\n\n" + commit.body()).strip();
    List<String> warnings = new ArrayList<>();
    List<String> differing = differing(previewed, files);
    if (!differing.isEmpty()) {
      warnings.add(
          "The commit differs from the preview in "
              + Words.list(differing, 10)
              + ": a hook or another program changed it. show_commit shows what went in.");
    }
    if (message != null && !words(message).equals(words(stored))) {
      warnings.add(
          "The commit's message differs from the preview: a hook changed it to: " + stored);
    }
    Optional<String> branch = repo.branch();
    return Outcome.of(
            "Committed "
                + commit.oneLine()
                + " ("
                + Words.count(files.size(), "file")
                + branch.map(name -> " on " + name).orElse(" on a detached HEAD")
                + "). It is not pushed yet.",
            "hash",
            commit.hash(),
            "message",
            stored,
            "branch",
            branch,
            "parents",
            commit.parents(),
            "files",
            files.stream().map(FileChange::path).toList(),
            "added",
            files.stream().mapToLong(FileChange::added).sum(),
            "removed",
            files.stream().mapToLong(FileChange::removed).sum(),
            "left_out",
            selection.allLeftOut(),
            "pushed",
            false,
            "note",
            "The commit is local: it is not pushed yet.")
        .showing(output)
        .warning(warnings);
  }

  /** A list of files for a preview. */
  static String list(List<FileChange> files) {
    return files.stream().limit(LISTED).map(FileChange::describe).collect(Collectors.joining("\n"))
        + (files.size() > LISTED ? "\nand " + (files.size() - LISTED) + " more" : "");
  }

  /** Stands for the content, so that a yes does not cover edits made while the question waited. */
  static String key(List<FileChange> files) {
    long hash = 0;
    for (FileChange file : files) {
      hash = hash * 1_000_003 + (file.path() + ' ' + file.from() + ' ' + file.blob()).hashCode();
    }
    return "content " + hash;
  }

  private static List<String> differing(List<FileChange> one, List<FileChange> other) {
    Map<String, String> shown = contents(one);
    Map<String, String> made = contents(other);
    return Stream.concat(shown.keySet().stream(), made.keySet().stream())
        .filter(path -> !same(shown.get(path), made.get(path)))
        .distinct()
        .sorted()
        .toList();
  }

  /** A patch does not give the id of content that only moved or changed its mode. */
  private static boolean same(@Nullable String one, @Nullable String other) {
    return one != null && other != null && (one.equals(other) || one.isEmpty() || other.isEmpty());
  }

  private static Map<String, String> contents(List<FileChange> files) {
    Map<String, String> contents = new HashMap<>();
    for (FileChange file : files) {
      contents.putIfAbsent(file.from(), "gone");
      contents.put(file.path(), file.kind() == FileChange.Kind.DELETED ? "gone" : file.blob());
    }
    return contents;
  }

  /** Git tidies white space, which is no difference worth a warning. */
  static String words(String message) {
    return message.strip().replaceAll("\\s+", " ");
  }
}
