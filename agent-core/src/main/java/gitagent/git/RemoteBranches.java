package gitagent.git;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a fetch keeps the branches of a remote. */
public final class RemoteBranches {
  private static final Pattern ALL = Pattern.compile("\\+?refs/heads/\\*:(refs/remotes/.+/)\\*");

  private RemoteBranches() {}

  /** Such as "refs/remotes/origin/". */
  public static String prefix(Repo repo, String remote) {
    return ConfigEntry.values(repo, "remote." + remote + ".fetch").stream()
        .map(ALL::matcher)
        .filter(Matcher::matches)
        .map(refspec -> refspec.group(1))
        .findFirst()
        .orElse("refs/remotes/" + remote + "/");
  }
}
