package gitagent.journal.snapshot;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.host.FileNames;
import gitagent.text.Words;
import gitagent.worktree.PrivateFiles;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The checked-out files of a submodule. Its history, HEAD and index are in a git directory
 * elsewhere, which stays. So the files need no copy as long as they hold nothing of their own.
 */
public record SubmoduleFiles(Repo repo, RepoPath path) {
  private static final String POINTER = "gitdir: ";
  private static final int NAMED = 10;

  public PartKey key() {
    return PartKey.of(PartKind.SUBMODULE, path);
  }

  /** The text of its ".git" file; empty if it is not checked out. */
  String value() throws IOException {
    BasicFileAttributes stat = new WorkTree(repo.root()).stat(path.child(".git"));
    return stat != null && stat.isRegularFile() ? Files.readString(root().resolve(".git")) : "";
  }

  /**
   * Fails unless its files can go and come back.
   *
   * @return its key, and those of the submodules that are checked out inside it
   */
  public List<PartKey> requireRemovable() throws IOException {
    if (Files.isDirectory(root().resolve(".git"))) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          "The history of "
              + path
              + " is inside its own directory, and undo could not bring that back.",
          "For a submodule, run `git submodule absorbgitdirs` in a shell first. `git rm --cached` only stops tracking it.");
    } else if (value().isEmpty()) {
      refuse(strays().stream().map(file -> "the file " + file).toList());
      return List.of(key());
    }
    Repo inner = open();
    CheckoutContents contents = new CheckoutContents(inner);
    List<String> work = new ArrayList<>(contents.work());
    List<PartKey> keys = new ArrayList<>(List.of(key()));
    for (RepoPath nested : contents.repositories()) {
      if (contents.isSubmodule(nested)) {
        keys.addAll(
            new SubmoduleFiles(repo, RepoPath.ofRaw(path.raw() + "/" + nested.raw()))
                .requireRemovable());
      } else {
        work.add("the repository " + nested);
      }
    }
    // The next update would leave such commits behind, unless they are the ones that it asks for.
    List<String> held = new ArrayList<>(inner.refs().values());
    recorded().flatMap(inner::resolve).ifPresent(held::add);
    contents
        .commitsBeyond(held)
        .forEach(commit -> work.add("commit " + commit.oneLine() + ", which is on no branch"));
    refuse(work);
    return keys;
  }

  /** The files that are in its place, while it is not checked out. */
  public List<RepoPath> strays() throws IOException {
    WorkTree files = new WorkTree(repo.root());
    return files.hasFile(path) ? List.of(path) : files.inTheWayOf(path);
  }

  /** The commit that the repository around it has in its index. */
  private Optional<String> recorded() {
    Repo outer = Repo.open(repo.environment().in(Objects.requireNonNull(root().getParent())));
    return outer.verify(":0:" + outer.layout().prefix() + root().getFileName());
  }

  private void refuse(List<String> work) {
    if (!work.isEmpty()) {
      throw new Failure(
          ErrorCode.DIRTY_WORKTREE,
          "The submodule "
              + path
              + " holds work that no snapshot would save: "
              + Words.list(work, NAMED)
              + ".",
          "Commit it on a branch there, or stash, move or delete it, then try again.");
    }
  }

  /** Empties its directory, as {@code git submodule deinit} does. */
  public void remove(GitWriter git) throws IOException {
    requireRemovable();
    GitCommand config = config(value());
    for (Path entry : PrivateFiles.list(root())) {
      PrivateFiles.erase(entry);
    }
    git.attempt(config.with("--unset", "core.worktree"));
  }

  /** Writes its files again from its own index, which leaves it on the branch that it was on. */
  public void bringBack(String value, GitWriter git) throws IOException {
    Files.writeString(Files.createDirectories(root()).resolve(".git"), value);
    git.run(config(value).with("core.worktree", FileNames.between(gitDir(value), root())));
    new GitWriter(open().fresh(git.repo().cancellation()))
        .run(GitCommand.of("checkout-index", "--all", "--index"));
  }

  /** The git directory that the text of a ".git" file names. */
  public Path gitDir(String value) {
    return root().resolve(value.replaceFirst("^" + POINTER, "").strip()).normalize();
  }

  private GitCommand config(String value) {
    return GitCommand.of("config", "--file", gitDir(value).resolve("config").toString());
  }

  private Repo open() {
    return Repo.open(repo.environment().in(root())).fresh(repo.cancellation());
  }

  private Path root() {
    return path.in(repo.root());
  }
}
