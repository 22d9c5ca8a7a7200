package gitagent.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.host.Exit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the user's git can tell without a repository. */
public record InstalledGit(Environment environment) {
  /** Merging in memory and `rebase --update-refs` came with this release. */
  private static final int OLDEST = 2_038;

  private static final Pattern NUMBER = Pattern.compile("(\\d{1,3})\\.(\\d{1,3})[\\d.]*");

  /** Git's own words, such as {@code git version 2.39.5}. */
  public String version() {
    return read(GitCommand.of("version")).out().strip();
  }

  /** Fails if git is too old. One that does not start is left to whatever first needs it. */
  public void requireNewEnough() {
    String version;
    try {
      version = version();
    } catch (Failure notStarted) {
      return;
    }
    requireNewEnough(version);
  }

  /** The same for git's words. Those with no number in them pass, since they prove nothing. */
  public static void requireNewEnough(String version) {
    Matcher number = NUMBER.matcher(version);
    if (number.find()
        && Integer.parseInt(number.group(1)) * 1_000 + Integer.parseInt(number.group(2)) < OLDEST) {
      throw new Failure(
          ErrorCode.INVALID_SETTINGS,
          "git-agent needs git 2.38 or newer, and the git on PATH is " + number.group() + ".",
          "Get it from https://git-scm.com/downloads, or on Ubuntu with: sudo add-apt-repository ppa:git-core/ppa && sudo apt install git");
    }
  }

  /** The name and address that a commit made here would carry, if git can tell. */
  public Optional<String> identity() {
    Exit<String> ident = read(GitCommand.of("var", "GIT_AUTHOR_IDENT"));
    return ident.ok()
        ? Optional.of(ident.out().substring(0, ident.out().lastIndexOf('>') + 1))
        : Optional.empty();
  }

  /** The config in force in the environment's directory, as {@link Repo#config()} gives it. */
  public Map<String, String> config() {
    Map<String, String> found = new HashMap<>();
    for (String record : read(GitCommand.of("config", "-z", "--list")).out().split("\0", -1)) {
      String[] pair = record.split("\n", 2);
      found.put(pair[0], pair.length == 2 ? pair[1] : "true");
    }
    return found;
  }

  private Exit<String> read(GitCommand command) {
    return GitProcess.reading(command, environment.directory(), environment).stream(
        null, out -> new String(out.readAllBytes(), UTF_8), new Cancellation());
  }
}
