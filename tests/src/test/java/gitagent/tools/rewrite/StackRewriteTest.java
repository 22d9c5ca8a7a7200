package gitagent.tools.rewrite;

import static gitagent.tools.stack.StackedRepository.stack;
import static gitagent.tools.stack.StackedRepository.subjects;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.guard.Consent;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import gitagent.tools.stack.StackedRepository;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StackRewriteTest {
  @TempDir Path directory;
  private Sandbox box;
  private Driver driver;

  @BeforeEach
  void threeBranches() {
    box = StackedRepository.in(directory);
    driver = Driver.script(box).level(Consent.Level.WRITES);
  }

  @Test
  void everyRewriteMovesTheBranchesAboveAndBelowAlong() {
    box.sh("git switch -q b; git branch backup; echo more >>b.txt");
    String backup = box.git("rev-parse", "backup");
    assertThat(driver.call("amend_commit", "paths", List.of("b.txt")).warnings())
        .singleElement()
        .asString()
        .contains("backup");
    driver.ok("reword_commit", "ref", "a", "message", "Write a3");
    driver.ok("squash_commits", "branch", true, "message", "Write b3");
    assertThat(stack(box)).containsExactly("a1 a3", "b3", "c1 c2");

    driver.ok("squash_commits", "ref", "a", "message", "Write a4");
    box.sh("git switch -q main; git commit -q --allow-empty -m Later; git switch -q b");
    driver.ok("rebase_branch", "onto", "main");
    assertThat(stack(box)).containsExactly("a4", "b3", "c1 c2");
    assertThat(box.git("rev-parse", "backup")).isEqualTo(backup);
  }

  @Test
  void aBranchAboveThatWouldConflictOrIsCheckedOutIsLeftAndNamed() {
    box.sh(
        """
        echo theirs >>a.txt; git commit -qam 'Write c3'; git switch -qc d; git commit -q --allow-empty -m d1
        git switch -qc side b; echo 1 >side; git add .; git commit -qm s1
        git switch -qc busy a; git commit -q --allow-empty -m busy; git switch -q a
        git worktree add -q ../linked busy; echo mine >>a.txt
        """);
    String left = box.git("rev-parse", "busy", "c", "d");
    Result result = driver.call("amend_commit", "paths", List.of("a.txt"));

    assertThat(result.warnings()).singleElement().asString().contains("busy, c, d");
    assertThat(box.git("rev-parse", "busy", "c", "d")).isEqualTo(left);
    assertThat(subjects(box, "a..side")).isEqualTo("b1 b2 s1");
    assertThat(box.status()).isEmpty();
  }

  @Test
  void commitsMoveWithinTheBranchDownTheStackAndToAnotherBranch() {
    box.sh(
        "for n in x y z; do echo $n >$n; git add .; git commit -qm $n; done; git branch other main; echo edit >>shared");
    driver.ok("move_commits", "refs", List.of("HEAD"), "before", "HEAD~2");
    driver.ok("move_commits", "refs", List.of("HEAD~1"), "to", "a");
    assertThat(stack(box)).containsExactly("a1 a2 x", "b1 b2", "c1 c2 z y");

    driver.ok("move_commits", "refs", List.of("HEAD~1"), "to", "other");
    String tip = box.git("rev-parse", "HEAD");
    driver.ok("move_commits", "refs", List.of("HEAD~2..HEAD"), "to", "fresh");
    assertThat(
            List.of(
                subjects(box, "main..other"), subjects(box, "b..c"), box.git("rev-parse", "fresh")))
        .containsExactly("z", "c1", tip);
    assertThat(box.status()).containsExactly(" M shared");
  }

  @Test
  void aCommitMovesUpTheStackAndABranchThatMergedItsBaseIsSquashedOntoThat() {
    box.sh(
        "git switch -q a; for n in x y; do echo $n >$n; git add .; git commit -qm $n; done; git rebase -q --update-refs a c; git switch -q a");
    driver.ok("move_commits", "refs", List.of("HEAD~1"), "to", "b");
    assertThat(stack(box)).containsExactly("a1 a2 y", "x b1 b2", "c1 c2");

    box.sh(
        "git switch -q main; echo 21 >>shared; git commit -qam Later; git switch -q a; git merge -q --no-edit main");
    String tree = box.git("rev-parse", "a^{tree}");
    driver.ok("squash_commits", "branch", true, "message", "Write all of a");
    assertThat(box.git("rev-parse", "a^{tree}", "a^@").lines())
        .containsExactly(tree, box.git("rev-parse", "main"));
  }

  @Test
  void aMoveThatConflictsCanBeAbortedWhole() {
    box.sh("git branch other main; git branch -qD a b; echo edit >>shared");
    String before = box.state();
    driver.fails(ErrorCode.CONFLICTS, "move_commits", "refs", List.of("HEAD"), "to", "other");
    assertThat(driver.lastPreview().losses()).isEmpty();
    driver.ok("abort_operation");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aCommitIsSplitByFileOrByHunk() {
    box.sh(
        "git switch -q a; sed -i.old 's/^2$/two/; s/^19$/nineteen/' shared; rm *.old; echo 1 >new; git add .; git commit -qm 'Mix three things'");
    String hunk =
        driver
            .ok("show_commit", "ref", "HEAD", "paths", List.of("shared"))
            .at("/hunks/1/id")
            .asText();
    driver.fails(
        ErrorCode.NOT_FOUND, "split_commit", "ref", "HEAD", "groups", List.of(List.of("nosuch")));
    driver.fails(ErrorCode.INVALID_ARGUMENTS, "split_commit", "ref", "HEAD~1");
    driver.ok(
        "split_commit",
        "ref",
        "HEAD",
        "groups",
        List.of(Map.of("hunks", List.of(hunk), "message", "Spell nineteen"), List.of("new")));

    assertThat(subjects(box, "HEAD~3..")).startsWith("Spell nineteen").endsWith("Mix three things");
    assertThat(box.git("show", "HEAD~2:shared")).contains("nineteen").doesNotContain("two");
    assertThat(box.git("show", "--format=", "--name-only", "HEAD~1")).isEqualTo("new");
  }

  @Test
  void rewritesKeepAuthorsDatesTrailersNotesAndSignaturesAndRunTheHooks() {
    box.write(
        "../sign",
        "#!/bin/sh\ncat >/dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2; printf -- '-----BEGIN PGP SIGNATURE-----\\n-----END PGP SIGNATURE-----\\n'\n");
    box.sh(
        """
        chmod +x ../sign; git config gpg.program ../sign; git config user.signingKey k; git config notes.rewriteRef refs/notes/commits
        echo 1 >x; echo 1 >y; git add .
        git commit -qS --author 'Bob <bob@example.com>' --date 2020-02-02T02:02:02+0300 -m 'Add two files' -m 'Change-Id: I1
        Signed-off-by: Bob <bob@example.com>'
        git notes add -m reviewed; git commit -qS --allow-empty -m 'Go on'; echo 2 >>x
        """);
    String old = box.git("rev-parse", "HEAD~1");
    box.hook("post-rewrite", "cat >>../rewritten")
        .hook("pre-commit", "git diff --cached --name-only >>../checked");
    driver.ok("amend_commit", "ref", "HEAD~1", "paths", List.of("x"));
    assertThat(box.read("../rewritten")).startsWith(old + " " + box.git("rev-parse", "HEAD~1"));
    assertThat(box.read("../checked")).isEqualTo("x\n");

    driver.ok("split_commit", "ref", "HEAD~1");
    driver.ok("reword_commit", "ref", "HEAD~2", "message", "Add the first file");
    assertThat(
            box.git(
                    "log",
                    "-2",
                    "--format=%an %aI %(trailers:key=Signed-off-by,valueonly,separator=)",
                    "HEAD~1")
                .lines())
        .containsOnly("Bob 2020-02-02T02:02:02+03:00 Bob <bob@example.com>");
    assertThat(box.git("log", "-3", "--format=%B%N"))
        .containsOnlyOnce("Change-Id: I1")
        .containsOnlyOnce("reviewed");
    assertThat(box.git("log", "-3", "--format=raw").split("\ngpgsig ", -1)).hasSize(4);
  }
}
