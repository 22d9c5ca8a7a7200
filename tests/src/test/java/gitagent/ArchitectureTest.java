package gitagent;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.properties.HasName.AndFullName.Predicates.fullNameMatching;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import gitagent.contract.Risk;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.guard.Consent;
import gitagent.knowledge.review.StateChange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(place -> !place.contains("/test-classes/") && !place.contains("/test/"))
          .importPackages("gitagent");

  /** From the top down. A package may use only those in later rows. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("cli"),
          List.of("doctor", "replay"),
          List.of("loop"),
          List.of("interpret"),
          List.of("tools"),
          List.of("guard", "repos", "settings", "cases"),
          List.of("rehearsal", "message"),
          List.of("journal", "knowledge", "parking"),
          List.of("contract"),
          List.of("llm"),
          List.of("secret"),
          List.of("patch"),
          List.of("worktree", "diff"),
          List.of("git"),
          List.of("host", "text"),
          List.of("error"));

  @Test
  void everyPackageIsInALayerAndUsesOnlyThoseBelowIt() {
    List<String> above = new ArrayList<>();
    for (List<String> layer : LAYERS) {
      layer.forEach(name -> above.add("gitagent." + name + ".."));
      for (String name : layer) {
        String own = "gitagent." + name + "..";
        noClasses()
            .that()
            .resideInAPackage(own)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(
                above.stream().filter(other -> !other.equals(own)).toArray(String[]::new))
            .check(PRODUCT);
      }
    }
    above.add("gitagent");
    classes().should().resideInAnyPackage(above.toArray(String[]::new)).check(PRODUCT);
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            PRODUCT.stream()
                .filter(type -> type.isTopLevelClass())
                .map(type -> type.getSimpleName())
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @Test
  void packagesFormNoCycles() {
    slices().matching("gitagent.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void thePartsOfTheJournalFormNoCycles() {
    slices().matching("gitagent.journal.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void theCoreNeverTouchesTheTerminalOrTheEnvironment() {
    noClasses()
        .that()
        .resideOutsideOfPackage("gitagent.cli..")
        .should()
        .accessField(System.class, "in")
        .orShould()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "getenv")
        .orShould()
        .callMethod(System.class, "getenv", String.class)
        .check(PRODUCT);
  }

  /** These fail, or mean something else, on one of Linux, macOS and Windows. */
  @Test
  void onlyTheHostKnowsWhichSystemThisIs() {
    String members =
        "java.io.File.(separator|pathSeparator|setExecutable|setWritable|setReadable|canExecute).*"
            + "|java.nio.file.Files.(.etPosixFilePermissions|.etAttribute|.etOwner|isExecutable"
            + "|create(Symbolic)?Link)\\(.*"
            + "|java.nio.file.Files.readAttributes\\(java.nio.file.Path, java.lang.String.*"
            + "|java.nio.file.FileSystem.(getSeparator|supportedFileAttributeViews).*"
            + "|java.lang.Runtime.exec.*"
            + "|gitagent.host.Platform.[A-Z_]+(?<!CURRENT)";
    noClasses()
        .that()
        .resideOutsideOfPackage("gitagent.host")
        .should()
        .accessTargetWhere(target(fullNameMatching(members)))
        .orShould()
        .dependOnClassesThat()
        .haveNameMatching(
            "java.nio.file.attribute.(Posix|Dos|Acl).*|java.lang.ProcessBuilder.*|java.awt.*")
        .check(PRODUCT);
  }

  @Test
  void onlyTheHostNamesASystemsOwnFilesAndPrograms() throws IOException {
    Pattern named =
        Pattern.compile("\"(os\\.name|user\\.home|/proc|/dev/tty|/bin/|/tmp|(sh|bash)\", \"-c)");
    for (String module : List.of("../agent-core", "../agent-cli")) {
      try (Stream<Path> files = Files.walk(Path.of(module, "src/main/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          if (!file.getParent().endsWith("host")) {
            assertThat(Files.readAllLines(file)).as("%s", file).noneMatch(named.asPredicate());
          }
        }
      }
    }
  }

  @Test
  void onlyTheGuardAndTheJournalCanMakeAWriter() {
    noClasses()
        .that()
        .resideOutsideOfPackages("gitagent.git", "gitagent.guard", "gitagent.journal..")
        .should()
        .callConstructor(GitWriter.class, Repo.class)
        .check(PRODUCT);
  }

  @Test
  void frontEndsNeverRunGitThemselves() {
    noClasses()
        .that()
        .resideInAPackage("gitagent.cli..")
        .should()
        .callMethod(Repo.class, "attempt", GitCommand.class)
        .orShould()
        .callMethod(Repo.class, "text", GitCommand.class)
        .orShould()
        .dependOnClassesThat(equivalentTo(GitWriter.class))
        .check(PRODUCT);
  }

  @Test
  void frontEndsNeitherMakeNorReadALevelOfConsent() {
    noClasses()
        .that()
        .resideInAPackage("gitagent.cli..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Consent.Level.class)
        .orShould()
        .accessTargetWhere(
            target(owner(equivalentTo(Consent.class))).and(target(nameMatching("<init>|of|level"))))
        .check(PRODUCT);
  }

  /** To decide on a risk, code has to name one of its constants or compare two. */
  @Test
  void frontEndsDisplayARiskButNeverDecideOnIt() {
    noClasses()
        .that()
        .resideInAPackage("gitagent.cli..")
        .and()
        .resideOutsideOfPackage("gitagent.cli.render..")
        .and()
        .haveNameNotMatching(".*[.](ToolDescription|StateChangePrinter)")
        .should()
        .accessTargetWhere(
            target(owner(belongToAnyOf(Risk.class, StateChange.Level.class)))
                .and(not(target(name("id")))))
        .check(PRODUCT);
  }

  @Test
  void theLoopDoesNotKnowWhichInterpreterItUses() {
    noClasses()
        .that()
        .resideInAPackage("gitagent.loop..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("gitagent.interpret.*..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheAgentsStateUsesJGit() {
    noClasses()
        .that()
        .resideOutsideOfPackage("gitagent.knowledge..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.eclipse.jgit..")
        .check(PRODUCT);
  }
}
