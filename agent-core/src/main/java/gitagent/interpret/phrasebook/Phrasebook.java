package gitagent.interpret.phrasebook;

import gitagent.contract.Context;
import gitagent.contract.Risk;
import gitagent.contract.WorkPath;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.interpret.Interpretation;
import gitagent.interpret.Interpreter;
import gitagent.interpret.ReplyTexts;
import gitagent.interpret.calls.CallBuilder;
import gitagent.interpret.calls.Clause;
import gitagent.llm.ToolCall;
import gitagent.text.Prompts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a request against the repository, and acts only if it understands every word. */
public final class Phrasebook implements Interpreter {
  private static final int LONGEST = 2_000;

  /** The steps that take something back, so that nobody means to settle conflicts beside them. */
  private static final Set<String> RETREATS =
      Set.of("abort_operation", "undo", "@undo", "rollback_to_commit", "force_reset");

  /** The doubts that another reading of the words may settle. */
  private static final Set<String> WORTH_A_GUESS =
      Set.of("unknown", "nothing", "restore", "stash_or_stage", "which_branch");

  private @Nullable PhraseTable table;

  @Override
  public Interpretation interpret(String text, Context context) {
    Sentence sentence = new Sentence(text.strip());
    SlotTypes types = new SlotTypes(context);
    List<Clause> clauses = text.length() > LONGEST ? List.of() : parse(sentence, types);
    ReplyTexts replies = new ReplyTexts(context.request().language());
    if (clauses.isEmpty()) {
      Optional<Failure> fault =
          text.length() > LONGEST
              ? Optional.empty()
              : unusablePath(sentence, types, context.repo());
      return new Interpretation.Unclear(
          fault.map(replies::of).orElse(replies.get("unknown")), fault.isPresent());
    }
    CallBuilder builder = new CallBuilder(context.repo());
    clauses.forEach(builder::add);
    if (!builder.doubt().isEmpty()) {
      return new Interpretation.Unclear(
          replies.get(builder.doubt(), builder.doubted()),
          !WORTH_A_GUESS.contains(builder.doubt()));
    }
    if (builder.calls().isEmpty()) {
      return new Interpretation.Remark(replies.get("unchanged"));
    }
    // A bare question such as "Push?" is not an instruction, but a polite one such as "Can you
    // push?" is.
    boolean wonders =
        sentence.text().matches("(?s).*[?？]")
            && clauses.stream().noneMatch(c -> c.slot("polite").isPresent());
    return wonders && builder.calls().stream().anyMatch(call -> changes(call, context))
        ? new Interpretation.Unclear(replies.get("question"))
        : new Interpretation.Calls(builder.calls());
  }

  /**
   * Beside an abort, "keep my changes" is an aside, so it is read as if nothing were in conflict.
   */
  private List<Clause> parse(Sentence sentence, SlotTypes types) {
    List<Clause> clauses = new ClauseParser(table(), sentence, types).parse();
    List<String> tools = clauses.stream().map(Clause::tool).toList();
    if (!tools.contains("resolve_conflict") || Collections.disjoint(tools, RETREATS)) {
      return clauses;
    }
    ClauseParser.Types unconflicted =
        (type, span, earlier) ->
            type.equals("conflicted") ? Optional.empty() : types.read(type, span, earlier);
    return new ClauseParser(table(), sentence, unconflicted).parse();
  }

  /** The table is parsed on first use, since most commands hold no words to interpret. */
  private PhraseTable table() {
    if (table == null) {
      table = new PhraseTable(Prompts.read("phrasebook.txt"));
    }
    return table;
  }

  private static boolean changes(ToolCall call, Context context) {
    return context.registry().find(call.name()).stream()
        .noneMatch(tool -> tool.spec().usual() == Risk.READ);
  }

  /** What is wrong with a path, if the sentence would be understood but for it. */
  private Optional<Failure> unusablePath(Sentence sentence, SlotTypes types, Repo repo) {
    List<Failure> faults = new ArrayList<>();
    ClauseParser.Types lenient =
        (type, span, earlier) ->
            types
                .read(type, span, earlier)
                .or(
                    () -> {
                      try {
                        if (type.equals("path")) {
                          WorkPath.resolve(span.value(), repo.layout());
                        }
                        return Optional.empty();
                      } catch (Failure unusable) {
                        faults.add(unusable);
                        return Optional.of(span.value());
                      }
                    });
    return new ClauseParser(table(), sentence, lenient).parse().isEmpty()
        ? Optional.empty()
        : faults.stream().findFirst();
  }
}
