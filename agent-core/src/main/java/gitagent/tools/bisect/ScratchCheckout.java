package gitagent.tools.bisect;

import gitagent.git.ConfigEntry;
import gitagent.git.GitCommand;
import gitagent.git.GitHooks;
import gitagent.git.GitWriter;
import gitagent.git.Layout;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.WorktreeRefs;
import gitagent.rehearsal.ShadowDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * A repository in the temporary directory that borrows the user's objects. Unlike a worktree made
 * by git, it leaves no trace in theirs, and a command that commits or resets in it cannot move
 * their refs.
 */
final class ScratchCheckout implements AutoCloseable {
  /** The local settings that decide what a checkout holds, and where missing objects come from. */
  private static final Pattern KEPT =
      Pattern.compile(
          "(filter|lfs|user)\\..*|core\\.(autocrlf|eol|symlinks|attributesfile|sshcommand)"
              + "|remote\\..*\\.(url|promisor|partialclonefilter)");

  private final ShadowDirectory directory;
  private final GitWriter git;
  private final Path root;

  ScratchCheckout(Repo real) throws IOException {
    WorktreeRefs.requireInGitDir(real);
    directory = new ShadowDirectory(real.layout().temporary());
    try {
      // Some builds take their name from the folder.
      root =
          Files.createDirectory(
              directory.path().resolve(Objects.toString(real.root().getFileName(), "tree")));
      Path gitDir = root.resolve(".git");
      Layout layout = new Layout(root, gitDir, gitDir, "", real.layout().format(), real.layout());
      git = GitWriter.onShadow(real.shadow(layout, Map.of()));
      fill(real, gitDir);
    } catch (IOException | RuntimeException e) {
      directory.close();
      throw e;
    }
  }

  private void fill(Repo real, Path gitDir) throws IOException {
    Path common = real.layout().commonDir();
    String format = real.layout().format().name().toLowerCase(Locale.ROOT);
    git.run(
        GitCommand.of("init", "-q", "--template=", "--object-format=" + format)
            .variable("GIT_CONFIG_PARAMETERS", GitHooks.turnedOffParameters(real)));
    Files.writeString(
        Files.createDirectories(gitDir.resolve("objects/info")).resolve("alternates"),
        common.resolve("objects") + "\n");
    Files.createDirectories(gitDir.resolve("info"));
    for (String name : List.of("shallow", "info/attributes")) {
      if (Files.exists(common.resolve(name))) {
        Files.copy(common.resolve(name), gitDir.resolve(name));
      }
    }
    GitHooks.turnedOff(real).forEach(this::set);
    set("core.fsmonitor", "false");
    set("lfs.storage", common.resolve("lfs").toString());
    for (ConfigEntry entry : real.configEntries()) {
      if (entry.scope().matches("local|worktree") && KEPT.matcher(entry.key()).matches()) {
        set(RawRecords.text(entry.key()), RawRecords.text(entry.value()));
      }
    }
    // A build may take its version from a tag.
    List<String> refs =
        RawRecords.lines(
            real,
            GitCommand.of(
                "for-each-ref",
                "--format=create %(refname) %(objectname)",
                "refs/tags",
                "refs/replace"));
    git.run(GitCommand.of("update-ref", "--stdin").input(RawRecords.feed(refs, '\n')));
  }

  private void set(String key, String value) {
    git.run(GitCommand.of("config", "--add", "--", key, value));
  }

  /**
   * Checks out a commit with nothing else beside it, since an earlier build could pass for its own.
   */
  Path checkOut(String commit) {
    git.run(GitCommand.of("checkout", "-q", "--force", "--detach", commit));
    git.run(GitCommand.of("clean", "-qffdx"));
    return root;
  }

  @Override
  public void close() {
    directory.close();
  }
}
