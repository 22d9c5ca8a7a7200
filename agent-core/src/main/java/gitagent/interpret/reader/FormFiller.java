package gitagent.interpret.reader;

import gitagent.contract.WorkPath;
import gitagent.interpret.calls.Clause;
import gitagent.interpret.reader.ground.Grounding;
import gitagent.interpret.reader.ground.Mention;
import gitagent.interpret.reader.learned.Classifier;
import gitagent.interpret.reader.learned.Features;
import gitagent.interpret.reader.learned.Placeholder;
import gitagent.interpret.reader.learned.ReaderModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each mention of a clause the slot that suits it best. */
final class FormFiller {
  private static final double DEAREST_ROLE = 3.5;
  private static final double UNUSED = 1;
  private static final double UNUSED_BY_A_CHANGE = 1.5;
  private static final double UNUSED_BUT_IMPLIED = 0.4;
  private static final double LACKING = 2.5;
  private static final double LATER_FORM = 0.05;
  private static final int FEW_MENTIONS = 4;
  private static final int MOST_MENTIONS = 8;

  /**
   * A thing that an earlier clause named, and that this one may take up.
   *
   * @param at its position among the clause's words
   * @param said whether a pronoun stands for it
   */
  record Referent(int at, boolean said) {
    static final Referent NONE = new Referent(-1, false);
  }

  /** A slot for a mention, or none. */
  private record Choice(Intent.@Nullable Slot slot, Mention mention, String value, double cost) {
    /**
     * A slot for one value takes no second, and nothing is merged into itself or compared with
     * itself.
     */
    boolean clashesWith(Choice other) {
      if (slot == null || other.slot == null) {
        return false;
      }
      return slot.equals(other.slot)
          ? !slot.many() && !value.equals(other.value)
          : value.equals(other.value)
              && mention.kind() == other.mention.kind()
              && mention.kind().canBeIt();
    }
  }

  private final Intent intent;
  private final Grounding clause;
  private final Referent referent;
  private final SlotValues values;
  private final Map<Integer, Map<String, Double>> roles = new HashMap<>();

  FormFiller(
      Intent intent, Grounding clause, Referent referent, SlotValues values, Classifier roleModel) {
    this.intent = intent;
    this.clause = clause;
    this.referent = referent;
    this.values = values;
    clause
        .mentions()
        .keySet()
        .forEach(
            at ->
                roles.put(at, roleModel.costs(Features.ofRole(clause.words(), at, intent.name()))));
  }

  /** The form that fits best, if the state allows any. */
  Optional<FilledForm> best() {
    List<FilledForm> filled = new ArrayList<>();
    for (Intent.Form form : intent.forms()) {
      if (values.holds(form.condition()) && clause.mentions().size() <= MOST_MENTIONS) {
        List<List<Choice>> choices =
            clause.mentions().keySet().stream().map(at -> choices(form, at)).toList();
        choose(form, choices, new ArrayList<>(), filled);
      }
    }
    return filled.stream().min(Comparator.comparingDouble(FilledForm::misfit));
  }

  private List<Choice> choices(Intent.Form form, int at) {
    Mention mention = Objects.requireNonNull(clause.mentions().get(at));
    List<Choice> choices = new ArrayList<>();
    for (Intent.Slot slot : form.slots()) {
      if (at == referent.at() && !takesReferent(slot, mention)) {
        continue;
      }
      values
          .read(slot.type(), mention)
          .ifPresent(
              value -> {
                // A doubt about a role is forgiven, but leaving a file out must not turn into
                // taking it.
                double cost =
                    Math.min(
                        cost(at, slot.role()),
                        cost(at, "except") < 0.7 ? 3 * DEAREST_ROLE : DEAREST_ROLE);
                boolean parent =
                    mention.kind() == Placeholder.COMMIT
                        && !slot.role().equals("before")
                        && cost(at, "before") < cost;
                if (slot.type().equals("until") == followsUntil(at)) {
                  choices.add(
                      new Choice(
                          slot,
                          mention,
                          parent ? mention.value() + "^" : value,
                          parent ? cost(at, "before") + LATER_FORM : cost));
                }
              });
    }
    // With many mentions, trying every slot for each would take too long.
    choices.add(new Choice(null, mention, "", unused(at, mention)));
    return choices.stream()
        .sorted(Comparator.comparingDouble(Choice::cost))
        .limit(clause.mentions().size() > FEW_MENTIONS ? 2 : choices.size())
        .toList();
  }

  private boolean followsUntil(int at) {
    List<String> words = clause.words();
    return words.get(at).equals(Placeholder.TIME.word())
        && intent.isQuestion()
        && at > 0
        && Set.of("before", "until").contains(words.get(at - 1));
  }

  /** After "rebase onto main", "push it" does not push main, but "delete it" needs some branch. */
  private boolean takesReferent(Intent.Slot slot, Mention mention) {
    boolean indispensable = slot.needed() && slot.fallback().isEmpty();
    return slot.role().equals(ReaderModel.PLAIN)
        ? indispensable
            || slot.type().equals("tag")
            || (referent.said() && (slot.needed() || mention.kind() == Placeholder.PATH))
        : referent.said() && slot.needed();
  }

  private double unused(int at, Mention mention) {
    if (at == referent.at()) {
      return 2 * UNUSED;
    } else if (values.goesWithoutSaying(mention) || !intent.isTask()) {
      return UNUSED_BUT_IMPLIED;
    }
    return Math.min(
            cost(at, ReaderModel.ASIDE),
            mention.kind() == Placeholder.N ? UNUSED : 1.5 * DEAREST_ROLE)
        + (intent.isQuestion() ? UNUSED : UNUSED_BY_A_CHANGE);
  }

  private double cost(int at, String role) {
    return roles.getOrDefault(at, Map.of()).getOrDefault(role, DEAREST_ROLE);
  }

  private void choose(
      Intent.Form form, List<List<Choice>> choices, List<Choice> chosen, List<FilledForm> filled) {
    if (chosen.size() == choices.size()) {
      filled.add(fill(form, chosen));
      return;
    }
    for (Choice choice : choices.get(chosen.size())) {
      if (chosen.stream().noneMatch(choice::clashesWith)) {
        chosen.add(choice);
        choose(form, choices, chosen, filled);
        chosen.remove(chosen.size() - 1);
      }
    }
  }

  private FilledForm fill(Intent.Form form, List<Choice> chosen) {
    Map<String, List<String>> slots = new HashMap<>();
    Set<String> constants = new HashSet<>();
    String lacking = "";
    double misfit = LATER_FORM * intent.forms().indexOf(form);
    for (Intent.Slot slot : form.slots()) {
      List<String> given =
          chosen.stream()
              .filter(choice -> slot.equals(choice.slot()))
              .map(Choice::value)
              .distinct()
              .toList();
      if (given.isEmpty() && !slot.fallback().isEmpty()) {
        constants.add(slot.name());
        given = List.of(slot.fallback());
      } else if (given.isEmpty() && slot.needed()) {
        lacking = slot.type();
        misfit += LACKING;
      }
      slots.put(slot.name(), given);
    }
    List<Mention> used =
        chosen.stream().filter(choice -> choice.slot() != null).map(Choice::mention).toList();
    Mention subject = null;
    for (Choice choice : chosen) {
      misfit +=
          choice.slot() == null && isSpared(choice.mention(), slots)
              ? Math.min(choice.cost(), UNUSED)
              : choice.cost();
      Intent.Slot slot = choice.slot();
      boolean central =
          slot == null
              ? !intent.isTask()
              : slot.role().equals(ReaderModel.PLAIN)
                  || choice.mention().kind() == Placeholder.NAME;
      subject =
          central && (subject == null || slot == null || slot.name().equals("new"))
              ? Objects.requireNonNullElse(asMade(choice), choice.mention())
              : subject;
    }
    return new FilledForm(
        intent, new Clause(form.calls(), slots, constants), used, subject, lacking, misfit);
  }

  /** A file that the clause says to leave alone is safe if the step names other files. */
  private boolean isSpared(Mention mention, Map<String, List<String>> slots) {
    List<String> named = slots.getOrDefault("p", List.of());
    return mention.kind() == Placeholder.PATH
        && clause.mentions().entrySet().stream()
            .anyMatch(
                entry -> entry.getValue().equals(mention) && cost(entry.getKey(), "except") < 0.7)
        && !named.isEmpty()
        && named.stream()
            .noneMatch(
                path ->
                    path.equals(":/")
                        || path.startsWith("<")
                        || WorkPath.isWithin(mention.value(), path));
  }

  /** To the clauses after it, a new name is a branch, a tag or a file. */
  private static @Nullable Mention asMade(Choice choice) {
    Intent.Slot slot = choice.slot();
    Placeholder kind =
        slot == null
            ? null
            : switch (slot.name()) {
              case "new" -> Placeholder.BRANCH;
              case "t" -> Placeholder.TAG;
              default -> null;
            };
    Mention name = choice.mention();
    return kind == null
        ? null
        : new Mention(kind, name.value(), name.typed(), name.start(), name.end(), 0, true);
  }
}
