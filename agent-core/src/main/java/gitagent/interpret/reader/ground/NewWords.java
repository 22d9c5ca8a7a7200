package gitagent.interpret.reader.ground;

import gitagent.interpret.reader.learned.Joint;
import gitagent.interpret.reader.learned.Placeholder;
import gitagent.interpret.reader.learned.Token;
import gitagent.interpret.reader.learned.WordOdds;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The words of a request that may be its own: a message, a new name, or a name that is wrong. */
final class NewWords {
  private static final int LONGEST_TEXT = 30;
  private static final int LONGEST_INNER_TEXT = 4;
  static final double DEAREST_WORD = 10;

  /** A word that costs less, such as "the" or "please", is never a name. */
  private static final double EVERYDAY = 6.5;

  /** Requests seldom open with a new name or a message. */
  private static final double OPENING = 3;

  /**
   * The share of its cost that a word keeps in text that follows a colon, or starts as "fix: "
   * does.
   */
  private static final double ANNOUNCED = 0.8;

  private static final Pattern SUBJECT =
      Pattern.compile("(feat|fix|docs|chore|refactor|test|style|perf|build|ci)(\\(\\S+\\))?!?[:：]");

  private NewWords() {}

  static List<Mention> in(RequestText request, WordOdds odds) {
    List<Mention> found = new ArrayList<>();
    List<Token> tokens = request.tokens();
    Set<Integer> clauseEnds = new HashSet<>(Set.of(tokens.size()));
    Joint.all(tokens.stream().map(Token::word).toList())
        .forEach(joint -> clauseEnds.add(joint.start()));
    Set<String> earlier = new HashSet<>();
    for (int start = 0; start < tokens.size(); start++) {
      Token token = tokens.get(start);
      if (token.isPause() || token.word().equals(":")) {
        continue;
      }
      RequestText.Stretch word = request.stretch(start, start + 1);
      if (token.quoted()) {
        found.add(word.as(Placeholder.TEXT, word.typed(), 1.5));
        found.add(word.missing(Placeholder.COMMIT, 7));
      }
      if (!word.typed().contains(" ")
          && !word.typed().startsWith("-")
          && (token.quoted() || !Token.isHan(token.word()))) {
        boolean known = odds.knows(token.word());
        boolean coined = token.quoted() || (!known && token.word().matches(".*[-_./*\\d].*"));
        if (odds.cost(token.word()) > EVERYDAY) {
          found.add(
              word.as(
                  Placeholder.NAME,
                  word.typed(),
                  coined ? 3.5 : (known ? 11 : 9.5) + (start == 0 ? OPENING : 0)));
        }
        if (coined && !token.quoted()) {
          found.add(word.as(Placeholder.TEXT, word.typed(), 5));
        }
        if (!known) {
          found.addAll(
              asUnknownThing(
                  word, coined ? 7 : 15, !earlier.add(word.typed()) && clauseEnds.size() > 1));
        }
      }
      found.addAll(asText(request, odds, start, clauseEnds));
    }
    return found;
  }

  /** Free text costs what its words would anywhere, so only its place speaks for it. */
  private static List<Mention> asText(
      RequestText request, WordOdds odds, int start, Set<Integer> clauseEnds) {
    List<Mention> found = new ArrayList<>();
    List<Token> tokens = request.tokens();
    boolean announced =
        (start > 0
                && tokens.get(start - 1).word().equals(":")
                && !startsAsSubject(request, start - 2))
            || startsAsSubject(request, start);
    double cost = start == 0 ? 2 * OPENING : 1;
    for (int end = start + 1; end <= Math.min(tokens.size(), start + LONGEST_TEXT); end++) {
      Token last = tokens.get(end - 1);
      if (last.quoted() && (!announced || end == start + 1)) {
        break;
      }
      double word = last.isPause() ? DEAREST_WORD : Math.min(DEAREST_WORD, odds.cost(last.word()));
      if (end > start + 1
          && !last.isPause()
          && !clauseEnds.contains(end - 1)
          && !clauseEnds.contains(end - 2)) {
        word = Math.min(word, 1 + odds.cost("", tokens.get(end - 2).word(), last.word()));
      }
      cost += announced && !last.isPause() ? ANNOUNCED * word : word;
      if (!last.isPause()
          && !last.word().equals(":")
          && (end - start <= LONGEST_INNER_TEXT || clauseEnds.contains(end))) {
        RequestText.Stretch text = request.stretch(start, end);
        found.add(text.as(Placeholder.TEXT, text.typed(), cost));
        // In 加测试的那个提交, a commit is meant, and it is not just the last one.
        if (Token.isHan(last.word())
            && end > start + 1
            && request.text().substring(last.end()).matches("(?s)的? ?那[个次条].*")) {
          found.add(text.missing(Placeholder.COMMIT, cost - 1));
        }
      }
    }
    return found;
  }

  private static boolean startsAsSubject(RequestText request, int at) {
    return at >= 0
        && SUBJECT.matcher(request.text().substring(request.tokens().get(at).start())).lookingAt();
  }

  /** A name that was said before may be of something that an earlier step makes. */
  private static List<Mention> asUnknownThing(
      RequestText.Stretch word, double cost, boolean repeated) {
    List<Mention> found = new ArrayList<>();
    for (Placeholder kind :
        List.of(
            Placeholder.BRANCH,
            Placeholder.PATH,
            Placeholder.COMMIT,
            Placeholder.TAG,
            Placeholder.REMOTE)) {
      found.add(
          repeated && kind != Placeholder.PATH && kind != Placeholder.COMMIT
              ? word.as(kind, word.typed(), 3)
              : word.missing(kind, cost));
    }
    return found;
  }
}
