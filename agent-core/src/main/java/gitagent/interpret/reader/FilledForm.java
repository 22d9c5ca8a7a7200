package gitagent.interpret.reader;

import gitagent.interpret.calls.Clause;
import gitagent.interpret.reader.ground.Mention;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One of an intent's forms, filled from a clause.
 *
 * @param used the mentions that fill its slots
 * @param subject what a later "it" would stand for
 * @param lacking the type of a slot that is needed and empty, if there is one
 * @param misfit the cost of the roles that the mentions were given
 */
record FilledForm(
    Intent intent,
    Clause clause,
    List<Mention> used,
    @Nullable Mention subject,
    String lacking,
    double misfit) {
  /** A name in it that the repository does not have. */
  Optional<Mention> absent() {
    return used.stream().filter(mention -> !mention.exists()).findFirst();
  }

  boolean coinsWords() {
    return used.stream().anyMatch(Mention::isPlainWords);
  }

  boolean isAdvice() {
    return clause.calls().startsWith("say ");
  }
}
