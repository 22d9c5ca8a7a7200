package gitagent.interpret.phrasebook;

import gitagent.git.Repo;
import java.util.Arrays;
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
    return isWithin(one, other, slips) || isWithin(typed, branch, slips);
  }

  /** Whether so many added, missing, wrong or swapped letters turn one text into the other. */
  private static boolean isWithin(String one, String other, int slips) {
    int at = Arrays.mismatch(one.toCharArray(), other.toCharArray());
    if (at < 0 || at == one.length() || at == other.length()) {
      return Math.abs(one.length() - other.length()) <= slips;
    } else if (slips == 0) {
      return false;
    }
    String rest = one.substring(at + 1);
    String otherRest = other.substring(at + 1);
    boolean swapped = rest.indexOf(other.charAt(at)) == 0 && otherRest.indexOf(one.charAt(at)) == 0;
    return isWithin(rest, otherRest, slips - 1)
        || isWithin(rest, other.substring(at), slips - 1)
        || isWithin(one.substring(at), otherRest, slips - 1)
        || (swapped && isWithin(rest.substring(1), otherRest.substring(1), slips - 1));
  }
}
