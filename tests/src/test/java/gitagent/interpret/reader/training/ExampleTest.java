package gitagent.interpret.reader.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleTest {
  @TempDir Path temp;

  private List<List<Example>> read(String text) throws IOException {
    return Example.read(Files.writeString(temp.resolve("a.txt"), text), Set.of("merge", "push"));
  }

  @Test
  void aFileAsAnEditorSavesItReadsAsACleanOne() throws IOException {
    assertThat(read("\uFEFF= merge \r\n\r\n  Merge <branch> into “<branch:to>”.\r\n"))
        .isEqualTo(read("= merge\nmerge <branch> into <branch:to>"))
        .singleElement()
        .satisfies(
            steps ->
                assertThat(steps.get(0).roles()).containsExactly("plain", "plain", "plain", "to"));
  }

  @Test
  void eachStepOfALongerRequestIsAnExampleWithoutItsJoint() throws IOException {
    assertThat(read("[merge] merge <branch>, and then [push] push").get(0))
        .extracting(step -> step.intent() + step.alone().words())
        .containsExactly("merge[merge, <branch>]", "push[push]");
  }

  @Test
  void aMistakeIsNamedWithItsLine() {
    assertThatThrownBy(() -> read("= merge\nmerge <brunch>"))
        .hasMessageEndingWith("a.txt:2: there is no placeholder <brunch>");
    assertThatThrownBy(() -> read("= marge\nmerge it"))
        .hasMessageContaining("no intent called 'marge'");
  }
}
