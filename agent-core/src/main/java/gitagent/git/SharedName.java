package gitagent.git;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A name that a branch shares with a tag or a remote's branch at another commit. Git takes the tag,
 * and says so only in passing.
 *
 * @param meanings each a name that has one meaning, such as "heads/rel"; a local branch comes first
 */
public record SharedName(String name, List<String> meanings) {
  /** The names in a revision or range, such as "rel" and "main" in "rel~2..main". */
  private static final Pattern NAME =
      Pattern.compile("(?:^\\^?|\\.{2,3})((?:[^~^:.@]|\\.(?!\\.)|@(?!\\{))++)(?!@\\{[up])");

  public static List<SharedName> in(Repo repo, String revision) {
    return NAME.matcher(revision)
        .results()
        .flatMap(found -> of(repo, found.group(1)).stream())
        .distinct()
        .toList();
  }

  private static Optional<SharedName> of(Repo repo, String name) {
    if (name.matches("HEAD|@|[0-9a-f]{40,}")) {
      return Optional.empty();
    }
    List<String> meanings =
        Stream.of("heads/", "remotes/", "tags/")
            .map(kind -> kind + name)
            .filter(ref -> repo.refs().containsKey("refs/" + ref))
            .toList();
    return meanings.size() > 1 && meanings.stream().map(repo::resolve).distinct().count() > 1
        ? Optional.of(new SharedName(name, meanings))
        : Optional.empty();
  }

  /** Asks which is meant, if a revision holds such a name. */
  public static void refuse(Repo repo, String revision) {
    List<SharedName> found = in(repo, revision);
    if (!found.isEmpty()) {
      throw found.get(0).question();
    }
  }

  public Failure question() {
    return new Failure(
        ErrorCode.AMBIGUOUS,
        "Several refs are called " + name + ", and they are at different commits.",
        "Say which: " + Words.list(meanings, 10) + ".");
  }

  /** The one meaning that a request spells out, as in "merge the tag rel". */
  public Optional<String> spelledOutIn(String request) {
    List<String> said =
        meanings.stream()
            .filter(
                meaning -> {
                  String kind =
                      meaning.startsWith("tags/") ? "(\\btag\\b|标签)" : "(\\bbranch\\b|分支)";
                  String word = "(?<![\\w/.-])" + Pattern.quote(name) + "(?![\\w/-])";
                  return Pattern.compile("(?i)" + kind + " ?" + word + "|" + word + " ?" + kind)
                      .matcher(request)
                      .find();
                })
            .toList();
    return said.size() == 1 ? Optional.of(said.get(0)) : Optional.empty();
  }

  /** The revision with the branch in this name's place. */
  public String asBranchIn(String revision) {
    return replacedIn(revision, meanings.get(0));
  }

  public String replacedIn(String revision, String meaning) {
    return NAME.matcher(revision)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(1).equals(name)
                        ? revision.substring(found.start(), found.start(1)) + meaning
                        : found.group()));
  }

  public String warning() {
    return "Several refs are called "
        + name
        + ". This takes the branch; for the other, say "
        + meanings.get(1)
        + ".";
  }
}
