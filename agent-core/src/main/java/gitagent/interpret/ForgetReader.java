package gitagent.interpret;

import gitagent.contract.Context;
import gitagent.knowledge.MemorySearch;
import gitagent.llm.ToolCall;
import gitagent.tools.state.ForgetMemory;
import gitagent.tools.state.Retraction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reads "forget that …" against the memories. Words that can mean only one of them remove it, and
 * any doubt becomes a guess, which needs the person's yes.
 *
 * @param phrasebook reads the steps that follow in the same request
 */
public record ForgetReader(Interpreter phrasebook) implements Interpreter {
  private static final String NOT_READ = "That does not ask to forget a memory.";

  /** A guess is picked by one digit. */
  private static final int MOST_OFFERED = 9;

  @Override
  public Interpretation interpret(String request, Context context) {
    // Most requests are told apart here, without the cost of loading the wordings.
    List<Retraction> readings =
        request.matches("(?is).*(?:forget|remember|unlearn|memory|preference|note|rule|[忘记]|偏好).*")
            ? Retraction.readings(request, context.repo())
            : List.of();
    Optional<Interpretation> first = Optional.empty();
    for (Retraction reading : readings) {
      List<ToolCall> then = List.of();
      if (!reading.rest().isBlank()) {
        if (!(phrasebook.interpret(reading.rest(), context) instanceof Interpretation.Calls rest)) {
          continue;
        }
        then = rest.calls();
      }
      // Whole words that fit no memory well may be a shorter request with another step after it.
      if (first.isEmpty() || !then.isEmpty()) {
        first = Optional.of(of(reading, then, context));
      }
      if (reading.search().sure() || !then.isEmpty()) {
        break;
      }
    }
    return first.orElse(new Interpretation.Unclear(NOT_READ));
  }

  private static Interpretation of(Retraction reading, List<ToolCall> then, Context context) {
    MemorySearch search = reading.search();
    boolean model = context.model() != null;
    if (model && !search.sure()) {
      // A model can match what shares no word with the request, and what it picks is reviewed.
      return new Interpretation.Unclear(NOT_READ, true);
    }
    if (model
        || search.only().isPresent()
        || search.found().isEmpty()
        || search.found().size() > MOST_OFFERED) {
      String words = search.only().map(MemorySearch.Found::text).orElse(reading.words());
      return new Interpretation.Calls(before(ToolCall.of("propose_change", "forget", words), then));
    }
    ReplyTexts texts = new ReplyTexts(context.request().language());
    return new Interpretation.Guesses(
        search.found().stream()
            .map(
                memory ->
                    new Interpretation.Guess(
                        texts.get("forget_one", Map.of("text", memory.text())),
                        before(ToolCall.of(ForgetMemory.NAME, "words", memory.text()), then)))
            .toList());
  }

  private static List<ToolCall> before(ToolCall first, List<ToolCall> then) {
    return Stream.concat(Stream.of(first), then.stream()).toList();
  }
}
