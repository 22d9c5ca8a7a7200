package gitagent.tools.remote;

import gitagent.git.ConfigEntry;
import gitagent.git.Repo;
import java.util.Optional;

/** The ref on a remote that the settings send a local ref to, when a push names no destination. */
public final class PushTarget {
  private PushTarget() {}

  /** Both refs are spelled in full. As in git, the remote's refspecs come before push.default. */
  public static String of(Repo repo, String remote, String source) {
    return ConfigEntry.values(repo, "remote." + remote + ".push").stream()
        .flatMap(refspec -> mapped(refspec, source).stream())
        .findFirst()
        .or(() -> upstream(repo, remote, source))
        .orElse(source);
  }

  private static Optional<String> mapped(String refspec, String source) {
    String[] sides = refspec.replaceFirst("^\\+", "").split(":", 2);
    if (sides.length < 2 || sides[1].isEmpty()) {
      return Optional.empty();
    }
    String target =
        sides[1].startsWith("refs/")
            ? sides[1]
            : source.replaceFirst("^(refs/[^/]+/).*", "$1") + sides[1];
    String[] ends = sides[0].split("\\*", 2);
    if (ends.length == 1) {
      return sides[0].equals(source) ? Optional.of(target) : Optional.empty();
    }
    int end = source.length() - ends[1].length();
    return end >= ends[0].length() && source.startsWith(ends[0]) && source.endsWith(ends[1])
        ? Optional.of(target.replace("*", source.substring(ends[0].length(), end)))
        : Optional.empty();
  }

  private static Optional<String> upstream(Repo repo, String remote, String source) {
    String section = "branch." + Destination.shorten(source);
    return source.startsWith("refs/heads/")
            && repo.config("push.default").orElse("").matches("upstream|tracking")
            && repo.config(section + ".remote").equals(Optional.of(remote))
        ? repo.config(section + ".merge")
        : Optional.empty();
  }
}
