package gitagent.git;

import gitagent.host.Exit;
import java.util.Collection;
import java.util.List;

/** The moves of HEAD or a branch, as git has noted them. */
public final class Reflog {
  private static final int MOVES_SEARCHED = 200;

  /** One move: where it led, and git's words for it. */
  public record Move(ObjectId commit, String reason) {
    public boolean isReset() {
      return reason.startsWith("reset: ");
    }
  }

  private Reflog() {}

  /** How many moves of HEAD there are. It tells later moves from earlier ones without a clock. */
  public static long length(Repo repo) {
    Exit<String> count = repo.attempt(GitCommand.of("rev-list", "-g", "--count", "HEAD", "--"));
    return count.ok() ? Long.parseLong(count.out().strip()) : 0;
  }

  /**
   * Whether a branch held all of these commits at one of its recent moves. If it lacks them now,
   * they were rewritten or dropped here, and are not somebody else's news.
   */
  public static boolean onceHeld(Repo repo, String branch, Collection<String> commits) {
    List<String> tips =
        newest(repo, "refs/heads/" + branch, MOVES_SEARCHED).stream()
            .map(move -> move.commit().hex())
            .toList();
    return repo.log(commits, tips, "-1").isEmpty();
  }

  /** The newest moves, newest first; none if the ref has no commit or no reflog. */
  public static List<Move> newest(Repo repo, String ref, int most) {
    return repo.attempt(GitCommand.of("log", "-g", "-" + most, "--format=%H %gs", ref, "--"))
        .out()
        .lines()
        .map(line -> line.split(" ", 2))
        .map(fields -> new Move(ObjectId.of(fields[0]), fields[1]))
        .toList();
  }
}
