package gitagent.cli.web.advice;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Spec;
import gitagent.testing.CatalogueSamples;
import gitagent.text.Json;
import gitagent.text.Prompts;
import gitagent.text.wording.Catalogue;
import gitagent.text.wording.Language;
import gitagent.tools.Toolbox;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdviceTest {
  /** Git's short flags are left, since they are about a git line that the person typed. */
  private static final Pattern FOR_A_TERMINAL =
      Pattern.compile(
          "(?<![\\w-])--[a-z]|(?<!\\w)/(clear|undo|help|exit)|`(?!x`)[a-z]+ [-a-z]|git-agent ("
              + "ask|commit|undo|redo|checkpoint|rewind|bisect|watch|journal|hook|tools?|repos|run|state|doctor)\\b|"
              + Toolbox.registry().listed().stream()
                  .map(Spec::name)
                  .filter(name -> name.contains("_"))
                  .collect(Collectors.joining("|")));

  @ParameterizedTest
  @EnumSource(Language.class)
  void noSentenceLeavesAFlagAToolOrAnUnexplainedCommand(Language language) {
    Advice advice = new Advice(language, name -> false);
    List<String> wrong = new ArrayList<>();
    Set<AdvicePart.Kind> kinds = new HashSet<>();
    for (Catalogue.Entry entry : Catalogue.of(Language.CHINESE).entries()) {
      boolean isLine = entry.groups().contains("line");
      if (isLine || entry.groups().contains(Catalogue.MESSAGE)) {
        List<AdvicePart> parts =
            isLine
                ? advice.line(CatalogueSamples.of(entry))
                : advice.message(CatalogueSamples.of(entry));
        parts.forEach(part -> kinds.add(part.kind()));
        if (!parts.stream().allMatch(part -> isFitForThePage(part, shown(parts)))) {
          wrong.add(shown(parts));
        }
      }
    }
    assertThat(wrong).isEmpty();
    assertThat(kinds)
        .hasSize(AdvicePart.Kind.values().length - 1)
        .doesNotContain(AdvicePart.Kind.ANYWAY);
  }

  private static boolean isFitForThePage(AdvicePart part, String sentence) {
    return switch (part.kind()) {
      case TEXT -> !FOR_A_TERMINAL.matcher(part.text()).find();
      case CODE ->
          sentence.matches("(?s).*(shell|terminal|终端).*")
              || PageTemplate.VALUE.matcher(part.text()).matches();
      case ASK, CALL -> !(part.text() + part.args()).matches(".*([A-Z]{2}|--).*");
      default -> true;
    };
  }

  @Test
  void theExceptionsAreTheSameSentencesOfTheSourceInBothLanguages() {
    assertThat(exceptions("page-en"))
        .isEqualTo(exceptions("page-zh"))
        .isSubsetOf(
            Catalogue.of(Language.CHINESE).entries().stream()
                .map(Catalogue.Entry::english)
                .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      ENGLISH | Then resolve_conflict and continue_operation, or abort_operation to go back. | Then say [ask resolve the conflicts] and [ask continue], or [ask abort] to go back.
      ENGLISH | create_tag makes one. | To make one, say, for example, [draft tag v2.0.0].
      ENGLISH | Run `git-agent state review`. | Open [panel review].
      ENGLISH | To go back to it, run `git-agent rewind 1a2b`. | To go back to it, use [call rewind {"to":"1a2b"}].
      ENGLISH | Add credit at the provider, or use --offline. | Add credit at the provider.
      ENGLISH | Ask again; `git-agent doctor` checks the model. | Ask again; [terminal git-agent doctor] checks the model.
      ENGLISH | Left out as build output: dist/a.js. To ignore it from now on, add it to .gitignore with `git-agent tool ignore_paths '{}' --yes`. | Left out as build output: dist/a.js. To ignore it from now on, say [draft add FILE to .gitignore].
      ENGLISH | Proposed as 1a2b. It is not in use until a person accepts it with `git-agent state review`. | Proposed as 1a2b. It is not in use until a person accepts it in [panel review].
      CHINESE | Run `git-agent state review`. | 请打开 [panel review]。
      CHINESE | To go back to it, run `git-agent rewind 1a2b`. | 要回到那里，请点击 [call rewind {"to":"1a2b"}]。
      """)
  void adviceReadsAsASentenceWithControls(Language language, String source, String expected) {
    assertThat(shown(new Advice(language, name -> false).message(source))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "`git-agent undo`",
        "say \"abort\" or pass --yes",
        "x. Run `git-agent state review`",
        "x. Add credit at the provider, or use --offline",
        "x\uFDD0ASK abort\uFDD1"
      })
  void aSubjectAFileNameOrAHooksOutputStaysAsItIs(String theirs) {
    Advice advice = new Advice(Language.ENGLISH, theirs::equals);
    for (String text :
        List.of(
            "Now test abc1234 " + theirs + ", and say whether it is good or bad.",
            "Remembered for this project: \"" + theirs + "\".",
            "Git still tracks " + theirs + ".",
            "Resolved " + theirs + ".",
            "git commit failed: " + theirs + ".\nRun `git-agent state review`.",
            "Words of a remote. " + theirs + ".")) {
      assertThat(advice.message(text)).containsExactly(AdvicePart.of(AdvicePart.Kind.TEXT, text));
    }
  }

  private static List<String> exceptions(String file) {
    return Catalogue.parse(Prompts.read("messages/" + file + ".txt")).stream()
        .map(Catalogue.Entry::english)
        .toList();
  }

  private static String shown(List<AdvicePart> parts) {
    return parts.stream()
        .map(
            part ->
                part.isText()
                    ? part.text()
                    : "["
                        + Json.of(part.kind()).asText()
                        + " "
                        + part.text()
                        + (part.args().isEmpty() ? "" : " " + part.args())
                        + "]")
        .collect(Collectors.joining());
  }
}
