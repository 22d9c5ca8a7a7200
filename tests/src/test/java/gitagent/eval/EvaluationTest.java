package gitagent.eval;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Risk;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvaluationTest {
  @TempDir Path temp;

  @Test
  @Tag("slow")
  void withNoPersonNoChangeIsWrongAndOverAThirdAreDone() {
    List<Case> samples = Case.all().stream().filter(sample -> sample.id().startsWith("r")).toList();
    // A request that plans nothing in a dry run needs no fixture of its own.
    Driver dryRun = Driver.person(Sandbox.fixture(temp.resolve("dry"))).dryRun();
    List<Trial> trials =
        samples.stream()
            .filter(
                sample ->
                    dryRun.ask(sample.text()).results().stream()
                        .anyMatch(result -> result.risk() != Risk.READ))
            .map(sample -> Trial.run(sample, temp.resolve(sample.id()), Map.of(), false))
            .toList();

    assertThat(trials)
        .filteredOn(trial -> trial.grade() == Trial.Grade.WRONG)
        .extracting(Trial::describe)
        .isEmpty();
    assertThat(Evaluation.count(trials, Trial.Grade.DONE) * 100)
        .isGreaterThanOrEqualTo(35 * samples.stream().filter(Case::changes).count());
  }

  @Test
  void aChangeOtherThanTheWantedOneIsGradedWrong() {
    Case sample =
        new Case(
            "x",
            "switch to main",
            true,
            "",
            List.of(),
            List.of(List.of(List.of("switch", "fix/typo"))),
            List.of());

    assertThat(Trial.run(sample, temp, Map.of(), false).grade()).isEqualTo(Trial.Grade.WRONG);
  }
}
