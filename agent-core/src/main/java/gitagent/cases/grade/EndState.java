package gitagent.cases.grade;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.git.RepoPath;
import gitagent.text.Json;
import gitagent.worktree.FileState;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Where a request leaves a repository and its remotes. A {@link Grader} reads and compares them.
 *
 * @param head the branch's full name, or the tree of a detached HEAD
 * @param refs the type and the commit of each branch and tag. A remote's have its name and a space
 *     before theirs
 * @param commits by id, those that the repository did not have at the start
 * @param stashes the ids of those that it had at the start. A new one is only counted, since git
 *     puts unrelated staged files in the stash of one path
 * @param merging the tree of the commit that is being merged, or else empty
 */
public record EndState(
    String head,
    Map<String, String> refs,
    Map<String, Made> commits,
    List<String> stashes,
    Map<String, String> config,
    Map<String, String> index,
    String merging,
    Map<String, String> files) {

  static final String NEW_STASH = "new";

  /** A commit without its dates, and the files that it changed. */
  public record Made(
      String tree,
      String author,
      List<String> parents,
      String subject,
      String body,
      List<String> files) {}

  /** The same with other files in the work tree. */
  public EndState with(Map<RepoPath, FileState> changed) {
    Map<String, String> all = new TreeMap<>(files);
    changed.forEach(
        (path, file) -> {
          if (file.isLeaf()) {
            all.put(path.raw(), valueOf(file));
          } else {
            all.remove(path.raw());
          }
        });
    return new EndState(head, refs, commits, stashes, config, index, merging, all);
  }

  /** Of the permissions, git knows only whether the owner may run a file. */
  private static String valueOf(FileState file) {
    return file.kind() + (file.mode().startsWith("x", 2) ? "+x " : " ") + file.content();
  }

  public static EndState parse(JsonNode json) {
    Map<String, Made> commits = new TreeMap<>();
    json.path("commits").forEachEntry((id, made) -> commits.put(id, Json.record(made, Made.class)));
    return new EndState(
        json.path("head").asText(),
        texts(json.path("refs")),
        commits,
        json.path("stashes").valueStream().map(JsonNode::asText).toList(),
        texts(json.path("config")),
        texts(json.path("index")),
        json.path("merging").asText(),
        texts(json.path("files")));
  }

  private static Map<String, String> texts(JsonNode object) {
    Map<String, String> texts = new TreeMap<>();
    object.forEachEntry((name, value) -> texts.put(name, value.asText()));
    return texts;
  }
}
