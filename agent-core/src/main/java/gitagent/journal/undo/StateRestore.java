package gitagent.journal.undo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gitagent.git.GitWriter;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Scratch;
import gitagent.git.Transition;
import gitagent.git.WorktreeRefs;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.journal.snapshot.UnreachableObjects;
import gitagent.worktree.FileRestore;
import gitagent.worktree.FileState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Puts back parts of git's directory: files as files, and refs that are no files through git. */
final class StateRestore {
  private final FileRestore files;
  private final List<PartChange> refs = new ArrayList<>();

  /** Writes and checks everything aside, and touches nothing of the user's. */
  StateRestore(
      Repo repo, Map<RepoPath, Transition<FileState>> changes, JournalPaths source, Scratch drafts)
      throws IOException {
    Map<RepoPath, Transition<FileState>> plain = new HashMap<>();
    Map<String, String> wanted = new TreeMap<>();
    for (Map.Entry<RepoPath, Transition<FileState>> change : changes.entrySet()) {
      String name = change.getKey().raw();
      if (WorktreeRefs.isInStore(repo.layout(), name)) {
        Path draft = drafts.file("ref-" + wanted.size());
        wanted.put(name, value(repo, change.getValue().to(), source, draft));
      } else {
        plain.put(change.getKey(), change.getValue());
      }
    }
    files = new FileRestore(repo, repo.layout().gitDir(), plain, source::content, drafts);
    if (!wanted.isEmpty()) {
      Map<String, String> present = WorktreeRefs.inStore(repo);
      wanted.forEach(
          (name, to) -> {
            String from = present.getOrDefault(name, "");
            if (!from.equals(to)) {
              refs.add(new PartChange(new PartKey(PartKind.REF, name), from, to));
            }
          });
    }
  }

  /** Empty for no ref. Git lets none name a pruned object, and that must not stop the rest. */
  private static String value(Repo repo, FileState file, JournalPaths source, Path draft)
      throws IOException {
    if (!file.isLeaf()) {
      return "";
    }
    FileRestore.write(repo, Map.of(draft, file), source::content);
    String value = Files.readString(draft, ISO_8859_1).strip();
    return value.startsWith(WorktreeRefs.SYMBOLIC)
            || !UnreachableObjects.present(repo, List.of(ObjectId.of(value))).isEmpty()
        ? value
        : "";
  }

  void apply(GitWriter git) throws IOException {
    files.apply();
    new RefRestore(git).move(refs);
  }
}
