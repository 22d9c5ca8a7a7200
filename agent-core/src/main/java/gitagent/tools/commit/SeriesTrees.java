package gitagent.tools.commit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.ScratchIndex;
import gitagent.git.TreeListing;
import gitagent.patch.Hunk;
import gitagent.worktree.IndexWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** Builds the tree of each commit of a series, from the bytes of the old and the new content. */
final class SeriesTrees {

  private final GitWriter git;
  private final Map<String, TreeListing.BlobChange> entries = new HashMap<>();
  private final Map<String, List<Hunk>> applied = new HashMap<>();

  private SeriesTrees(GitWriter git) {
    this.git = git;
  }

  /** Fails unless the parts, one after another, turn the base into exactly the target. */
  static List<String> build(String base, String target, List<List<Piece>> parts, GitWriter git) {
    SeriesTrees series = new SeriesTrees(git);
    Repo repo = git.repo();
    TreeListing.between(repo, base, target)
        .forEach((path, change) -> series.entries.put(path.toString(), change));
    List<String> trees = new ArrayList<>();
    try (ScratchIndex index = ScratchIndex.inside(repo)) {
      index.load(base);
      for (List<Piece> part : parts) {
        Map<RepoPath, Blob> blobs = new HashMap<>();
        part.forEach(piece -> series.add(piece, blobs));
        trees.add(index.treeAfter(List.of(IndexWriter.plain(repo, blobs.keySet(), blobs))));
      }
    }
    if (!trees.get(trees.size() - 1).equals(target)) {
      throw new Failure(
          ErrorCode.CHANGED_SINCE,
          "The series does not add up to the original change, so nothing was committed.",
          "Run the split again, or commit the change whole.");
    }
    return trees;
  }

  /** The id that a command prints, ahead of any warning. */
  static String id(GitCommand command, GitWriter git) {
    return git.run(command).lines().findFirst().orElseThrow();
  }

  private void add(Piece piece, Map<RepoPath, Blob> blobs) {
    for (String path : new LinkedHashSet<>(List.of(piece.file().from(), piece.file().path()))) {
      TreeListing.BlobChange entry = entries.get(path);
      if (entry != null) {
        ObjectId id =
            piece.hunk() == null ? entry.to() : ObjectId.of(splice(path, entry, piece.hunk()));
        blobs.put(entry.path(), new Blob(entry.after().mode(), id));
      }
    }
  }

  /** Stores the old content with this hunk and the earlier ones taken from the new. */
  private String splice(String path, TreeListing.BlobChange entry, Hunk next) {
    List<Hunk> hunks = applied.computeIfAbsent(path, unused -> new ArrayList<>());
    hunks.add(next);
    hunks.sort(Comparator.comparingInt(Hunk::oldFrom));
    List<String> old = lines(entry.from().hex());
    List<String> fresh = lines(entry.to().hex());
    StringBuilder content = new StringBuilder();
    int done = 0;
    for (Hunk hunk : hunks) {
      old.stream().limit(hunk.oldFrom()).skip(done).forEach(content::append);
      fresh.stream().limit(hunk.newTo()).skip(hunk.newFrom()).forEach(content::append);
      done = hunk.oldTo();
    }
    old.stream().skip(done).forEach(content::append);
    byte[] bytes = content.toString().getBytes(ISO_8859_1);
    return id(
        GitCommand.of("hash-object", "-w", "--no-filters", "--stdin").input(in -> in.write(bytes)),
        git);
  }

  /** With their line ends, and one character for each byte, whatever the encoding. */
  private List<String> lines(String blob) {
    String text =
        git.repo().stream(
                GitCommand.of("cat-file", "blob", blob),
                out -> new String(out.readAllBytes(), ISO_8859_1))
            .out();
    return List.of(text.split("(?<=\n)"));
  }
}
