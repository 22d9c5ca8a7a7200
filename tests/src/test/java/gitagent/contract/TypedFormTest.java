package gitagent.contract;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.host.Exit;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import gitagent.text.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedFormTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
      git -c commit.cleanup=whitespace merge --no-ff --no-edit --no-autostash --commit x => git merge --no-ff x
      git commit -q -m -q --only -- --quiet 'a  b' => git commit -m -q -- --quiet 'a  b'
      git commit --amend --allow-empty --cleanup=verbatim --file=- --only => git commit --amend --only
      git reset --soft c7a0d20431cf43dada909a0c50a386c9fdefe889 -- => git reset --soft c7a0d20
      git push --porcelain --force-with-lease=refs/heads/a:1 origin refs/heads/a:refs/heads/a => git push --force-with-lease origin a
      git push origin refs/heads/a:refs/heads/b => git push origin a:b
      git fetch --no-prune -- origin => git fetch origin
      scripts/check --quiet => scripts/check --quiet
      """)
  void onlyWhatRestatesADefaultIsLeftOut(String full, String typed) {
    assertThat(TypedForm.of(full)).isEqualTo(typed);
  }

  @Test
  void verboseAndJsonKeepThePlumbing(@TempDir Path temp) {
    Sandbox box = Sandbox.fixture(temp);
    String request = "stage line 2 of app.py";
    assertThat(Shell.run(box, "", "--dry-run", request).out())
        .contains("$ git add --patch src/app.py")
        .doesNotContain("update-index");
    Exit<String> full = Shell.run(box, "", "--dry-run", "--verbose", "--json", request);
    assertThat(full.err()).contains("$ git update-index");
    assertThat(Json.parse(full.out()).at("/results/0/preview/steps/0/commands/0").asText())
        .startsWith("git update-index");
  }
}
