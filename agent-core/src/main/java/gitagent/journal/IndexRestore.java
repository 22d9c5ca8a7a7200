package gitagent.journal;

import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Sets single entries of the index, and leaves the others as they are. */
final class IndexRestore {
  private static final GitCommand UPDATE = GitCommand.of("update-index", "-z");

  private IndexRestore() {}

  /** The files have been restored already. */
  static void apply(GitWriter git, Contents contents, List<Change> entries, List<Change> files)
      throws IOException {
    List<Change> changes = new ArrayList<>(entries);
    Set<String> rewritten = new HashSet<>();
    files.forEach(file -> rewritten.add(file.name()));
    entries.forEach(entry -> rewritten.remove(entry.name()));
    if (!rewritten.isEmpty()) {
      // Git calls a file edited if its size is not the one in the index, even when only its line
      // endings differ. Setting the entry again drops that size. An empty one may be an intent.
      Index.scan(
          git.repo(),
          Set.of(),
          entry -> {
            if (rewritten.contains(entry.path())
                && entry.first().tag() == 'H'
                && !entry.first().id().equals(contents.emptyId("blob"))) {
              changes.add(
                  new Change(new Key(Part.INDEX, entry.path()), entry.value(), entry.value()));
            }
          });
    }
    set(git, contents, changes);
  }

  private static void set(GitWriter git, Contents contents, List<Change> changes)
      throws IOException {
    if (changes.isEmpty()) {
      return;
    }
    List<String> entries = new ArrayList<>();
    List<String> assumed = new ArrayList<>();
    List<String> skipped = new ArrayList<>();
    Map<String, Index.Line> intended = new TreeMap<>();
    for (Change change : changes) {
      // Setting stage 0 replaces every stage. Removing first would cost a shift of the whole index.
      List<Index.Line> lines = Index.lines(change.to());
      if (lines.isEmpty() || lines.get(0).isIntended() || !lines.get(0).stage().equals("0")) {
        entries.add("0 " + contents.zeroId() + "\t" + change.name());
      }
    }
    for (Change change : changes) {
      for (Index.Line line : Index.lines(change.to())) {
        if (line.isIntended()) {
          intended.put(change.name(), line);
          continue;
        }
        entries.add(line.mode() + " " + line.id() + " " + line.stage() + "\t" + change.name());
        if (line.assumesUnchanged() && line.stage().equals("0")) {
          assumed.add(change.name());
        }
        if (line.skipsWorktree()) {
          skipped.add(change.name());
        }
      }
    }
    feed(git, UPDATE.with("--index-info"), entries);
    intend(git, intended);
    feed(git, UPDATE.with("--assume-unchanged", "--stdin"), assumed);
    feed(git, UPDATE.with("--skip-worktree", "--stdin"), skipped);
    // The new entries have no file times, and plumbing would take them all for edited.
    git.attempt(GitCommand.of("update-index", "-q", "--unmerged", "--refresh"));
  }

  /** Only {@code git add -N} makes such an entry, and it needs a file, so it gets stand-ins. */
  private static void intend(GitWriter git, Map<String, Index.Line> entries) throws IOException {
    if (entries.isEmpty()) {
      return;
    }
    Layout layout = git.repo().layout();
    Path standIns = new Vault(layout).temporary();
    for (Map.Entry<String, Index.Line> entry : entries.entrySet()) {
      Path file = Names.locate(standIns, entry.getKey());
      Disk.open(file).close();
      if (entry.getValue().mode().equals("120000")) {
        Files.delete(file);
        Files.createSymbolicLink(file, Path.of("nowhere"));
      } else if (entry.getValue().mode().equals("100755")) {
        new Node(Node.Kind.FILE, "rwx------", "").applyMode(file);
      }
    }
    feed(
        git,
        GitCommand.of(
                "add", "-N", "-f", "--sparse", "--pathspec-from-file=-", "--pathspec-file-nul")
            .variable("GIT_DIR", layout.gitDir().toString())
            .variable("GIT_WORK_TREE", standIns.toString()),
        entries.keySet().stream().map(path -> ":(top,literal)" + path).toList());
  }

  private static void feed(GitWriter git, GitCommand command, List<String> records) {
    if (!records.isEmpty()) {
      git.run(command.input(Records.feed(records, '\0')));
    }
  }
}
