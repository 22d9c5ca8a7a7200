package gitagent.cli.web.advice;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Rewrites one wording of the catalogue for the page, by rules that hold for all of them. */
public final class PageTemplate {
  /** What the messages quote as a value or an example of one, and not as a request. */
  public static final Pattern VALUE =
      Pattern.compile(
          "[-_./]|\\{\\d[^}]*}|[\\d:* -]+|\\d+ \\w+ ago|yesterday|last wednesday|(feat|fix.*): .*"
              + "|Handle empty input|release/\\*|name|main|(script|tool|key): \\w+|code --wait|mkdir .*|\\{word}|\\{\\d[^}]*}-");

  private static final String QUOTE = "`[^`]+`|“[^”]+”|\"[^\"]+\"";

  /** A quotation, with the word before it if that speaks of a command. */
  private static final Pattern QUOTED =
      Pattern.compile("(\\b[Rr]un |\\bwith |运行 )?(" + QUOTE + ")");

  private static final Pattern SENTENCE_END = Pattern.compile("(?<=\\.)(?= [-/A-Z`])|(?<=。)");
  private static final Pattern CLAUSE_START = Pattern.compile("(?=, (or|and) |; |，|；)");
  private static final Pattern FLAG_OR_SLASH_COMMAND =
      Pattern.compile("(?<![\\w-])--[a-z]|(?<![\\w}.*])/(clear|exit|help|undo)\\b");
  private static final Pattern SAYS_WHERE = Pattern.compile("shell|terminal|REPL|终端");
  private static final Pattern UNFINISHED = Pattern.compile("\\b[A-Z]{3,}\\b|\\{\\d");
  private static final Pattern EXAMPLE = Pattern.compile("(?i)as in |for example|such as |例如");

  private PageTemplate() {}

  static String of(String wording) {
    return SENTENCE_END
        .splitAsStream(wording)
        .map(PageTemplate::withoutFlags)
        .map(
            sentence ->
                QUOTED
                    .matcher(sentence)
                    .replaceAll(quoted -> Matcher.quoteReplacement(marked(quoted, sentence))))
        .collect(Collectors.joining());
  }

  /** Leaves out each clause that is of no use here, or the sentence if that is its first. */
  private static String withoutFlags(String sentence) {
    List<String> clauses = CLAUSE_START.splitAsStream(sentence).toList();
    List<String> kept = clauses.stream().filter(clause -> !isUseless(clause)).toList();
    if (kept.size() == clauses.size()) {
      return sentence;
    }
    // "If so, pass --allow" has two clauses in Chinese, and the first cannot stand alone.
    boolean isCondition =
        (sentence.startsWith("如果") || sentence.startsWith("要")) && kept.size() == 1;
    if (isUseless(clauses.get(0)) || isCondition) {
      return Marks.CHANGED;
    }
    boolean endIsGone = isUseless(clauses.get(clauses.size() - 1));
    return String.join("", kept)
        + (endIsGone ? sentence.substring(sentence.length() - 1) : "")
        + Marks.CHANGED;
  }

  /** The page takes no flags, and its server already does what {@code watch} does. */
  private static boolean isUseless(String clause) {
    return clause.contains(OwnCommand.PREFIX + "watch")
        || FLAG_OR_SLASH_COMMAND.matcher(clause.replaceAll(QUOTE, "")).find();
  }

  private static String marked(MatchResult quoted, String sentence) {
    String before = Objects.requireNonNullElse(quoted.group(1), "");
    String words = quoted.group(2).substring(1, quoted.group(2).length() - 1);
    boolean isCode = quoted.group(2).startsWith("`");
    boolean saysWhere = isCode && SAYS_WHERE.matcher(sentence).find();
    if (VALUE.matcher(words).matches() || saysWhere) {
      return isCode && !words.startsWith("{")
          ? before + Marks.around(AdvicePart.Kind.CODE, words)
          : quoted.group();
    } else if (words.startsWith(OwnCommand.PREFIX)) {
      return leadingTo(OwnCommand.control(words).kind(), before)
          + Marks.around(AdvicePart.Kind.CALL, words);
    }
    // Many a git line is quoted only as far as its options, so the person gets to finish it.
    boolean isDraft =
        isCode
            || UNFINISHED.matcher(words).find()
            || EXAMPLE.matcher(sentence.substring(0, quoted.start(2))).find();
    return before + Marks.around(isDraft ? AdvicePart.Kind.DRAFT : AdvicePart.Kind.ASK, words);
  }

  /** A command is run, but a panel is opened and a button is used. */
  private static String leadingTo(AdvicePart.Kind control, String before) {
    Map<String, String> fitting =
        switch (control) {
          case PANEL -> Map.of("Run ", "Open ", "run ", "open ", "with ", "in ", "运行 ", "打开 ");
          case CALL -> Map.of("Run ", "Use ", "run ", "use ", "运行 ", "点击 ");
          default -> Map.of();
        };
    return fitting.getOrDefault(before, before);
  }
}
