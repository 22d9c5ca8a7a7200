package gitagent.knowledge.store;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.disk.Projector;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.item.ItemContent;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheEditor;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.treewalk.CanonicalTreeParser;
import org.eclipse.jgit.treewalk.EmptyTreeIterator;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.AndTreeFilter;
import org.eclipse.jgit.treewalk.filter.PathFilterGroup;
import org.eclipse.jgit.treewalk.filter.TreeFilter;
import org.jspecify.annotations.Nullable;

/** The bare repository, open for one transaction. A null commit is the empty state. */
public final class StateStore {
  public static final String MAIN = StateHome.MAIN;
  private static final String PROJECTS = "projects";

  /** What a transaction does. */
  public interface Transaction<T> {
    T run(StateStore store) throws IOException;
  }

  final StateHome home;
  final Repository git;
  private final ObjectReader reader;

  private StateStore(StateHome home, Repository git, ObjectReader reader) {
    this.home = home;
    this.git = git;
    this.reader = reader;
  }

  /** Runs a transaction under the lock, after clearing up behind one that was killed. */
  public static <T> T transact(StateHome home, Transaction<T> transaction) {
    return home.locked(
        () -> {
          JGitIsolation.install();
          prepare(home.repository());
          ObjectSweep.runIfDue(home);
          T result = open(home, transaction);
          ObjectSweep.runIfDue(home);
          return result;
        });
  }

  static <T> T open(StateHome home, Transaction<T> transaction) throws IOException {
    try (Repository git =
            new FileRepositoryBuilder().setGitDir(home.repository().toFile()).setBare().build();
        ObjectReader reader = git.newObjectReader()) {
      return transaction.run(new StateStore(home, git, reader));
    }
  }

  private static void prepare(Path directory) throws IOException {
    if (!Files.exists(directory.resolve("HEAD"))) {
      Files.createDirectories(directory.resolve("objects/pack"));
      Files.createDirectories(directory.resolve("refs/heads"));
      PrivateFiles.replace(
          directory.resolve("config"), "[core]\n\trepositoryformatversion = 0\n\tbare = true\n");
      PrivateFiles.replace(directory.resolve("HEAD"), "ref: " + MAIN + "\n");
    }
    // We hold the one lock that writers take, so a ref's lock can only be a killed writer's.
    try (Stream<Path> files = Files.walk(directory.resolve("refs"))) {
      for (Path stale : files.filter(file -> file.toString().endsWith(".lock")).toList()) {
        Files.delete(stale);
      }
    }
  }

  public @Nullable String ref(String name) throws IOException {
    Ref ref = git.exactRef(name);
    return ref == null || ref.getObjectId() == null ? null : ref.getObjectId().name();
  }

  /** The commits of the refs below a prefix, by full name. */
  public Map<String, String> refs(String prefix) throws IOException {
    Map<String, String> refs = new TreeMap<>();
    git.getRefDatabase()
        .getRefsByPrefix(prefix)
        .forEach(ref -> refs.put(ref.getName(), ref.getObjectId().name()));
    return refs;
  }

  /** Moves a ref from the value that the caller saw, or deletes it. */
  public void move(String name, @Nullable String from, @Nullable String to) throws IOException {
    if (Objects.equals(from, to)) {
      return;
    }
    RefUpdate update = git.updateRef(name);
    update.setExpectedOldObjectId(from == null ? ObjectId.zeroId() : ObjectId.fromString(from));
    update.setForceUpdate(true);
    update.disableRefLog();
    if (to != null) {
      update.setNewObjectId(ObjectId.fromString(to));
    }
    RefUpdate.Result result = to == null ? update.delete() : update.update();
    if (!Objects.equals(ref(name), to)) {
      throw new IOException(name + " did not move (" + result + ")");
    }
  }

  public void set(String name, @Nullable String to) throws IOException {
    move(name, ref(name), to);
  }

  public boolean has(String commit) throws IOException {
    return ObjectId.isId(commit) && reader.has(ObjectId.fromString(commit));
  }

  public Version version(String id) throws IOException {
    RevCommit commit = parse(id);
    return new Version(
        id,
        commit.getParentCount() == 0 ? null : commit.getParent(0).name(),
        Instant.ofEpochSecond(commit.getCommitTime()),
        VersionNote.parse(commit.getFullMessage()));
  }

  /** The text of every file in a scope of a commit, by its path below that scope. */
  public Map<String, String> files(@Nullable String commit, String scope) throws IOException {
    return ItemEdit.apply(scope, Map.of(), edits(null, commit, List.of(scope)));
  }

  /** The files in these scopes that differ between two commits. */
  public List<ItemEdit> edits(@Nullable String from, @Nullable String to, List<String> scopes)
      throws IOException {
    return edits(
        from,
        to,
        AndTreeFilter.create(PathFilterGroup.createFromStrings(scopes), TreeFilter.ANY_DIFF));
  }

  private List<ItemEdit> edits(@Nullable String from, @Nullable String to, TreeFilter filter)
      throws IOException {
    List<ItemEdit> edits = new ArrayList<>();
    try (TreeWalk walk = new TreeWalk(reader)) {
      for (String commit : Arrays.asList(from, to)) {
        walk.addTree(
            commit == null
                ? new EmptyTreeIterator()
                : new CanonicalTreeParser(null, reader, parse(commit).getTree()));
      }
      walk.setRecursive(true);
      walk.setFilter(filter);
      while (walk.next()) {
        String path = walk.getPathString();
        int end = path.indexOf('/', path.startsWith(PROJECTS + "/") ? PROJECTS.length() + 1 : 0);
        edits.add(
            new ItemEdit(
                path.substring(0, Math.max(end, 0)),
                path.substring(end + 1),
                side(walk, 0),
                side(walk, 1)));
      }
    }
    return edits;
  }

  /** What a version changed, in every scope. A file outside any folder has the empty scope. */
  public List<ItemEdit> edits(Version version) throws IOException {
    return edits(version.parent(), version.id(), TreeFilter.ANY_DIFF);
  }

  /** A commit and those before it, oldest first. */
  public List<Version> line(@Nullable String tip) throws IOException {
    Deque<Version> line = new ArrayDeque<>();
    for (String id = tip; id != null; id = line.getFirst().parent()) {
      line.addFirst(version(id));
    }
    return List.copyOf(line);
  }

  /** Only plain git makes one. Its other parents may hold anything. */
  boolean isMerge(String commit) throws IOException {
    return parse(commit).getParentCount() > 1;
  }

  /** Has every object that no ref reaches deleted when this transaction ends. */
  public void sweepAfterwards() throws IOException {
    ObjectSweep.markDue(home);
  }

  public boolean isSigned(String commit) throws IOException {
    return parse(commit).getRawGpgSignature() != null;
  }

  private @Nullable String side(TreeWalk walk, int side) throws IOException {
    if (walk.getRawMode(side) == 0) {
      return null;
    }
    // Only plain git can have put such a thing there, as on a remote.
    if (walk.getFileMode(side).equals(FileMode.GITLINK)
        || reader.getObjectSize(walk.getObjectId(side), Constants.OBJ_BLOB)
            > ItemContent.MAX_ATTACHMENT_BYTES) {
      throw new Failure(
          ErrorCode.TOO_LARGE,
          "The state holds "
              + walk.getPathString()
              + ", which is not a plain file of at most 8 MB.",
          "Take it out of that branch's history with plain git, or sync with a new remote.");
    }
    return ItemContent.of(reader.open(walk.getObjectId(side)).getBytes());
  }

  /** Writes a commit in memory and stores it. No ref moves. */
  public String commit(@Nullable String parent, List<ItemEdit> edits, VersionNote note)
      throws IOException {
    return commit(parent, edits, note, Instant.now());
  }

  public String commit(
      @Nullable String parent, List<ItemEdit> edits, VersionNote note, Instant time)
      throws IOException {
    try (ObjectInserter inserter = git.newObjectInserter()) {
      DirCache index =
          parent == null ? DirCache.newInCore() : DirCache.read(reader, parse(parent).getTree());
      DirCacheEditor editor = index.editor();
      for (ItemEdit edit : edits) {
        String path = edit.scope().isEmpty() ? edit.path() : edit.scope() + "/" + edit.path();
        String text = edit.after();
        editor.add(
            text == null
                ? new DirCacheEditor.DeletePath(path)
                : put(
                    path,
                    inserter.insert(Constants.OBJ_BLOB, ItemContent.bytes(text)),
                    edit.path().startsWith("scripts/")));
      }
      editor.finish();
      CommitBuilder commit = new CommitBuilder();
      PersonIdent agent = new PersonIdent("git-agent", "git-agent@localhost", time, ZoneOffset.UTC);
      commit.setTreeId(index.writeTree(inserter));
      commit.setParentIds(Stream.ofNullable(parent).map(ObjectId::fromString).toList());
      commit.setAuthor(agent);
      commit.setCommitter(agent);
      commit.setMessage(note.message());
      String id = inserter.insert(commit).name();
      inserter.flush();
      return id;
    }
  }

  /** Builds a version's projections, if they are not there. */
  public void project(String commit) throws IOException {
    Map<String, String> trees = new TreeMap<>();
    try (TreeWalk walk = new TreeWalk(reader)) {
      walk.addTree(parse(commit).getTree());
      while (walk.next()) {
        if (walk.getPathString().equals(PROJECTS)) {
          walk.enterSubtree();
        } else {
          trees.put(walk.getPathString(), walk.getObjectId(0).name());
        }
      }
    }
    Projector.build(home, commit, trees, scope -> files(commit, scope));
  }

  /**
   * Puts a version to use. Its plain files are built first and then one ref moves, so a kill leaves
   * either the old version or the new one in force.
   */
  public void activate(String commit) throws IOException {
    project(commit);
    set(StateHome.ACTIVE, commit);
    Projector.prune(home, commit);
  }

  private RevCommit parse(String id) throws IOException {
    return RevCommit.parse(reader.open(ObjectId.fromString(id), Constants.OBJ_COMMIT).getBytes());
  }

  private static DirCacheEditor.PathEdit put(String path, ObjectId blob, boolean executable) {
    return new DirCacheEditor.PathEdit(path) {
      @Override
      public void apply(DirCacheEntry entry) {
        entry.setFileMode(executable ? FileMode.EXECUTABLE_FILE : FileMode.REGULAR_FILE);
        entry.setObjectId(blob);
      }
    };
  }
}
