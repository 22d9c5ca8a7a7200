package gitagent.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.host.Exit;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's own decisions, in a small checkout where scripts stand in for Java and Maven. */
class LauncherTest {
  private static final String CHECKOUT =
      """
      mkdir -p "$HOME/a b/bin" "$HOME/a b/prompts" "$HOME/jdk/bin" "$HOME/links"
      cp "$LAUNCHER" "$HOME/a b/bin"
      cd "$HOME"
      touch -t 202001010000 "a b/pom.xml" "a b/prompts/one.md" "a b/prompts"
      ln -s "../a b/bin/git-agent" links/first
      ln -s "$HOME/links/first" links/git-agent
      cat > links/mvn <<'END'
      #!/bin/sh
      echo build | tee -a "$HOME/log"
      sleep 0.2
      test ! -e "$HOME/broken" && echo jar > agent-cli/target/git-agent.new.jar
      END
      cat > jdk/bin/java <<'END'
      #!/bin/sh
      case $* in
        -version) echo "openjdk version \\"${RELEASE:-17.0.1}\\"" >&2 ;;
        *ClassArchiveWarmUp) ;;
        -Xshare:dump*) echo dump >> "$HOME/log"; echo archive > classes.jsa ;;
        *) printf '%s\\n' "$@" "version=$version" ;;
      esac
      END
      chmod +x links/mvn jdk/bin/java
      """;

  private Sandbox box;

  @BeforeEach
  void checkout(@TempDir Path directory) {
    box = Sandbox.empty(directory);
    box.variables.put("LAUNCHER", Path.of("../bin/git-agent").toAbsolutePath().toString());
    box.sh(CHECKOUT);
    box.variables.put("JAVA_HOME", box.base.resolve("home/jdk").toString());
    box.variables.put("PATH", box.base.resolve("home/links") + ":" + box.variables.get("PATH"));
  }

  @Test
  void twoFirstStartsBuildOnceAndKeepStandardOutputClean() {
    box.sh("git-agent > one & git-agent > two; wait $!");

    assertThat(log()).containsExactly("build", "dump");
    assertThat(box.read("one")).startsWith("-XX").contains("gitagent.cli.Main");
    assertThat(box.read("two")).startsWith("-XX").contains("gitagent.cli.Main");
  }

  @Test
  void nativeAccessIsAllowedUnlessTheJavaIsKnownNotToWarn() {
    String flag = "--enable-native-access=ALL-UNNAMED";
    box.variables.put("GIT_AGENT_JAVA_OPTS", "-Xshare:off");
    assertThat(box.sh("git-agent")).contains(flag);

    box.write("../../home/jdk/release", "IMPLEMENTOR=\"Any\"\nJAVA_VERSION=\"24\"\n");
    assertThat(box.sh("git-agent")).contains(flag);

    box.write("../../home/jdk/release", "IMPLEMENTOR=\"Any\"\nJAVA_VERSION=\"21.0.4\"\n");
    assertThat(box.sh("git-agent")).doesNotContain(flag);
  }

  @Test
  void onlyAChangeOfContentBuildsAgain() {
    box.sh("git-agent; touch -t 209901010000 \"$HOME/a b/pom.xml\"; git-agent");
    assertThat(log()).containsExactly("build", "dump");

    box.sh("rm \"$HOME/a b/prompts/one.md\"; git-agent; git-agent");
    assertThat(log()).containsExactly("build", "dump", "build", "dump");
  }

  @Test
  void aJarThatMavenPackagedIsUsedAsItIs() {
    box.sh(
        "cd \"$HOME/a b\"; mkdir -p agent-cli/target; echo jar > agent-cli/target/git-agent.jar");

    String arguments = box.sh("version=mine git-agent 'two words' ''");

    assertThat(log()).containsExactly("dump");
    assertThat(arguments).contains("SharedArchiveFile").endsWith("two words\n\nversion=mine");
  }

  @Test
  void aFailedBuildSaysSoAndBlocksNoLaterOne() {
    Exit<String> failed = sh("touch \"$HOME/broken\"; git-agent");

    assertThat(failed.code()).isEqualTo(1);
    assertThat(failed.err()).contains("build of git-agent failed");
    assertThat(sh("rm \"$HOME/broken\"; git-agent").code()).isZero();
  }

  @Test
  void aBadOrOldJavaIsExplained() {
    Exit<String> missing = sh("JAVA_HOME=/nowhere git-agent");

    assertThat(missing.code()).isEqualTo(2);
    assertThat(missing.err()).contains("JAVA_HOME is /nowhere");
    assertThat(sh("RELEASE=11.0.2 git-agent").err()).contains("needs Java 17", "11.0.2");
  }

  private Exit<String> sh(String script) {
    return box.attempt("", List.of("sh", "-c", script));
  }

  private List<String> log() {
    return box.sh("cat \"$HOME/log\"").lines().toList();
  }
}
