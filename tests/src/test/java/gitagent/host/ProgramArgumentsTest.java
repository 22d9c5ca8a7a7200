package gitagent.host;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.testing.PlainRepository;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramArgumentsTest {
  @Test
  void gitGetsEachArgumentAsItWasGiven(@TempDir Path folder) throws IOException {
    String quoted =
        new PlainRepository(folder)
            .git(
                "rev-parse",
                "--sq-quote",
                "a \"b\"",
                "\"c\"",
                "",
                "d e\\",
                "\\\"",
                "*",
                "%PATH%",
                "f\ng",
                "中文");

    assertThat(quoted).isEqualTo("'a \"b\"' '\"c\"' '' 'd e\\' '\\\"' '*' '%PATH%' 'f\ng' '中文'");
  }
}
