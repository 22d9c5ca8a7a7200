package gitagent.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvaluationTest {
  @TempDir Path temp;

  @Test
  void thePhrasebookMakesNoWrongChangeAndDoesOverAThirdOfTheChanges() {
    List<Trial> trials =
        Case.all().stream()
            .map(sample -> Trial.run(sample, temp.resolve(sample.id()), Map.of()))
            .toList();

    assertThat(trials)
        .filteredOn(trial -> trial.grade() == Trial.Grade.WRONG)
        .extracting(Trial::describe)
        .isEmpty();
    assertThat(Evaluation.count(trials, Trial.Grade.DONE) * 100)
        .isGreaterThanOrEqualTo(35 * trials.stream().filter(t -> t.sample().changes()).count());
  }

  @Test
  void aChangeOtherThanTheWantedOneIsGradedWrong() {
    Case sample =
        new Case(
            "x", "switch to main", true, "", List.of(), List.of(List.of("switch", "fix/typo")));

    assertThat(Trial.run(sample, temp, Map.of()).grade()).isEqualTo(Trial.Grade.WRONG);
  }
}
