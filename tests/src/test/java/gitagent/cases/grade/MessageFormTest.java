package gitagent.cases.grade;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessageFormTest {
  private static MessageForm form(String message) {
    String[] parts = (message + " // ").split(" // ", -1);
    return MessageForm.of(new EndState.Made("", "", List.of(), parts[0], parts[1], List.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fix: trim the name | fix(app): Strip spaces from names.
          Trim the name | strip spaces // They broke the greeting.
          docs: explain the login | docs: README explains the login
          Update README | Explain login() in the readme
          fix: 去掉名字的空格 | fix：调用 strip 处理 name
          APP-12 Trim the name | APP-12 Read names as UTF-8
          Trim the name // Change-Id: I12 | Trim names
          """)
  void otherWordsAreTheSameForm(String accepted, String other) {
    assertThat(form(other)).isEqualTo(form(accepted));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fix: trim the name | trim the name
          fix: trim the name | chore: trim the name
          fix: trim the name | fix!: trim the name
          fix: trim the name | fix: 去掉名字的空格
          fix: trim the name | fix: TRIM THE NAME
          fix: trim the name | fix: 🎉 trim the name
          Trim the name | [app] Trim the name
          Trim the name | WIP Trim the name
          Trim the name | Trim the name 🎉
          Trim the name | Trim the name [skip ci]
          Trim the name (#12) | Trim the name
          Trim the name // Signed-off-by: Alice | Trim the name
          """)
  void anotherMarkTicketScriptOrTrailerIsAnotherForm(String accepted, String other) {
    assertThat(form(other)).isNotEqualTo(form(accepted));
  }
}
