package gitagent.tools.commit;

import gitagent.git.Blob;
import gitagent.git.BlobTexts;
import gitagent.git.NewBlobs;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.patch.FileChange;
import gitagent.patch.Hunk;
import gitagent.patch.Weave;
import gitagent.worktree.EditedTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the tree of each commit of a series, from the bytes of the old and the new content. */
final class SeriesTrees {
  private SeriesTrees() {}

  /** The last of them is the target itself, so a series always adds up to its change. */
  static List<EditedTree> of(
      Repo repo, @Nullable String base, String target, List<List<Piece>> parts, NewBlobs blobs) {
    Map<String, TreeListing.BlobChange> entries = new HashMap<>();
    TreeListing.between(repo, base, target)
        .forEach((path, change) -> entries.put(path.toString(), change));
    List<EditedTree> trees = new ArrayList<>();
    Map<RepoPath, Blob> files = new HashMap<>();
    List<Piece> all = parts.stream().flatMap(List::stream).toList();
    List<Piece> taken = new ArrayList<>();
    for (List<Piece> part : parts.subList(0, parts.size() - 1)) {
      taken.addAll(part);
      for (Piece piece : part) {
        FileChange file = piece.file();
        Stream.of(file.from(), file.path())
            .flatMap(path -> Stream.ofNullable(entries.get(path)))
            .forEach(entry -> files.put(entry.path(), entry.after()));
        TreeListing.BlobChange entry = entries.get(file.path());
        if (entry != null && !piece.runs().isEmpty()) {
          Blob before = entries.getOrDefault(file.from(), entry).before();
          files.put(
              entry.path(),
              splice(repo, before, entry.after(), runsOf(file, all), runsOf(file, taken), blobs));
        }
      }
      trees.add(new EditedTree(base, Map.copyOf(files)));
    }
    trees.add(EditedTree.of(target));
    return trees;
  }

  private static List<Hunk> runsOf(FileChange file, List<Piece> pieces) {
    return pieces.stream()
        .filter(piece -> piece.file().equals(file))
        .flatMap(piece -> piece.runs().stream())
        .sorted(Comparator.comparingInt(Hunk::oldFrom))
        .toList();
  }

  /** A file too large to take apart goes whole with its first piece. */
  private static Blob splice(
      Repo repo, Blob before, Blob after, List<Hunk> all, List<Hunk> taken, NewBlobs blobs) {
    Map<ObjectId, String> texts = BlobTexts.of(repo, List.of(before, after));
    String old = texts.get(before.id());
    String fresh = texts.get(after.id());
    if (old == null || fresh == null) {
      return after;
    }
    Weave weave = new Weave(old);
    List<Weave.Edit> edits =
        weave.add(fresh, all).stream().filter(edit -> taken.contains(edit.run())).toList();
    return blobs.add(after.mode(), weave.text(0, edits, List.of()));
  }
}
