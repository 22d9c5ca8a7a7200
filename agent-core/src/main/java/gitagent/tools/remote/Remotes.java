package gitagent.tools.remote;

import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses among the configured remotes, and fetches from one without touching what the user owns.
 */
public final class Remotes {
  private Remotes() {}

  /** The remote named, or else the first that these config keys name, origin, or the only one. */
  static String choose(Repo repo, @Nullable String given, String... keys) {
    List<String> all = repo.text(GitCommand.of("remote")).lines().toList();
    if (all.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "This repository has no remote.",
          "Add one with `git remote add origin URL`.");
    }
    String choices = "Name one of " + Words.list(all, 10) + ".";
    // Never a URL, so that no caller can send the history to a place of its own choosing.
    if (given != null && !all.contains(given)) {
      throw new Failure(ErrorCode.NOT_FOUND, "There is no remote called " + given + ".", choices);
    }
    return given != null
        ? given
        : Stream.concat(
                Arrays.stream(keys).flatMap(key -> repo.config(key).stream()),
                Stream.of(all.size() == 1 ? all.get(0) : "origin"))
            .filter(all::contains)
            .findFirst()
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.AMBIGUOUS,
                        "There are several remotes, and none is the default.",
                        choices));
  }

  /** A read that updates only remote-tracking branches and adds tags, whatever the config says. */
  public static Step fetching(Repo repo, String remote) {
    List<String> configured =
        repo.attempt(GitCommand.of("config", "--get-all", "remote." + remote + ".fetch"))
            .out()
            .lines()
            .toList();
    List<String> safe = new ArrayList<>(configured);
    safe.removeIf(refspec -> !refspec.startsWith("^") && !refspec.contains(":refs/remotes/"));
    GitCommand fetch = GitCommand.of("fetch", "--no-prune", "--no-recurse-submodules");
    if (safe.stream().allMatch(refspec -> refspec.startsWith("^"))) {
      safe.add("+refs/heads/*:refs/remotes/" + remote + "/*");
    }
    fetch =
        safe.equals(configured)
            ? fetch.with("--", remote)
            : fetch.with("--refmap=", "--", remote).with(safe);
    return Step.git("Fetch from " + remote, fetch).rated(Risk.READ).reaching(Step.Reach.REMOTE);
  }
}
