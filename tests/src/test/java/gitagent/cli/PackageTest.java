package gitagent.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import gitagent.host.Exit;
import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What Maven packaged. The jar is trimmed, so the class path of other tests proves nothing here.
 */
class PackageTest {
  private static final Path TARGET = Path.of("../agent-cli/target").toAbsolutePath().normalize();

  private Sandbox box;

  @BeforeEach
  void packaged(@TempDir Path directory) {
    assumeTrue(Files.exists(TARGET.resolve("git-agent.jar")), "mvn package has not run");
    box = Sandbox.fixture(directory);
  }

  @Test
  void theJarHoldsEveryLibraryClassThatOurCodeNames() throws IOException {
    try (JarFile jar = new JarFile(TARGET.resolve("git-agent.jar").toFile())) {
      List<String> named =
          new ClassFileImporter()
              .withImportOption(place -> place.contains("/gitagent/")).importJar(jar).stream()
                  .flatMap(ours -> ours.getDirectDependenciesFromSelf().stream())
                  .map(dependency -> dependency.getTargetClass().getBaseComponentType())
                  .map(JavaClass::getName)
                  .filter(name -> name.contains(".") && !name.matches("(javax?|com\\.sun)\\..*"))
                  .distinct()
                  .toList();

      assertThat(named)
          .isNotEmpty()
          .allMatch(name -> jar.getEntry(name.replace('.', '/') + ".class") != null);
    }
  }

  @Test
  void theTrimmedSdkRetriesStreamsAndReportsErrors() {
    try (ModelServer server = new ModelServer().serving(box)) {
      server
          .then(ModelServer.error(429, "{\"error\": {}}", "Retry-After", "0"))
          .says("Tea is ready.")
          .then(ModelServer.error(401, "{\"error\": {\"message\": \"no\"}}"));

      Exit<String> exit = box.launch("make tea\nmake more\n");

      assertThat(exit.out()).contains("Tea is ready.");
      assertThat(exit.err()).contains("key").doesNotContain("fault of its own");
    }
  }

  @Test
  void chineseWorksInTheCLocaleAndHooksStillGetThatLocale() {
    box.hook("post-checkout", "echo \"${LC_ALL-unset} $LANG\" > ../locale");
    box.variables.remove("LC_ALL");
    box.variables.put("LANG", "C");

    Exit<String> exit = box.launch("", "--yes", "tool", "create_branch", "{\"name\": \"测试\"}");

    assertThat(exit.out()).contains("测试");
    assertThat(box.branch()).isEqualTo("测试");
    assertThat(box.read("../locale")).isEqualTo("unset C\n");
  }

  @Test
  void aStatusLoadsNoLibraryThatItDoesNotUse() {
    box.variables.put("GIT_AGENT_JAVA_OPTS", "-Xlog:class+load:file=../classes");
    box.variables.put("DEEPSEEK_API_KEY", "unused");

    assertThat(box.launch("", "tool", "git_status").code()).isZero();

    assertThat(box.read("../classes").lines())
        .anyMatch(line -> line.contains("gitagent.cli.Main"))
        .noneMatch(line -> line.matches(".*(picocli|jline|jgit|openai|ObjectMapper|okhttp)[. ].*"));
  }

  @Test
  void theZipHoldsTheJarAndAWindowsLauncherWithWindowsLineEnds() throws IOException {
    Optional<Path> archive = archive(".zip");
    assumeTrue(archive.isPresent(), "only the launcher has built");
    try (FileSystem zip = FileSystems.newFileSystem(archive.get())) {
      Path top = zip.getPath(archive.get().getFileName().toString().replace(".zip", ""));

      assertThat(top.resolve("lib/git-agent.jar")).isRegularFile();
      assertThat(Files.readString(top.resolve("bin/git-agent.cmd")))
          .startsWith("@echo off\r\n")
          .doesNotContainPattern("[^\r]\n");
    }
  }

  private static Optional<Path> archive(String ending) throws IOException {
    try (Stream<Path> files = Files.list(TARGET)) {
      return files.filter(file -> file.toString().endsWith(ending)).findFirst();
    }
  }

  @Test
  void theArchiveInstallsInAPathWithSpacesAndIsRemovedAgain() throws IOException {
    Optional<Path> archive = archive(".tar.gz");
    assumeTrue(archive.isPresent(), "only the launcher has built");
    box.variables.put("GIT_AGENT_JAVA_OPTS", "-Xshare:off");
    Sandbox outside = box.at(box.base);
    outside.run("tar", "xzf", archive.get().toString());

    outside.sh("git-agent-*/install.sh --prefix 'my tools'; rm -r git-agent-*");

    assertThat(Files.size(archive.get())).isLessThan(30_000_000);
    assertThat(outside.sh("PATH=\"$PWD/my tools/bin:$PATH\" git -C work/repo agent show status"))
        .contains("feature/login");
    assertThat(outside.read("my tools/share/man/man1/git-agent.1")).contains(".TH GIT-AGENT");
    assertThat(outside.exists("my tools/lib/git-agent/bin/git-agent.cmd")).isTrue();
    outside.sh("'my tools/lib/git-agent/install.sh' --uninstall");
    assertThat(outside.sh("find 'my tools' ! -type d")).isEmpty();
  }
}
