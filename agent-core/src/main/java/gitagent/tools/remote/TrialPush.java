package gitagent.tools.remote;

import gitagent.git.ConfigEntry;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.Scratch;
import gitagent.tools.branch.Branches;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Asks git which refs a push would send, and where to. It is a dry run against an empty repository
 * that has the remote's settings, so it reaches no network and runs no hook.
 */
public final class TrialPush {
  private static final String STAND_IN = "git-agent-stand-in";

  /**
   * One ref that git would send.
   *
   * @param source its full name here; "HEAD" only if that is detached
   * @param target its full name on the remote
   */
  public record Sent(String source, String target) {}

  private TrialPush() {}

  /** What {@code git push REMOTE} would send; nothing if git would refuse. */
  public static List<Sent> plain(Repo repo, String remote) {
    return run(repo, remote, List.of());
  }

  /** Where {@code git push REMOTE SOURCE} would send a ref, which is spelled in full. */
  public static String targetOf(Repo repo, String remote, String source) {
    return run(repo, remote, List.of(source)).stream().map(Sent::target).findFirst().orElse(source);
  }

  private static List<Sent> run(Repo repo, String remote, List<String> refs) {
    try (Scratch scratch = new Scratch(repo)) {
      String empty = scratch.file("empty.git").toString();
      String format = repo.layout().format().name().toLowerCase(Locale.ROOT);
      repo.text(
          GitCommand.of("init", "-q", "--bare", "--template=", "--object-format=" + format, empty));
      GitCommand push =
          GitCommand.of("-c", "remote." + STAND_IN + ".url=" + empty)
              // The longest rule that rewrites an address wins, so no other can send this
              // elsewhere.
              .with("-c", "url." + empty + ".insteadOf=" + empty)
              .with(
                  settings(repo, remote, refs)
                      .flatMap(setting -> Stream.of("-c", setting))
                      .toList())
              .with("push", "--dry-run", "--porcelain", "--no-verify", "--no-signed")
              .with("--no-follow-tags", "--recurse-submodules=no", STAND_IN)
              .with(refs)
              .variable("GIT_ALLOW_PROTOCOL", "file");
      String head = repo.branch().map(Branches.LOCAL::concat).orElse("HEAD");
      return repo.attempt(push)
          .out()
          .lines()
          .filter(line -> line.startsWith("*\t"))
          .map(line -> line.split("[\t:]", 4))
          .map(row -> new Sent(row[1].matches("HEAD|@") ? head : row[1], row[2]))
          .toList();
    }
  }

  /** The settings that speak of the remote, with the stand-in in its place. */
  private static Stream<String> settings(Repo repo, String remote, List<String> refs) {
    Stream<String> refspecs =
        ConfigEntry.values(repo, "remote." + remote + ".push").stream()
            .map(refspec -> "remote." + STAND_IN + ".push=" + refspec);
    String branch = refs.isEmpty() ? repo.branch().orElse("") : Destination.shorten(refs.get(0));
    String key = "branch." + branch + ".remote";
    // Git would end the key at an "=", and set another one.
    boolean tracksHere = !key.contains("=") && repo.config(key).equals(Optional.of(remote));
    // Under push.default=upstream, git maps a named branch to its upstream's name on any remote.
    Stream<String> upstreams =
        tracksHere
            ? Stream.of(key + "=" + STAND_IN)
            : refs.stream().map(ref -> "push.default=current");
    return Stream.of(refspecs, upstreams, Stream.of("push.pushOption=", "push.negotiate=false"))
        .flatMap(part -> part);
  }
}
