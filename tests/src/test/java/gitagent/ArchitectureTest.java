package gitagent;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(place -> !place.contains("/test-classes/") && !place.contains("/test/"))
          .importPackages("gitagent");

  @Test
  void packagesFormNoCycles() {
    slices().matching("gitagent.(*)..").should().beFreeOfCycles().check(PRODUCT);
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
        .dependOnClassesThat(JavaClass.Predicates.equivalentTo(GitWriter.class))
        .check(PRODUCT);
  }

  @Test
  void onlyTheAgentsStateUsesJGit() {
    noClasses()
        .that()
        .resideOutsideOfPackage("gitagent.state..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.eclipse.jgit..")
        .check(PRODUCT);
  }
}
