package gitagent.tools.state;

import gitagent.git.Repo;
import gitagent.knowledge.MemorySearch;
import gitagent.knowledge.item.Memory;
import gitagent.text.Prompts;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A person's request to forget a memory, as {@link Statement} is one to keep it. "Forget" is said
 * of changes, merges and files too, so words that could be about those are not taken for one.
 *
 * @param search what the words mean among the memories
 * @param rest the further steps of the request, as typed
 */
public record Retraction(String words, MemorySearch search, String rest) {
  /** The kinds of wording, which {@code forgetting.properties} lists and explains. */
  private enum Form {
    REPORT,
    STATEMENT,
    TOPIC,
    THAT,
    BARE,
    LOOSE
  }

  private record Cue(Form form, Pattern pattern) {}

  private static final int MOST_CUTS = 8;
  private static final Properties TABLE = Prompts.properties("forgetting.properties");
  private static final List<Cue> CUES = cues();

  private static final String GIT_NOUN =
      "(?<![a-z])(?:" + TABLE.getProperty("git") + ")s?(?![a-z])";
  private static final Pattern MENTIONS_GIT = Pattern.compile("(?i)" + GIT_NOUN);

  /** Words that point at something recent, or whose main noun is one of git's. */
  private static final Pattern ABOUT_GIT =
      Pattern.compile(
          "(?i)^(?:(?:my|this|these|those|all|last|latest|previous)\\b|刚才|上一)|"
              + GIT_NOUN
              + "(?:$|,| (?:to|in|on|of|from|named|called|that|i|we|and)\\b)");

  private static final Pattern POINTS =
      Pattern.compile(
          "(?i)(?:the|my|this|that|these|those|all|last|latest|previous)\\b|" + GIT_NOUN);

  /** Words that state something, where others only name a thing. */
  private static final Pattern CLAUSE =
      Pattern.compile(
          "(?i)^(?:we|i|you|our|always|never)\\b|^(?!this |these ).*\\b(?:is|are|should|must)\\b|^(?:我们|咱们|我)(?![们的刚])[^的]*$");

  private static final Pattern NEXT_STEP =
      Pattern.compile("(?i)(?:[,;.] |[，；。])(?:and )?(?:then |然后|再)?| (?:and then|and|then) |然后");
  private static final Pattern SENTENCE_START = Pattern.compile("(?i)[.;!] |[。；！]|,? then |然后");

  /** What follows these may be quoted or only supposed. */
  private static final Pattern DOUBT =
      Pattern.compile("(?i)[\"“「`:：\\n]|(?:^| )'|\\b(?:if|unless|when|not|never)\\b|n't|如果|不要|别");

  /** After the words, these make them mean less than they would alone. */
  private static final Pattern HEDGE =
      Pattern.compile(
          "(?i)(?:but|if|unless|when|only|except|not|no|or|just kidding)\\b|但|如果|除非|只|不");

  /**
   * The ways to read a request that starts by taking a memory back. Its words come whole first, and
   * then cut before each place where a further step could begin.
   */
  public static List<Retraction> readings(String typed, Repo repo) {
    String text = typed.strip();
    if (text.length() > 2 * Memory.MAX_CHARS) {
      return List.of();
    }
    return Stream.concat(
            read(text, "", repo).stream(),
            NEXT_STEP
                .matcher(text)
                .results()
                .limit(MOST_CUTS)
                .flatMap(
                    cut ->
                        read(text.substring(0, cut.start()), text.substring(cut.end()), repo)
                            .stream()))
        .toList();
  }

  /** Whether the person's own words ask to forget this memory, and could mean no other. */
  static boolean isAskedFor(MemorySearch.Found memory, String typed, Repo repo) {
    return Stream.concat(
            Stream.of(0), SENTENCE_START.matcher(typed).results().map(MatchResult::end))
        .filter(start -> !DOUBT.matcher(typed.substring(0, start)).find())
        .flatMap(
            start ->
                readings(typed.substring(start), repo).stream()
                    .filter(reading -> reading.search().sure())
                    .findFirst()
                    .stream())
        .filter(reading -> !HEDGE.matcher(reading.rest()).lookingAt())
        .anyMatch(reading -> reading.search().only().equals(Optional.of(memory)));
  }

  private static List<Cue> cues() {
    Pattern entry = Pattern.compile("\\$([a-z]+)");
    List<Cue> cues = new ArrayList<>();
    for (Form form : Form.values()) {
      for (String wording :
          TABLE.getProperty(form.name().toLowerCase(Locale.ROOT)).split(" ; ", -1)) {
        String whole =
            entry
                .matcher(TABLE.getProperty("lead") + wording.replace("X", "(.+?)") + "$tail")
                .replaceAll(name -> TABLE.getProperty(name.group(1)));
        cues.add(new Cue(form, Pattern.compile(whole, Pattern.CASE_INSENSITIVE | Pattern.DOTALL)));
      }
    }
    return cues;
  }

  private static Optional<Retraction> read(String text, String rest, Repo repo) {
    // A bare question is no instruction, but a polite one is.
    String order =
        text.matches("(?is)(?:can|could|would|will) you .*") ? text.replaceFirst("\\?$", "") : text;
    if (order.matches("(?s).*[?？吗]")) {
      return Optional.empty();
    }
    for (Cue cue : CUES) {
      Matcher matcher = cue.pattern().matcher(order);
      if (matcher.matches()) {
        String words = matcher.group(1).strip().replaceAll("^[\"'“「]|[\"'”」]$", "");
        return of(cue.form(), words, rest, repo);
      }
    }
    return Optional.empty();
  }

  private static Optional<Retraction> of(Form form, String words, String rest, Repo repo) {
    if (!MemorySearch.saysSomething(words)) {
      return Optional.empty();
    }
    boolean clause = CLAUSE.matcher(words).find();
    boolean topic = form != Form.STATEMENT && form != Form.THAT && (form == Form.TOPIC || !clause);
    MemorySearch search = MemorySearch.of(repo, words, topic);
    boolean verbatim =
        form != Form.REPORT
            && search.found().stream()
                .anyMatch(memory -> Memory.gist(memory.text()).equals(Memory.gist(words)));
    if (form == Form.STATEMENT || form == Form.TOPIC || verbatim) {
      return Optional.of(new Retraction(words, search, rest));
    }
    boolean fits =
        search.found().isEmpty()
            ? form == Form.THAT && (clause || !MENTIONS_GIT.matcher(words).find())
            : search.sure() || form == Form.THAT || (form == Form.BARE && clause);
    boolean aboutGit = !clause && isAboutGit(words, repo);
    // Several words that fit a memory and point at nothing are worth a question, whatever their
    // nouns.
    boolean worthAsking =
        !search.found().isEmpty() && words.contains(" ") && !POINTS.matcher(words).lookingAt();
    if (!fits || (aboutGit && !worthAsking)) {
      return Optional.empty();
    }
    boolean sure = !aboutGit && search.sure() && (form == Form.THAT || form == Form.BARE);
    return Optional.of(new Retraction(words, new MemorySearch(search.found(), sure), rest));
  }

  private static boolean isAboutGit(String words, Repo repo) {
    String name = words.replaceFirst("(?i)^the ", "");
    return ABOUT_GIT.matcher(words).find()
        || (name.matches("[\\w./-]+")
            && (name.matches(".*[./].*")
                || Files.exists(repo.environment().directory().resolve(name))
                || repo.refs().keySet().stream()
                    .anyMatch(ref -> List.of(ref.split("/", -1)).contains(name))));
  }
}
