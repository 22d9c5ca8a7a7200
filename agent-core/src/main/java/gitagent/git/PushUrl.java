package gitagent.git;

import java.util.List;

/** Where a remote's pushes go, which need not be where it is fetched from. */
public final class PushUrl {
  private PushUrl() {}

  /** Whether a push goes elsewhere, so that the tracking refs do not tell what is there. */
  public static boolean differs(Repo repo, String remote) {
    List<String> urls = ConfigEntry.values(repo, "remote." + remote + ".url");
    List<String> pushUrls = ConfigEntry.values(repo, "remote." + remote + ".pushurl");
    if (urls.isEmpty()) {
      // A branch's settings may give a URL in place of a remote, and that has no tracking refs.
      return true;
    } else if (!pushUrls.isEmpty()) {
      return !pushUrls.equals(urls.stream().limit(1).toList());
    }
    // A shadow has none of the rules that rewrite a URL.
    return urls.size() > 1
        || repo.original().configEntries().stream()
            .filter(entry -> entry.key().endsWith(".pushinsteadof"))
            .map(entry -> RawRecords.text(entry.value()))
            .anyMatch(prefix -> urls.stream().anyMatch(url -> url.startsWith(prefix)));
  }

  /** The first URL that a push goes to. */
  public static String of(Repo repo, String remote) {
    return all(repo, remote).get(0);
  }

  /** Every URL that a push goes to. */
  public static List<String> all(Repo repo, String remote) {
    GitCommand urls = GitCommand.of("remote", "get-url", "--push", "--all", "--", remote);
    return repo.original().remotes().contains(remote)
        ? repo.original().text(urls).lines().toList()
        : List.of(repo.config("remote." + remote + ".url").orElse(remote));
  }
}
