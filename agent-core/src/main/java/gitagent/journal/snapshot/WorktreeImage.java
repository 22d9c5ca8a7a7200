package gitagent.journal.snapshot;

import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.Head;
import gitagent.git.IndexListing;
import gitagent.git.ObjectId;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.git.WorktreeRefs;
import gitagent.text.Json;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.FileState;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A whole linked worktree. A snapshot's value for it is the id of a saved list of these parts, a
 * space and its HEAD. The list leaves out all that git rewrites in passing, so the value changes
 * only when somebody's work does.
 *
 * @param parts its files, its index and the files of its own git directory
 * @param objects those that its index and its git directory need beyond HEAD
 */
public record WorktreeImage(Head head, Map<PartKey, String> parts, List<ObjectId> objects) {
  private static final String OBJECT = "object";
  private static final Pattern PASSING =
      Pattern.compile(
          "HEAD|gitdir|commondir|index|sharedindex\\..*|logs|ORIG_HEAD|FETCH_HEAD|COMMIT_EDITMSG"
              + "|AUTO_MERGE|fsmonitor.*|git-agent-tmp-.*|.*\\.lock");

  /** The value that a worktree has now. Nothing is saved. */
  public static String valueOf(LinkedWorktree worktree) throws IOException {
    return take(worktree, new ContentStore(worktree.repo()), false);
  }

  static String take(LinkedWorktree worktree, ContentStore contents, boolean save)
      throws IOException {
    Repo repo = worktree.repo();
    if (save) {
      worktree.requireSavable();
    }
    StringBuilder list = new StringBuilder();
    Map<RepoPath, ObjectId> blobs = new HashMap<>();
    Set<String> objects = new TreeSet<>();
    Map<RepoPath, Blob> committed =
        repo.head().commit() == null ? Map.of() : TreeListing.below(repo, "HEAD");
    IndexListing.scan(
        repo,
        DirtyPaths.of(repo).intended(),
        row -> {
          PartKey key = PartKey.of(PartKind.INDEX, row.path());
          add(list, key.kind().name(), key.name(), row.lines());
          for (ObjectId id : UnreachableObjects.needed(new PartChange(key, "", row.lines()))) {
            blobs.put(row.path(), id);
            Blob blob = committed.get(row.path());
            if (blob == null || !blob.id().equals(id)) {
              objects.add(id.hex());
            }
          }
        });
    WorkTree files = new WorkTree(repo.root());
    for (RepoPath path : new CheckoutContents(repo).paths()) {
      repo.cancellation().check();
      FileState file =
          save
              ? contents.save(files, path, Long.MAX_VALUE, blobs.get(path))
              : files.read(path, contents.format());
      add(list, PartKind.FILE.name(), path.raw(), file.stored());
    }
    ownState(repo, contents, save)
        .forEach((path, file) -> add(list, PartKind.STATE.name(), path.raw(), file.stored()));
    objects.forEach(id -> add(list, OBJECT, "", id));
    ObjectId id = save ? contents.save(list.toString()) : contents.format().blobOf(list.toString());
    String branch = repo.head().ref();
    return id
        + " "
        + GitState.value(
            new Head(branch == null ? null : RawRecords.raw(branch), repo.head().commit()));
  }

  private static void add(StringBuilder list, String... row) {
    list.append(Json.write(Json.of(List.of(row)))).append('\n');
  }

  /** What an image holds of a worktree's git directory. */
  public static Map<RepoPath, FileState> ownState(Repo repo, ContentStore contents, boolean save)
      throws IOException {
    WorkTree gitDir = new WorkTree(repo.layout().gitDir());
    Predicate<String> lasting = PASSING.asMatchPredicate().negate();
    // A store of refs is rewritten with every move of HEAD, so its refs are read one by one.
    List<String> store =
        WorktreeRefs.areFiles(repo.layout()) ? List.of() : List.of("refs", "reftable");
    List<RepoPath> all = new ArrayList<>();
    for (RepoPath entry : gitDir.list(RepoPath.ROOT)) {
      if (lasting.test(entry.raw()) && !store.contains(entry.raw())) {
        gitDir.walk(entry, all, new ArrayList<>());
      }
    }
    List<RepoPath> files = new ArrayList<>();
    for (RepoPath path : all) {
      if (gitDir.hasFile(path)) {
        files.add(path);
      }
    }
    return StateFiles.read(repo, files, lasting, contents, save);
  }

  /** The image that was saved under a value. */
  public static WorktreeImage read(String value, ContentStore contents) throws IOException {
    Path list = contents.locate(listId(value));
    if (!Files.exists(list) || !WorkTree.hash(list, contents.format()).equals(listId(value))) {
      throw RowFile.damaged(list);
    }
    WorktreeImage image = new WorktreeImage(head(value), new LinkedHashMap<>(), new ArrayList<>());
    for (String line : Files.readAllLines(list)) {
      List<String> row = RowFile.strings(Json.parse(line));
      if (row.get(0).equals(OBJECT)) {
        image.objects.add(ObjectId.of(row.get(2)));
      } else {
        image.parts.put(new PartKey(PartKind.valueOf(row.get(0)), row.get(1)), row.get(2));
      }
    }
    return image;
  }

  /** The same for a search or a sweep, which must go on if the list is gone. */
  public static Optional<WorktreeImage> find(String value, ContentStore contents)
      throws IOException {
    try {
      return value.isEmpty() ? Optional.empty() : Optional.of(read(value, contents));
    } catch (Failure damaged) {
      return Optional.empty();
    }
  }

  public static ObjectId listId(String value) {
    return ObjectId.of(value.split(" ", 2)[0]);
  }

  public static Head head(String value) {
    return GitState.head(value.split(" ", 2)[1]);
  }

  /** The files of its work tree, or of its git directory. */
  public Map<RepoPath, FileState> files(PartKind kind) {
    Map<RepoPath, FileState> files = new TreeMap<>();
    parts.forEach(
        (key, value) -> {
          if (key.is(kind)) {
            files.put(key.path(), FileState.parse(value));
          }
        });
    return files;
  }
}
