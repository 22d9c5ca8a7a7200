package gitagent.tools.stash;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.git.Stash;
import gitagent.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds a stash by what a person calls it, by its id, or as one of ours. */
public final class Stashes {
  private Stashes() {}

  /** By name, number, id or words of its message; the newest, given nothing. */
  static Stash find(Repo repo, @Nullable String given) {
    List<Stash> all = repo.stashes();
    if (all.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "There is no stash.",
          "stash_push makes one, and find_lost_work finds dropped ones.");
    }
    if (given == null) {
      return all.get(0);
    }
    String name = given.matches("\\d{1,3}") ? "stash@{" + given + "}" : given;
    String words = given.toLowerCase(Locale.ROOT);
    List<Stash> found =
        all.stream()
            .filter(
                stash ->
                    name.startsWith("stash@{")
                        ? stash.name().equals(name)
                        : (words.length() >= 4 && stash.hash().startsWith(words))
                            || stash.message().toLowerCase(Locale.ROOT).contains(words))
            .toList();
    if (found.size() == 1) {
      return found.get(0);
    }
    String choices =
        Words.list((found.isEmpty() ? all : found).stream().map(Stashes::title).toList(), 10);
    throw found.isEmpty()
        ? new Failure(
            ErrorCode.NOT_FOUND, "No stash is called " + given + ".", "There are " + choices + ".")
        : new Failure(
            ErrorCode.AMBIGUOUS,
            "Several stashes match " + given + ".",
            "Say which: " + choices + ".");
  }

  /** The newest that stash_push made in this worktree on a branch, or on a detached HEAD for "". */
  public static Optional<Stash> newestOwn(Repo repo, String branch) {
    return repo.stashes().stream()
        .filter(
            stash ->
                StashNote.read(repo, stash.hash())
                    .filter(note -> note.branch().equals(branch))
                    .isPresent())
        .findFirst();
  }

  public static Optional<Stash> withHash(Repo repo, String hash) {
    return repo.stashes().stream().filter(stash -> stash.hash().equals(hash)).findFirst();
  }

  static String title(Stash stash) {
    return stash.name() + " \"" + stash.message() + "\"";
  }
}
