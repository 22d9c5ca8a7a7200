package gitagent.interpret.phrasebook;

import gitagent.contract.Context;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.Stash;
import gitagent.host.FileNames;
import gitagent.interpret.calls.Clause;
import gitagent.interpret.calls.PathFinder;
import gitagent.journal.Timeline;
import gitagent.knowledge.Knowledge;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks what a sentence names against the repository. */
final class SlotTypes implements ClauseParser.Types {
  private static final List<String> ENGLISH_NUMBERS =
      List.of("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten");
  private static final String CHINESE_NUMBERS = "一二三四五六七八九十";
  private static final Pattern REVISION =
      Pattern.compile("([0-9a-f]{4,64}|HEAD|ORIG_HEAD|[\\w./-]+(?=[~^@]))([~^]\\d*|@\\{\\w+})*");

  /** Words that follow "a branch" without being its name. */
  private static final Set<String> NOT_NAMES =
      Set.of(
          "a",
          "again",
          "and",
          "branch",
          "called",
          "for",
          "from",
          "here",
          "instead",
          "it",
          "later",
          "locally",
          "me",
          "named",
          "new",
          "now",
          "off",
          "one",
          "please",
          "pls",
          "remotely",
          "that",
          "the",
          "then",
          "this",
          "to",
          "today",
          "tomorrow",
          "too");

  private final Context context;
  private final Repo repo;
  private final Map<String, Optional<String>> known = new HashMap<>();

  private final Map<String, List<Commit>> logs = new HashMap<>();

  SlotTypes(Context context) {
    this.context = context;
    repo = context.repo();
  }

  @Override
  public Optional<String> read(String type, Sentence.Span span, List<Clause> earlier) {
    String text = span.value();
    if (type.equals("quoted")) {
      return Optional.of(text).filter(words -> span.quoted());
    }
    if (type.equals("called")) {
      // After "called" any word is the name, unless it runs on into more Chinese.
      return Optional.of(text)
          .filter(name -> span.quoted() || name.matches("[\\w./+#-]+|[^的吧吗呢了并再后分切]{1,12}"));
    }
    if (type.equals("name")) {
      // Unquoted Chinese after "分支" is more often the rest of the sentence than a name.
      boolean plain =
          text.matches("[\\w./+#-]+") && !NOT_NAMES.contains(text.toLowerCase(Locale.ROOT));
      return Optional.of(text).filter(name -> span.quoted() || plain);
    }
    if (Set.of("since", "newest", "current", "bisecting").contains(type)
        && earlier.stream().anyMatch(clause -> !clause.calls().equals("@about"))) {
      // These types are looked up from HEAD, which an earlier step of the request may move.
      return Optional.empty();
    }
    if (Set.of("branch", "local", "revision").contains(type)
        && earlier.stream().anyMatch(clause -> clause.slot("new").equals(Optional.of(text)))) {
      return Optional.of(text);
    }
    return known.computeIfAbsent(type + " " + text, key -> lookUp(type, text));
  }

  private Optional<String> lookUp(String type, String text) {
    Optional<String> same = Optional.of(text);
    return switch (type) {
      case "text", "rest", "ranges" -> same;
      case "word" -> same.filter(word -> word.matches("\\w+") && !NOT_NAMES.contains(word));
      case "bisecting" ->
          same.filter(empty -> repo.operation().equals(Optional.of(Operation.BISECT)));
      case "stopped" -> same.filter(empty -> repo.operation().isPresent());
      case "position" ->
          same.filter(number -> number.matches("#?\\d{1,4}"))
              .map(number -> "stash@{" + Integer.parseInt(number.replace("#", "")) + "}");
      case "trunk" -> same.filter(name -> name.matches("main|master") && isBranch(name));
      // A name that counts from HEAD or in a reflog would mean another commit after the first step.
      case "pinned" ->
          same.filter(this::isRevision)
              .map(name -> name.matches(".*(HEAD|@).*") ? repo.require(name) : name);
      case "rooted" ->
          text.startsWith("~/")
              ? Optional.of(repo.environment().home() + text.substring(1))
              : same.filter(path -> path.length() > 1 && FileNames.isRooted(repo.root(), path));
      case "deleted" -> new PathFinder(repo).deleted(text);
      case "onesided" -> new PathFinder(repo).oneSided(text);
      case "conflicted" -> same.filter(empty -> !repo.status().conflicts().isEmpty());
      case "current" -> repo.branch().filter(text::equals);
      case "hash" -> same.filter(hash -> hash.matches("[0-9a-f]{4,64}") && isRevision(hash));
      case "range" ->
          same.filter(
              range ->
                  range.contains("..")
                      && Stream.of(range.split("\\.\\.", 2)).allMatch(this::isRevision));
      case "tracked" -> new PathFinder(repo).tracked(text);
      case "submodule" -> new PathFinder(repo).submodule(text);
      case "gone" -> same.filter(name -> !isRevision(name)).flatMap(new PathFinder(repo)::gone);
      case "prefixed" -> same.filter(words -> words.matches("[a-z]+(\\(\\S+\\))?!?: .+"));
      case "latin" -> same.filter(words -> words.matches("[A-Za-z][ -~]+"));
      case "glob" -> same.filter(glob -> glob.matches("\\*?\\.[\\w.-]+|[\\w.-]+/"));
      case "count" -> count(text);
      case "since" ->
          same.filter(name -> isRevision(name) && repo.status().head() != null)
              .map(name -> repo.require(name) + "..HEAD")
              .flatMap(
                  range -> count(repo.text(GitCommand.of("rev-list", "--count", range)).strip()));
      case "nickname" ->
          only(repo.names("refs/heads/").stream().filter(name -> name.endsWith("/" + text)));
      case "upstream" ->
          only(
              repo.names("refs/remotes/").stream()
                  .filter(name -> name.substring(name.indexOf('/') + 1).equals(text)));
      case "newest" -> subject(text, "HEAD").filter(hash -> hash.equals(repo.status().head()));
      case "stem" -> new PathFinder(repo).byStem(text);
      case "untracked" -> new PathFinder(repo).untracked(text);
      case "lines" -> same.filter(range -> range.matches("\\d{1,7}(-\\d{1,7})?"));
      case "version" -> same.filter(version -> version.matches("v?\\d+(\\.\\d+)+([-+][\\w.]+)?"));
      case "email" -> same.filter(address -> address.matches("[\\w.+-]+@[\\w.-]+"));
      case "stash" -> same.filter(name -> name.matches("stash@\\{\\d+}"));
      case "local" -> same.filter(name -> has("refs/heads/" + name));
      case "branch" -> same.filter(this::isBranch);
      case "tracking" -> same.filter(name -> has("refs/remotes/" + name));
      case "tag" -> same.filter(name -> has("refs/tags/" + name));
      case "onlytag" -> same.filter(name -> has("refs/tags/" + name) && !has("refs/heads/" + name));
      case "remote" -> same.filter(name -> repo.config("remote." + name + ".url").isPresent());
      case "revision" -> same.filter(this::isRevision);
      case "commit" -> same.filter(name -> REVISION.matcher(name).matches() && isRevision(name));
      case "subject" -> subject(text, "HEAD");
      case "parent" -> subject(text, "HEAD").flatMap(hash -> repo.resolve(hash + "^"));
      case "elsewhere" -> subject(text, "--branches", "--remotes", "--not", "HEAD");
      case "stashed" ->
          only(
              repo.stashes().stream()
                  .filter(stash -> stash.message().endsWith(": " + text))
                  .map(Stash::name));
      case "slashed" -> same.filter(name -> name.matches("[\\w.-]+(/[\\w.-]+)+"));
      case "url" -> same.filter(url -> url.matches("(\\w+://|\\w+@)\\S+"));
      case "path" -> new PathFinder(repo).find(text);
      case "checkpoint" -> same.filter(Timeline.of(repo)::hasCheckpoint);
      case "workflow" -> same.filter(name -> Knowledge.workflows(context).contains(name));
      default -> throw new IllegalStateException("no slot type " + type);
    };
  }

  private static Optional<String> count(String text) {
    int spelt =
        1
            + (text.length() == 1
                ? CHINESE_NUMBERS.indexOf(text.replace('两', '二'))
                : ENGLISH_NUMBERS.indexOf(text.toLowerCase(Locale.ROOT)));
    return Optional.of(spelt > 0 ? String.valueOf(spelt) : text)
        .filter(digits -> digits.matches("[1-9]\\d{0,5}"));
  }

  private boolean has(String ref) {
    return repo.refs().containsKey(ref);
  }

  /** A local branch, or one that only a remote has so far. */
  private boolean isBranch(String name) {
    return has("refs/heads/" + name)
        || repo.names("refs/remotes/").stream()
            .anyMatch(remote -> remote.substring(remote.indexOf('/') + 1).equals(name));
  }

  private boolean isRevision(String text) {
    return Stream.of("heads/", "remotes/", "tags/", "").anyMatch(kind -> has("refs/" + kind + text))
        || (REVISION.matcher(text).matches() && repo.resolve(text).isPresent());
  }

  /** The one recent commit with exactly this subject. */
  private Optional<String> subject(String text, String... range) {
    List<Commit> recent =
        logs.computeIfAbsent(
            range[0],
            key ->
                repo.head().commit() == null
                    ? List.of()
                    : repo.log(Stream.concat(Stream.of("-200"), Stream.of(range)).toList()));
    return only(recent.stream().filter(c -> c.subject().equalsIgnoreCase(text)).map(Commit::hash));
  }

  private static Optional<String> only(Stream<String> candidates) {
    List<String> found = candidates.toList();
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }
}
