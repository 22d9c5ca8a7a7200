package gitagent.tools.absorb;

import gitagent.git.Blob;
import gitagent.git.BlobTexts;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.ObjectId;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.patch.Hunk;
import gitagent.patch.HunkReader;
import gitagent.patch.Patch;
import gitagent.patch.Weave;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Follows the edited files back through a line of commits, across renames, with a few git commands
 * in all.
 */
final class HistoryReader {
  /** What a commit did to one file, under the name that it has afterwards. */
  private record Step(RepoPath from, Blob before) {}

  private final Repo view;
  private final List<Commit> line;
  private final Map<String, Map<RepoPath, Step>> steps = new HashMap<>();

  /** The line is oldest first, has no merge and ends at HEAD. */
  HistoryReader(Repo view, List<Commit> line) {
    this.view = view;
    this.line = line;
    GitCommand raw =
        GitCommand.of("diff-tree", "--stdin", "--root", "-r", "-z", "-M", "--no-abbrev");
    Iterator<String> records =
        RawRecords.of(view, raw.revisions(line.stream().map(Commit::hash).toList(), List.of()))
            .iterator();
    String commit = "";
    while (records.hasNext()) {
      String record = records.next();
      if (!record.startsWith(":")) {
        commit = record;
        continue;
      }
      String[] fields = record.substring(1).split(" ", 5);
      RepoPath from = RepoPath.ofRaw(records.next());
      RepoPath to = fields[4].startsWith("R") ? RepoPath.ofRaw(records.next()) : from;
      Map<RepoPath, Step> own = steps.computeIfAbsent(commit, unused -> new HashMap<>());
      Step step = new Step(from, new Blob(fields[0], ObjectId.of(fields[2])));
      own.put(to, step);
      // A file that later takes the old name must see that the name was in use.
      own.putIfAbsent(from, step);
    }
  }

  FileHistory read(TreeListing.BlobChange change) {
    Deque<RepoPath> paths = new ArrayDeque<>(List.of(change.path()));
    Deque<Blob> blobs = new ArrayDeque<>(List.of(change.before()));
    for (int at = line.size() - 1; at >= 0; at--) {
      Step step =
          steps
              .getOrDefault(line.get(at).hash(), Map.of())
              .getOrDefault(paths.getFirst(), new Step(paths.getFirst(), blobs.getFirst()));
      paths.addFirst(step.from);
      blobs.addFirst(step.before);
    }
    List<Blob> versions = new ArrayList<>(blobs);
    versions.add(change.after());
    Map<ObjectId, String> texts = BlobTexts.of(view, versions);
    boolean hasLines =
        change.before().isFile()
            && change.after().isFile()
            && versions.stream()
                .allMatch(
                    blob ->
                        texts.containsKey(blob.id()) && BlobTexts.hasLines(texts.get(blob.id())));
    if (!hasLines) {
      return new FileHistory(change, List.copyOf(paths), List.copyOf(blobs), null, List.of());
    }
    Weave weave = new Weave(texts.getOrDefault(versions.get(0).id(), ""));
    List<Weave.Edit> edits = List.of();
    for (int version = 1; version < versions.size(); version++) {
      Blob old = versions.get(version - 1);
      Blob now = versions.get(version);
      String text = texts.getOrDefault(now.id(), "");
      List<Hunk> runs =
          old.exists() && now.exists()
              ? runs(old, now)
              : List.of(
                  new Hunk(
                      0,
                      Weave.split(texts.getOrDefault(old.id(), "")).size(),
                      0,
                      Weave.split(text).size()));
      edits = weave.add(text, runs);
    }
    return new FileHistory(change, List.copyOf(paths), List.copyOf(blobs), weave, edits);
  }

  private List<Hunk> runs(Blob old, Blob now) {
    List<Hunk> runs = new ArrayList<>();
    if (!old.id().equals(now.id())) {
      GitCommand diff =
          GitCommand.of("diff", "--no-renames", "--text", "-U3", old.id().hex(), now.id().hex());
      Patch.of(diff, path -> true)
          .read(
              view,
              List.of(),
              List.of(),
              new HunkReader((file, hunks) -> hunks.forEach(hunk -> runs.addAll(hunk.runs()))));
    }
    return runs;
  }
}
