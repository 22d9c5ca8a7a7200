package gitagent.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gitagent.llm.Endpoint;
import gitagent.llm.RemoteModel;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nothing here calls a model: each test looks only at where a call would go. */
class SettingsTest {
  private static final String LOCAL = "GIT_AGENT_BASE_URL=http://127.0.0.1:1\nGIT_AGENT_MODEL=m\n";

  private Sandbox box;

  @BeforeEach
  void start(@TempDir Path directory) {
    box = Sandbox.empty(directory);
  }

  private Settings load() {
    return load(Settings.Flags.NONE);
  }

  private Settings load(Settings.Flags flags) {
    return Settings.load(flags, box.environment(), box.repo());
  }

  private Endpoint endpoint() {
    return ((RemoteModel) load().model()).endpoint();
  }

  @Test
  void flagsOutrankVariablesThenTheNearerDotEnvThenGitConfig() {
    box.git("config", "agent.baseUrl", "localhost:1");
    box.git("config", "agent.model", "config");
    assertThat(endpoint().model()).isEqualTo("config");
    box.write(".env", "GIT_AGENT_MODEL=root").write("sub/file", "");
    box = box.at("sub");
    assertThat(endpoint().model()).isEqualTo("root");
    box.write(".env", "GIT_AGENT_MODEL=near");
    assertThat(endpoint().model()).isEqualTo("near");
    box.variables.put("GIT_AGENT_MODEL", "variable");
    assertThat(endpoint().model()).isEqualTo("variable");
    assertThat(load(new Settings.Flags("flag", false, null)).model().name()).isEqualTo("flag");
    assertThat(load(new Settings.Flags("flag", true, null)).model()).isNull();
  }

  @Test
  void aTrackedDotEnvIsNotRead() {
    box.commit(".env", LOCAL, "Add settings");
    assertThat(load().model()).isNull();
    assertThat(load().warnings()).singleElement().asString().contains("git tracks it");
  }

  @Test
  void aUrlFromADotEnvGetsOnlyThatFilesKey() {
    box.variables.put("GIT_AGENT_API_KEY", "from-shell");
    box.write(".env", LOCAL);
    assertThat(endpoint().key()).isNull();
    assertThat(load().warnings()).singleElement().asString().contains("is not sent");
    box.write(".env", LOCAL + "GIT_AGENT_API_KEY=${GIT_AGENT_API_KEY}");
    assertThat(endpoint().key()).isNull();
    box.write(".env", LOCAL + "GIT_AGENT_API_KEY=from-file");
    assertThat(endpoint().key().secret()).isEqualTo("from-file");
    assertThat(load().toString() + endpoint()).doesNotContain("from-file");
  }

  @Test
  void aProvidersKeyGoesOnlyToThatProvider() {
    box.variables.put("OPENAI_API_KEY", "o");
    assertThat(load().model()).isNull();
    box.variables.put("DEEPSEEK_API_KEY", "d");
    assertThat(load().modelLine()).isEqualTo("Model: deepseek-flash at https://api.deepseek.com");
    assertThat(endpoint().key().secret()).isEqualTo("d");
    box.variables.put("GIT_AGENT_MODEL", "gpt-x");
    assertThat(endpoint().address()).isEqualTo("https://api.openai.com/v1");
    assertThat(endpoint().key().secret()).isEqualTo("o");
    for (String url :
        List.of("localhost:1", "http://api.deepseek.com", "https://api.openai.com.example")) {
      box.variables.put("GIT_AGENT_BASE_URL", url);
      assertThat(endpoint().key()).as(url).isNull();
    }
  }

  @Test
  void anAddressIsReadAsPeopleCopyIt() {
    Map.of(
            "localhost:11434", "http://localhost:11434/v1",
            "HTTP://10.0.0.2:80/", "http://10.0.0.2:80/v1",
            "models.example", "https://models.example/v1",
            "https://a.example/v1beta/openai/", "https://a.example/v1beta/openai",
            "https://a.example/v1/chat/completions?v=1", "https://a.example/v1?v=1")
        .forEach(
            (given, read) ->
                assertThat(BaseUrl.parse(new SettingValue(Setting.BASE_URL, given, "", null)))
                    .hasToString(read));
  }

  @Test
  void aDotEnvIsReadAsPeopleSaveItAmongOtherProgramsLines() {
    assertThat(
            DotEnv.parse(
                "\uFEFFexport A=b # note\r\n\r\nnonsense (\r\n  b = 'c # d'\r\nPEM=\"x\r\nA=in\r\ny\""
                    + "\r\nOPEN=\"x\r\nC=“e”\r\nD=f#g\r\n#D=h\r\nE=\r\nF=\"i\""))
        .containsAllEntriesOf(
            Map.of("A", "b", "B", "c # d", "C", "e", "D", "f#g", "E", "", "F", "i"));
    box.write(".env", "A\0=\0");
    assertThat(load().warnings()).singleElement().asString().contains("UTF-8");
  }

  @Test
  void aHalfSetOrWrongModelStopsOnlyWhatNeedsOne() {
    box.variables.put("GIT_AGENT_BASE_URL", "localhost:1");
    assertThat(load().model()).isNull();
    assertThat(load().modelLine()).contains("GIT_AGENT_MODEL is not set");
    box.variables.put("GIT_AGENT_BASE_URL", "not a url");
    assertThat(Driver.script(box).call("git_status").ok()).isTrue();
    assertThat(Driver.person(box).ask("tell me a story").exitCode()).isEqualTo(2);
  }

  @Test
  void aWrongNumberNamesItsSourceButAnotherProgramsIsPassedOver() {
    box.write(".env", "MAX_TURNS=many");
    assertThat(load().maxTurns()).isEqualTo(10);
    box.variables.put("MAX_TURNS", "3");
    assertThat(load().maxTurns()).isEqualTo(3);
    box.variables.put("MAX_TURNS", "0");
    assertThatThrownBy(this::load).hasMessageStartingWith("MAX_TURNS is \"0\"");
  }

  @Test
  void gitConfigSetsApprovalShortcutsAndTheContext() {
    assertThat(load())
        .extracting(Settings::autoApproveLocal, Settings::shortcuts)
        .containsExactly(false, true);
    box.sh(
        "git config agent.autoApprove Local; git config agent.shortcuts no;"
            + " git config agent.contextTokens 8192");
    assertThat(load())
        .extracting(Settings::autoApproveLocal, Settings::shortcuts, Settings::contextTokens)
        .containsExactly(true, false, 8192);
    box.git("config", "agent.autoApprove", "all");
    assertThat(load().autoApproveLocal()).isFalse();
  }
}
