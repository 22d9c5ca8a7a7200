package gitagent.rehearsal;

import gitagent.git.Layout;
import gitagent.git.Repo;
import gitagent.git.StoppedRebase;
import gitagent.host.FileNames;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Makes the git directory of a shadow: a copy that borrows the real objects and keeps its new ones.
 */
final class ShadowGitDir {
  /**
   * What is bulky, runs programs, or is made apart. All else is copied, whichever git or tool wrote
   * it.
   */
  private static final Set<String> LEFT_OUT =
      Set.of(
          "objects",
          "lfs",
          "annex",
          "modules",
          "hooks",
          "git-agent",
          "index",
          "config",
          "config.worktree");

  private static final String TABLES = "tables.list";

  private ShadowGitDir() {}

  /** The shadow, as yet without an index or any file. */
  static Repo make(Repo real, Path base, ShadowConfig config) throws IOException {
    Layout from = real.layout();
    Path root = Files.createDirectory(base.resolve("tree"));
    Path common =
        from.commonDir().equals(from.root().resolve(".git"))
            ? root.resolve(".git")
            : base.resolve("git");
    Path gitDir = common.resolve(from.commonDir().relativize(from.gitDir()));
    Layout layout = new Layout(root, gitDir, common, from.prefix(), from.format(), from);
    Files.createDirectory(layout.temporary());

    copy(from.commonDir(), common, true);
    borrowObjects(common, from.commonDir());
    if (!gitDir.equals(root.resolve(".git"))) {
      Files.writeString(root.resolve(".git"), "gitdir: " + gitDir + "\n");
    }
    if (!gitDir.equals(common)) {
      Files.writeString(gitDir.resolve("commondir"), common + "\n");
      Files.writeString(gitDir.resolve("gitdir"), FileNames.slashed(root) + "/.git\n");
    }
    Repo shadow = real.shadow(layout, config.write(layout));
    dropScripts(shadow);
    return shadow;
  }

  static void borrowObjects(Path gitDir, Path lender) throws IOException {
    Files.writeString(
        Files.createDirectories(gitDir.resolve("objects/info")).resolve("alternates"),
        lender.resolve("objects") + "\n");
  }

  /** Follows links, since a link to the real refs would let the shadow move them. */
  private static void copy(Path from, Path to, boolean isGitDir) throws IOException {
    Files.createDirectories(to);
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(from)) {
      for (Path entry : entries) {
        String name = String.valueOf(entry.getFileName());
        Path target = to.resolve(from.relativize(entry));
        // A bare repository may keep its work trees inside itself.
        boolean workTree = Files.exists(entry.resolve(".git"));
        if ((isGitDir && LEFT_OUT.contains(name)) || name.endsWith(".lock") || workTree) {
          continue;
        }
        try {
          if (isGitDir && name.equals("reftable") && Files.exists(entry.resolve(TABLES))) {
            copyTables(entry, target);
          } else if (Files.isDirectory(entry)) {
            copy(
                entry,
                target,
                from.endsWith("worktrees") && Files.exists(entry.resolve("commondir")));
          } else if (Files.isRegularFile(entry) && Files.isReadable(entry)) {
            Files.copy(entry, target);
          }
        } catch (NoSuchFileException gone) {
          // Another git has just removed a temporary file of its own.
        }
      }
    }
  }

  /** Any git that moves a ref may replace tables meanwhile, and a mixture would be unreadable. */
  private static void copyTables(Path from, Path to) throws IOException {
    String list;
    do {
      PrivateFiles.erase(to);
      list = Files.readString(from.resolve(TABLES));
      copy(from, to, false);
    } while (!list.equals(Files.readString(from.resolve(TABLES))));
  }

  /** The rest of a rebase may hold shell commands, which a rehearsal must not run. */
  private static void dropScripts(Repo shadow) throws IOException {
    Optional<StoppedRebase> rebase =
        StoppedRebase.of(shadow).filter(found -> !found.scripts().isEmpty());
    if (rebase.isPresent()) {
      List<String> todo = new ArrayList<>(rebase.get().todo());
      todo.removeAll(rebase.get().scripts());
      Files.write(shadow.layout().gitDir().resolve("rebase-merge/git-rebase-todo"), todo);
    }
  }
}
