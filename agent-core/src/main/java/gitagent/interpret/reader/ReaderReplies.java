package gitagent.interpret.reader;

import gitagent.contract.WorkPath;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.interpret.Interpretation;
import gitagent.interpret.ReplyTexts;
import gitagent.interpret.SituationHelp;
import gitagent.interpret.calls.CallBuilder;
import gitagent.interpret.reader.ground.Mention;
import gitagent.llm.ToolCall;
import gitagent.text.wording.Language;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What the reader says when it has no plan to offer. Each reply gives words that can be typed. */
final class ReaderReplies {
  private static final int NEAREST = 3;

  /**
   * These answer the request in full. The other replies mean that something was wanted and not
   * done.
   */
  private static final Set<String> ANSWERS = Set.of("unchanged", "help");

  private final Repo repo;
  private final boolean chinese;
  private final ReplyTexts texts;

  ReaderReplies(Repo repo, Language language) {
    this.repo = repo;
    chinese = language == Language.CHINESE;
    texts = new ReplyTexts(language);
  }

  Interpretation tooLong(int most) {
    return new Interpretation.Unclear(
        texts.get("too_long", Map.of("most", "" + most)) + "\n" + texts.get("model"));
  }

  /** The tasks that the request is most like, and the word that the reader does not know. */
  Interpretation nearest(List<Reading> readings, List<String> unknownWords) {
    List<Intent> near =
        readings.stream()
            .flatMap(reading -> reading.clauses().stream())
            .map(FilledForm::intent)
            .filter(Intent::isTask)
            .distinct()
            .limit(NEAREST)
            .toList();
    String cause =
        unknownWords.isEmpty()
            ? texts.get("unknown")
            : texts.get("unknown_word", Map.of("word", unknownWords.get(0)));
    return new Interpretation.Unclear(
        cause
            + "\n"
            + (near.isEmpty() ? help() : texts.get("nearest") + "\n" + waysToType(near))
            + "\n"
            + texts.get("model"));
  }

  Interpretation explain(Reading reading, List<ToolCall> calls) {
    List<Intent> tasks =
        reading.clauses().stream()
            .map(FilledForm::intent)
            .filter(Intent::isTask)
            .distinct()
            .toList();
    return new Interpretation.Explanation(texts.get("how") + "\n" + waysToType(tasks), calls);
  }

  /** For a clause that names something absent, lacks something, or has advice for its answer. */
  Interpretation about(FilledForm clause) {
    Optional<Mention> absent = clause.absent();
    if (absent.isEmpty() && clause.lacking().isEmpty()) {
      return advice(clause);
    }
    String cause = absent.map(this::whatIsWrong).orElseGet(() -> texts.get("lacking"));
    return new Interpretation.Unclear(cause + "\n" + waysToType(List.of(clause.intent())));
  }

  Interpretation doubt(CallBuilder built) {
    return built.doubt().isEmpty()
        ? new Interpretation.Remark(texts.get("unchanged"))
        : new Interpretation.Unclear(texts.get(built.doubt(), built.doubted()));
  }

  private Interpretation advice(FilledForm clause) {
    String key = clause.clause().calls().substring("say ".length());
    String said =
        key.equals("help")
            ? help()
            : texts.get(key, Map.of("text", clause.clause().slot("m").orElse("")));
    String whole =
        switch (key) {
          case "remark", "vague", "other" -> said + "\n" + help();
          case "concept" -> said + "\n" + texts.get("model");
          default -> said;
        };
    return ANSWERS.contains(key)
        ? new Interpretation.Remark(whole)
        : new Interpretation.Unclear(whole);
  }

  private String whatIsWrong(Mention absent) {
    try {
      WorkPath.resolve(absent.typed(), repo.layout());
    } catch (Failure unusable) {
      return texts.of(unusable);
    }
    return texts.get("missing", Map.of("name", absent.typed()));
  }

  private String waysToType(List<Intent> intents) {
    return intents.stream()
        .map(
            intent ->
                "  " + intent.title(chinese) + (chinese ? "：`" : ": `") + intent.typed() + "`")
        .collect(Collectors.joining("\n"));
  }

  private String help() {
    return SituationHelp.of(repo, chinese);
  }
}
