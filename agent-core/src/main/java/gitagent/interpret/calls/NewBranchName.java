package gitagent.interpret.calls;

import gitagent.git.Repo;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Judges a name that no branch has, in a request that did not ask for a new branch. */
record NewBranchName(Repo repo) {
  private static final int LONG_NAME = 8;

  /** Words for a place to put a commit, which do not name a branch. */
  private static final Pattern VAGUE =
      Pattern.compile(
          "(?i)(an)?others?|(some|else|any)(where|thing)|there|different|separate|own|mine|theirs|yours|its|their|my|right|correct|proper|previous|next|last|first|top|bottom|front|back|end|start|beginning|trash|bin|stash|index|stage|staging|history|remote|upstream|server|github|gitlab|branches");

  /** Whether the word means something else, such as "another", a tag or a remote. */
  boolean isNoName(String name) {
    return VAGUE.matcher(name).matches()
        || repo.resolve(name).isPresent()
        || repo.config("remote." + name + ".url").isPresent();
  }

  /** The existing branch that the name may be a slip for. */
  Optional<String> slipFor(String name) {
    return Stream.concat(
            repo.names("refs/heads/").stream(),
            repo.names("refs/remotes/").stream()
                .map(remote -> remote.substring(remote.indexOf('/') + 1)))
        .filter(branch -> !branch.equals("HEAD"))
        .filter(
            branch ->
                isAlike(name, branch)
                    || isAlike(name, branch.substring(branch.lastIndexOf('/') + 1)))
        .findFirst();
  }

  private static boolean isAlike(String typed, String branch) {
    String one = typed.toLowerCase(Locale.ROOT).replace("master", "main");
    String other = branch.toLowerCase(Locale.ROOT).replace("master", "main");
    int slips = branch.length() < LONG_NAME ? 1 : 2;
    return Spelling.isWithin(one, other, slips) || Spelling.isWithin(typed, branch, slips);
  }
}
