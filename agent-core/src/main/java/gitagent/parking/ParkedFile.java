package gitagent.parking;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.IndexEntry;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.worktree.FileCopy;
import gitagent.worktree.IndexWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One path as it was before parking. A null blob means that the path was absent there. The manifest
 * stores each component under its name.
 *
 * @param work the work-tree file as git would store it, for merging
 * @param copy the name of the file that holds its raw bytes, or a link's target
 * @param permissions as {@code rw-r--r--}, or {@link FileCopy#LINK}; empty where the system has
 *     none
 * @param flags the options of {@code update-index} that restore its index flags
 */
record ParkedFile(
    RepoPath path,
    @Nullable Blob head,
    @Nullable Blob index,
    @Nullable Blob work,
    boolean intentToAdd,
    List<String> flags,
    @Nullable String copy,
    String permissions) {
  static final String ASSUME_UNCHANGED = "--assume-unchanged";
  static final String SKIP_WORKTREE = "--skip-worktree";

  ParkedFile on(@Nullable Blob committed) {
    return new ParkedFile(path, committed, index, work, intentToAdd, flags, copy, permissions);
  }

  /** What a commit would have recorded. */
  @Nullable Blob staged() {
    return intentToAdd ? null : index;
  }

  /** Its entries in the index, with their flags. */
  List<IndexEntry> entries() {
    if (index == null) {
      return List.of();
    }
    char tag = flags.contains(SKIP_WORKTREE) ? IndexEntry.SKIPPED : IndexEntry.PLAIN;
    if (intentToAdd) {
      tag = IndexEntry.INTENDED;
    } else if (flags.contains(ASSUME_UNCHANGED)) {
      tag = Character.toLowerCase(tag);
    }
    return List.of(new IndexEntry(tag, index.mode(), index.id(), 0));
  }

  /** Its file in the work tree, if it had one, given the directory of the parked work. */
  Optional<FileCopy> saved(Path directory) {
    return Optional.ofNullable(copy)
        .map(name -> new FileCopy(directory.resolve(name), permissions));
  }

  /** The command that puts one version of each file into an index. */
  static GitCommand indexing(
      Repo repo, List<ParkedFile> files, Function<ParkedFile, @Nullable Blob> version) {
    Map<RepoPath, Blob> blobs = new HashMap<>();
    files.forEach(file -> blobs.compute(file.path, (path, none) -> version.apply(file)));
    return IndexWriter.plain(repo, paths(files), blobs);
  }

  static Set<RepoPath> paths(List<ParkedFile> files) {
    return new TreeSet<>(files.stream().map(ParkedFile::path).toList());
  }

  static ParkedFile read(JsonNode node) {
    return new ParkedFile(
        RepoPath.of(node.path("path").asText()),
        blob(node.path("head")),
        blob(node.path("index")),
        blob(node.path("work")),
        node.path("intent_to_add").asBoolean(),
        node.path("flags").valueStream().map(JsonNode::asText).toList(),
        node.path("copy").textValue(),
        node.path("permissions").asText());
  }

  private static @Nullable Blob blob(JsonNode node) {
    return node.isObject()
        ? new Blob(node.path("mode").asText(), ObjectId.of(node.path("id").asText()))
        : null;
  }
}
