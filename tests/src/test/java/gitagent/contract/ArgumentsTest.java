package gitagent.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Layout;
import gitagent.git.ObjectFormat;
import gitagent.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArgumentsTest {
  record Args(
      @Arg(kind = Arg.Kind.REF) String ref,
      @Nullable Integer maxCount,
      @Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths) {}

  private static final Spec<Args> SPEC = Spec.of("sample", "", Args.class, Risk.READ);
  @TempDir Path root;

  private Args bind(String json, String prefix) {
    return Arguments.bind(
        SPEC, Json.parse(json), new Layout(root, root, root, prefix, ObjectFormat.SHA1, null));
  }

  @Test
  void aQuotedNumberAndALonePathAreUnderstood() {
    assertThat(bind("{\"ref\": \"main\", \"max_count\": \"3\", \"paths\": \"a/../b/\"}", ""))
        .isEqualTo(new Args("main", 3, List.of("b")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[]",
        "{}",
        "{\"ref\": \"-D\"}",
        "{\"ref\": \"a\", \"path\": \"b\"}",
        "{\"ref\": \"a\", \"max_count\": 1.5}",
        "{\"ref\": \"a\", \"paths\": [\"../b\"]}",
        "{\"ref\": \"a\", \"paths\": [\".GIT/config\"]}",
        "{\"ref\": \"a\"} {}"
      })
  void badArgumentsAreRefused(String json) {
    assertThatThrownBy(() -> bind(json, ""))
        .isInstanceOfSatisfying(
            Failure.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.INVALID_ARGUMENTS));
  }

  @Test
  void aPathFromASubdirectoryIsFoundThereOrAtTheRootButNeverGuessed() throws IOException {
    Files.createDirectory(root.resolve("src"));
    for (String file : List.of("src/near", "far", "both", "src/both")) {
      Files.createFile(root.resolve(file));
    }

    assertThat(
            bind("{\"ref\": \"a\", \"paths\": [\"near\", \"far\", \".\", \":/both\"]}", "src/")
                .paths())
        .containsExactly("src/near", "far", "src", "both");
    assertThatThrownBy(() -> bind("{\"ref\": \"a\", \"paths\": [\"both\"]}", "src/"))
        .hasMessageContaining("both here and at");
  }

  @Test
  void aLargeResultIsCutTo64KilobytesAndSaysSo() {
    Outcome large =
        Outcome.of("")
            .with("diff", "汉\n".repeat(90_000))
            .with("files", Collections.nCopies(9_000, "some/file"))
            .with("n", 7);

    JsonNode json =
        new Result("sample", Json.object(), Risk.READ, null, large, null, List.of(), null).toJson();

    assertThat(Json.write(json).getBytes(UTF_8).length).isBetween(40_000, Result.MAX_BYTES);
    assertThat(json.at("/data/n").asInt()).isEqualTo(7);
    assertThat(json.at("/warnings/0").asText()).contains("diff", "files", "to get the rest");
  }
}
