package gitagent.interpret.reader.ground;

import gitagent.git.Repo;
import gitagent.interpret.calls.Spelling;
import gitagent.interpret.reader.learned.Placeholder;
import gitagent.interpret.reader.learned.Token;
import gitagent.interpret.reader.learned.WordOdds;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the likeliest ways to take a request as words and placeholders. "Login" may be a word, a
 * branch, a file or a commit, and the words around it decide.
 */
public final class Grounder {
  private static final int BEAM = 16;
  private static final int MOST_GROUNDINGS = 8;
  private static final double WIDEST_GAP = 8;
  private static final double SLIP = 5;
  private static final double NAME_AS_WORD = 2.5;

  private static final double OTHER_NOUN = 4;
  private static final Map<String, Placeholder> NOUNS =
      Map.of(
          "branch",
          Placeholder.BRANCH,
          "分支",
          Placeholder.BRANCH,
          "commit",
          Placeholder.COMMIT,
          "提交",
          Placeholder.COMMIT,
          "file",
          Placeholder.PATH,
          "文件",
          Placeholder.PATH,
          "stash",
          Placeholder.STASH);
  private static final Pattern NOUN =
      Pattern.compile(
          "(?i) ?(?:的? ?[那这][个次条] ?|(?=[a-z]))(" + String.join("|", NOUNS.keySet()) + ")");

  /** A way to read the tokens up to some position, from its last word backwards. */
  private record Trail(
      @Nullable Trail before, String word, @Nullable Mention mention, double cost) {}

  private final WordOdds odds;
  private final RequestText request;

  public Grounder(WordOdds odds, String text) {
    this.odds = odds;
    request = new RequestText(text, Token.all(text));
  }

  /** Best first. A request with no words has none. */
  public List<Grounding> against(Repo repo) {
    int length = request.tokens().size();
    List<List<Mention>> mentions = byStart(repo);
    List<List<Trail>> trails = new ArrayList<>();
    for (int at = 0; at <= length + 1; at++) {
      trails.add(new ArrayList<>());
    }
    trails.get(0).add(new Trail(null, WordOdds.EDGE, null, 0));
    for (int at = 0; at < length; at++) {
      Map<String, Double> spellings = spellings(request.tokens().get(at), mentions.get(at));
      for (Trail trail : best(trails.get(at), BEAM)) {
        for (Map.Entry<String, Double> spelling : spellings.entrySet()) {
          trails.get(at + 1).add(longer(trail, spelling.getKey(), null, spelling.getValue()));
        }
        for (Mention mention : mentions.get(at)) {
          trails
              .get(mention.end())
              .add(longer(trail, mention.kind().word(), mention, mention.cost()));
        }
      }
    }
    List<Trail> whole =
        trails.get(length).stream().map(trail -> longer(trail, WordOdds.EDGE, null, 0)).toList();
    return length == 0
        ? List.of()
        : best(whole, MOST_GROUNDINGS).stream().map(Grounder::grounding).toList();
  }

  /** The words of a grounding that no example has. */
  public List<String> unknownWords(Grounding grounding) {
    return grounding.words().stream().filter(word -> !odds.knows(word)).toList();
  }

  /** For each token, the mentions that start there: of each kind and length, the best two. */
  private List<List<Mention>> byStart(Repo repo) {
    List<Mention> all = new ArrayList<>(KnownNames.in(request, repo, odds));
    all.replaceAll(this::withItsNoun);
    Set<Integer> named =
        all.stream()
            .filter(mention -> mention.cost() <= 1.5 && mention.kind().canBeIt())
            .map(Mention::start)
            .collect(Collectors.toSet());
    all.addAll(WrittenValues.in(request));
    for (Mention mention : NewWords.in(request, odds)) {
      // A name that the repository has is never a missing one, and seldom free text.
      boolean text =
          mention.kind() == Placeholder.TEXT
              && mention.end() == mention.start() + 1
              && !request.tokens().get(mention.start()).quoted();
      if (!named.contains(mention.start())
          || (mention.exists() && !(text && mention.cost() < NewWords.DEAREST_WORD))) {
        all.add(mention);
      }
    }
    all.sort(Comparator.comparingDouble(Mention::cost));
    List<List<Mention>> byStart = new ArrayList<>();
    request.tokens().forEach(token -> byStart.add(new ArrayList<>()));
    for (Mention mention : all) {
      List<Mention> here = byStart.get(mention.start());
      List<Mention> rivals =
          here.stream()
              .filter(other -> other.kind() == mention.kind() && other.end() == mention.end())
              .toList();
      if (rivals.isEmpty()
          || (rivals.size() == 1
              && mention.exists()
              && mention.cost() < rivals.get(0).cost() + 1
              && !rivals.get(0).value().equals(mention.value()))) {
        here.add(mention);
      }
    }
    return byStart;
  }

  /** In 登录那个分支 the noun says what is meant, and it stands too far off for the word odds to see. */
  private Mention withItsNoun(Mention mention) {
    Matcher noun =
        NOUN.matcher(request.text().substring(request.tokens().get(mention.end() - 1).end()));
    return mention.cost() > 2
            && noun.lookingAt()
            && NOUNS.get(noun.group(1).toLowerCase(Locale.ROOT)) != mention.kind()
            && mention.kind() != Placeholder.TRACKING
        ? mention.costing(OTHER_NOUN)
        : mention;
  }

  /**
   * The words that a token may be, each with its cost. An unknown one may be a slip for a known
   * one.
   */
  private Map<String, Double> spellings(Token token, List<Mention> mentions) {
    Map<String, Double> spellings = new HashMap<>();
    String word = token.word();
    if (!token.quoted()) {
      spellings.put(
          word,
          mentions.stream()
                  .anyMatch(mention -> mention.cost() <= 1 && mention.kind() != Placeholder.PATH)
              ? NAME_AS_WORD
              : 0);
      if (!odds.knows(word) && word.matches("[a-z]{3,16}")) {
        Spelling.neighbours(word).stream()
            .filter(odds::knows)
            .forEach(known -> spellings.put(known, word.length() > 4 ? SLIP : SLIP + 2));
      }
    }
    return spellings;
  }

  private Trail longer(Trail trail, String word, @Nullable Mention mention, double cost) {
    String first = trail.before() == null ? WordOdds.EDGE : trail.before().word();
    return new Trail(
        trail, word, mention, trail.cost() + cost + odds.cost(first, trail.word(), word));
  }

  private static List<Trail> best(List<Trail> trails, int most) {
    List<Trail> sorted =
        trails.stream().sorted(Comparator.comparingDouble(Trail::cost)).limit(most).toList();
    return sorted.stream()
        .filter(trail -> trail.cost() < sorted.get(0).cost() + WIDEST_GAP)
        .toList();
  }

  private static Grounding grounding(Trail last) {
    Deque<Trail> steps = new ArrayDeque<>();
    for (Trail step = last.before(); step != null && step.before() != null; step = step.before()) {
      steps.addFirst(step);
    }
    List<String> words = new ArrayList<>();
    Map<Integer, Mention> mentions = new TreeMap<>();
    for (Trail step : steps) {
      if (step.mention() != null) {
        mentions.put(words.size(), step.mention());
      }
      words.add(step.word());
    }
    return new Grounding(words, mentions, last.cost());
  }
}
