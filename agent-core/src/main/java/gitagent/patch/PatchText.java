package gitagent.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.Stash;
import gitagent.host.Exit;
import gitagent.host.FileNames;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.List;

/**
 * The start of a unified diff, for a person to read.
 *
 * @param cut whether more follows
 */
public record PatchText(String text, boolean cut) {
  public static final int MAX_BYTES = 256 * 1024;

  /** The limit for a person who has asked to see more. */
  public static final int MAX_BYTES_ON_REQUEST = 4 * 1024 * 1024;

  /** Which change of a path is meant. */
  public enum Side {
    CONFLICTS,
    STAGED,
    UNSTAGED,
    UNTRACKED
  }

  public static PatchText ofChange(Repo repo, Side side, String path) {
    List<String> only = List.of(path);
    return switch (side) {
      case CONFLICTS -> read(repo, GitCommand.of("diff", "HEAD").paths(only));
      case STAGED -> read(repo, GitCommand.of("diff", "--cached").paths(only));
      case UNSTAGED -> read(repo, GitCommand.of("diff").paths(only));
      case UNTRACKED -> untracked(repo, path, MAX_BYTES);
    };
  }

  /** A commit against its first parent. */
  public static PatchText ofCommit(Repo repo, Commit commit) {
    return read(
        repo,
        GitCommand.of(
            "show",
            "--root",
            "--format=",
            "--diff-merges=first-parent",
            "-M",
            commit.hash(),
            "--"));
  }

  /**
   * A new file's lines, or the names in a new folder. Git lists them, so ignored files stay shut.
   */
  static PatchText untracked(Repo repo, String path, int mostBytes) {
    List<String> only = List.of(path);
    PatchText names =
        read(
            repo,
            GitCommand.of("ls-files", "-z", "-o", "--exclude-standard").paths(only),
            mostBytes);
    // Given a link to a folder, git would look inside it.
    if (!names.text().equals(path + '\0')
        || Files.isDirectory(FileNames.typed(repo.root(), path))) {
      return new PatchText(names.text().replace('\0', '\n'), names.cut());
    }
    try {
      // Attributes match only the plain name, but git takes a lone dash for standard input.
      String name = path.equals("-") ? "./-" : path;
      return read(
          repo,
          GitCommand.of("diff", "--no-index", "--full-index", "--", "/dev/null", name),
          mostBytes);
    } catch (Failure failure) {
      if (Files.exists(FileNames.typed(repo.root(), path), LinkOption.NOFOLLOW_LINKS)) {
        throw failure;
      }
      // A stash or a commit that runs meanwhile can take the file away after git has listed it.
      return new PatchText("", false);
    }
  }

  /** What a stash holds, untracked files included. */
  public static PatchText ofStash(Repo repo, Stash stash) {
    return read(
        repo,
        GitCommand.of(
            "stash",
            "show",
            "--patch",
            "--include-untracked",
            "--no-ext-diff",
            "--no-textconv",
            Stash.abbreviate(stash.hash(), stash.hash().length())));
  }

  private static PatchText read(Repo repo, GitCommand command) {
    return read(repo, command, MAX_BYTES);
  }

  static PatchText read(Repo repo, GitCommand command, int mostBytes) {
    Exit<byte[]> exit = repo.stream(command, out -> out.readNBytes(mostBytes + 1));
    String text = new String(exit.out(), UTF_8);
    if (exit.out().length > mostBytes) {
      return new PatchText(text, true);
    }
    if (!exit.ok() && text.isEmpty()) {
      throw new Failure(
          ErrorCode.GIT_FAILED,
          "git " + command.args().get(0) + " failed: " + exit.err().strip(),
          "Check the path, and `git status`.");
    }
    return new PatchText(text, false);
  }
}
