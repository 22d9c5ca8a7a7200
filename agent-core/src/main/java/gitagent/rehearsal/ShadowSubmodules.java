package gitagent.rehearsal;

import gitagent.contract.Effect;
import gitagent.git.BareRepository;
import gitagent.git.GitCommand;
import gitagent.git.IndexEntry;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The submodules and nested repositories of a shadow. Each is a stand-in that has no files and
 * cannot change the real one. Git finds it at the same commit, and edited only if the real one is.
 */
final class ShadowSubmodules {
  private final Repo real;
  private final Repo shadow;
  private final List<RepoPath> editedInside;
  private final Map<RepoPath, Path> realGitDirs = new HashMap<>();

  ShadowSubmodules(Repo real, Repo shadow) {
    this.real = real;
    this.shadow = shadow;
    editedInside = real.status().changed(Status.Change::editedInside);
  }

  /** Makes the stand-in for the repository at this path. */
  void add(RepoPath path) throws IOException {
    standIn(path, "HEAD");
    if (editedInside.contains(path)) {
      markEdited(path);
    }
  }

  boolean contains(RepoPath path) {
    return realGitDirs.containsKey(path);
  }

  /** Brings the stand-ins up to date after a step, and says whether any changed. */
  boolean catchUp(Effect effect) throws IOException {
    List<RepoPath> following = InnerRepository.followers(effect, shadow);
    boolean changed = false;
    for (var change : effect.index().entrySet()) {
      RepoPath path = change.getKey();
      if (!contains(path)) {
        continue;
      }
      if (following.contains(path)) {
        standIn(path, change.getValue().to().get(0).id().hex());
        changed = true;
      } else if (change.getValue().from().stream()
              .noneMatch(entry -> entry.isSubmodule() && entry.tag() != IndexEntry.INTENDED)
          && hasEdits(path)) {
        // The real status said nothing of its edits, since it was not tracked then.
        markEdited(path);
        changed = true;
      }
    }
    return changed;
  }

  private void standIn(RepoPath path, String commit) throws IOException {
    GitCommand ask =
        GitCommand.of("rev-parse", "--git-dir", "--git-common-dir", commit, commit + "^{tree}");
    var answer = real.attempt(ask.variable("GIT_DIR", path.child(".git").toString()));
    List<String> found = answer.out().lines().toList();
    ObjectFormat format = ObjectFormat.of(real);
    Path gitDir = gitDir(path);
    BareRepository.create(gitDir, format, answer.ok() ? found.get(2) : null);
    Files.writeString(
        gitDir.resolve("config"),
        "[core]\nfsmonitor = false\nuseReplaceRefs = true\n",
        StandardOpenOption.APPEND);
    realGitDirs.put(path, answer.ok() ? real.root().resolve(found.get(0)) : gitDir);
    if (answer.ok()) {
      ShadowGitDir.borrowObjects(gitDir, real.root().resolve(found.get(1)));
    }
    // With its tree replaced by the empty one, the commit has no files that git could miss.
    if (answer.ok() && !found.get(3).equals(format.emptyTree().hex())) {
      BareRepository.storeEmptyTree(gitDir, format);
      Files.writeString(
          Files.createDirectories(gitDir.resolve("refs/replace")).resolve(found.get(3)),
          format.emptyTree().hex() + "\n");
    }
  }

  /** Without the replacement, git finds all of its files deleted. */
  private void markEdited(RepoPath path) throws IOException {
    Files.writeString(
        gitDir(path).resolve("config"), "useReplaceRefs = false\n", StandardOpenOption.APPEND);
  }

  /**
   * Reads the real files and index through the stand-in, because the settings of a repository that
   * is not tracked may name programs that nobody has agreed to run.
   */
  private boolean hasEdits(RepoPath path) {
    Path index = realGitDirs.getOrDefault(path, gitDir(path)).resolve("index");
    GitCommand status =
        GitCommand.of("status", "--porcelain", "--ignore-submodules=all")
            .variable("GIT_DIR", gitDir(path).toString())
            .variable("GIT_WORK_TREE", path.in(real.root()).toString())
            .variable("GIT_INDEX_FILE", index.toString())
            .variable("GIT_NO_REPLACE_OBJECTS", "1");
    return !real.attempt(status).out().isEmpty();
  }

  private Path gitDir(RepoPath path) {
    return path.child(".git").in(shadow.root());
  }
}
