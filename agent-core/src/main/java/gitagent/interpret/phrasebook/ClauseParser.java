package gitagent.interpret.phrasebook;

import gitagent.interpret.calls.Clause;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Matches a whole sentence as clauses of the table, by backtracking. */
final class ClauseParser {
  private static final int MOST_CLAUSES = 16;

  /** Gives a slot's value for a span, if the span fits the slot's type. */
  interface Types {
    Optional<String> read(String type, Sentence.Span span, List<Clause> earlier);
  }

  private record Binding(String name, String value, boolean constant) {}

  private final PhraseTable table;
  private final Sentence sentence;
  private final Types types;
  private final List<Clause> clauses = new ArrayList<>();
  private final List<Binding> bindings = new ArrayList<>();
  private final Map<Integer, Integer> pastFiller = new HashMap<>();
  private final Set<Integer> deadEnds = new HashSet<>();

  ClauseParser(PhraseTable table, Sentence sentence, Types types) {
    this.table = table;
    this.sentence = sentence;
    this.types = types;
  }

  /** The clauses, or none if any word is left over. */
  List<Clause> parse() {
    return clausesFrom(0) ? clauses : List.of();
  }

  private boolean clausesFrom(int start) {
    if (clauses.size() == MOST_CLAUSES || !deadEnds.add(start)) {
      return false;
    }
    int first = bindings.size();
    return match(
        table.named("$before"),
        start,
        at ->
            table.rules().stream()
                .anyMatch(rule -> match(rule.phrase(), at, end -> follow(rule, first, end))));
  }

  private boolean follow(PhraseTable.Rule rule, int firstBinding, int end) {
    Map<String, List<String>> slots = new HashMap<>();
    Set<String> constants = new HashSet<>();
    for (Binding binding : bindings.subList(firstBinding, bindings.size())) {
      if (binding.constant()) {
        constants.add(binding.name());
      }
      slots.computeIfAbsent(binding.name(), name -> new ArrayList<>()).add(binding.value());
    }
    clauses.add(new Clause(rule.calls(), slots, constants));
    if (match(table.named("$end"), end, at -> sentence.skipSpace(at) == sentence.text().length())
        || match(table.named("$then"), end, this::clausesFrom)
        || (runsOn(rule, end) && clausesFrom(end))) {
      return true;
    }
    clauses.remove(clauses.size() - 1);
    return false;
  }

  /**
   * Whether the next clause may follow without a joining word. Chinese allows that after "go to
   * main". It is not allowed elsewhere, or 撤销提交 (undo the commit) would be read as undo and then
   * commit.
   */
  private boolean runsOn(PhraseTable.Rule rule, int end) {
    return rule.calls().startsWith("switch_branch") && sentence.isChineseAt(end);
  }

  private boolean match(Phrase phrase, int at, IntPredicate next) {
    if (phrase instanceof Phrase.Word word) {
      int end = sentence.afterWord(at, word.text());
      if (end < 0 && pastFiller(at) > at) {
        end = sentence.afterWord(pastFiller(at), word.text());
      }
      return end >= 0 && next.test(end);
    } else if (phrase instanceof Phrase.Sequence sequence) {
      return matchAll(sequence.parts(), 0, at, next);
    } else if (phrase instanceof Phrase.Choice choice) {
      for (Phrase option : choice.options()) {
        if (match(option, at, next)) {
          return true;
        }
      }
      return false;
    } else if (phrase instanceof Phrase.Constant constant) {
      return bind(new Binding(constant.name(), constant.value(), true), at, next);
    }
    Phrase.Slot slot = (Phrase.Slot) phrase;
    for (Sentence.Span span : spans(slot.type(), at)) {
      Optional<String> value = types.read(slot.type(), span, clauses);
      if (value.isPresent()
          && bind(new Binding(slot.name(), value.get(), false), span.end(), next)) {
        return true;
      }
    }
    return false;
  }

  private List<Sentence.Span> spans(String type, int at) {
    return switch (type) {
      case "text", "prefixed", "latin" -> sentence.words(at);
      case "subject", "newest", "parent", "elsewhere", "stashed" -> sentence.titles(at);
      case "bisecting", "conflicted", "stopped" -> List.of(new Sentence.Span("", at, false));
      case "ranges" -> sentence.ranges(at);
      case "rest" -> sentence.rest(at);
      case "name", "called" -> sentence.names(at);
      default ->
          Stream.of(at, pastFiller(at))
              .distinct()
              .flatMap(from -> sentence.names(from).stream())
              .toList();
    };
  }

  /** Skips the words, such as "just" and 帮我, that may stand anywhere and change no meaning. */
  private int pastFiller(int from) {
    Integer known = pastFiller.get(from);
    if (known == null) {
      int end =
          table.fillers().stream()
              .mapToInt(word -> sentence.afterWord(from, word))
              .max()
              .orElse(-1);
      known = end < 0 ? from : pastFiller(end);
      pastFiller.put(from, known);
    }
    return known;
  }

  private boolean matchAll(List<Phrase> parts, int index, int at, IntPredicate next) {
    return index == parts.size()
        ? next.test(at)
        : match(parts.get(index), at, end -> matchAll(parts, index + 1, end, next));
  }

  private boolean bind(Binding binding, int at, IntPredicate next) {
    bindings.add(binding);
    if (next.test(at)) {
      return true;
    }
    bindings.remove(bindings.size() - 1);
    return false;
  }
}
