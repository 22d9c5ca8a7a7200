package gitagent.tools.worktree;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.diff.ChosenWork;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.RepoPath;
import gitagent.patch.LineCount;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways that large repositories and long lists take must end where git's own do. */
class ManyFilesTest {
  /** Over a hundred plain edits, and one of every other kind of change. */
  private static final String WORK =
      """
      mkdir many gone folder linked
      for i in $(seq 110); do echo "file $i" > many/$i; done
      odd=$(printf 'caf\\351')
      for f in gone/a gone/b folder/a linked/a file mode link both back kept hidden '[ab]*' $odd; do
        echo "old $f" > "$f"
      done
      echo 'crlf.txt text eol=crlf' > .gitattributes; printf 'a\\r\\n' > crlf.txt
      git add -A; git commit -qm Start
      for i in $(seq 110); do echo "edit $i" >> many/$i; done
      git add many/1*
      git rm -q gone/a; rm gone/b; git rm -q --cached kept
      rm -r folder; echo now a file > folder
      rm file; mkdir file; echo inner > file/inner
      rm -r linked; ln -s many linked
      chmod +x mode; rm link; ln -s nowhere link
      echo staged >> both; echo staged >> back; echo staged >> hidden
      mkdir added; echo 1 > added/a; echo 2 > added/b; echo 3 > added/c
      git add both back hidden added; git update-index --assume-unchanged hidden
      echo more >> both; git show HEAD:back > back; echo more >> added/b; rm added/c
      echo intended > intended; git add -N intended
      printf 'b\\r\\n' >> crlf.txt; echo new >> '[ab]*'; printf '\\0' >> $odd
      mkdir new; for i in $(seq 110); do echo "new $i" > new/$i; done
      """;

  private static final String DATES =
      "export GIT_AUTHOR_DATE='1700000000 +0000' GIT_COMMITTER_DATE='1700000000 +0000'\n";

  /** Without the refresh, "." would also rewrite a file that was only touched. */
  private static final String DISCARD =
      "git update-index -q --refresh || true; git restore --source=HEAD --staged --worktree .";

  @TempDir Path directory;

  private Sandbox working(String name, String then) {
    Sandbox box = Sandbox.empty(directory.resolve(name));
    box.sh(DATES + WORK + then);
    return box;
  }

  /** Runs the action on one repository, and plain git on its twin. */
  private void assertSameAsGit(String setUp, String plainGit, Function<Sandbox, FileCommand> make) {
    Sandbox ours = working("ours", setUp);
    Sandbox theirs = working("theirs", setUp);
    for (Sandbox box : List.of(ours, theirs)) {
      box.hook("post-checkout", "{ echo \"$@\"; git status --short; } >> ../hook.log");
      box.write("../hook.log", "");
    }
    String before = ours.state();
    FileCommand action = make.apply(ours);
    assertThat(action.files()).hasSizeGreaterThan(GitCommand.MOST_PATHS);

    action.apply(new GitWriter(ours.repo()));
    theirs.sh(plainGit);

    assertThat(ours.state()).isEqualTo(theirs.state()).isNotEqualTo(before);
    assertThat(ours.read("../hook.log")).isEqualTo(theirs.read("../hook.log"));
  }

  private static List<RepoPath> edited(Sandbox box) {
    return box.repo().status().edited();
  }

  @Test
  void aLongDiscardEndsAsGitsDoesAndRunsItsHookOnce() {
    assertSameAsGit("", DISCARD, box -> FileCommand.discard("HEAD", edited(box)));
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "git add -A",
        "git rm -rqf many",
        "echo '* text eol=crlf' > .gitattributes",
        "git config core.autocrlf true",
        "git config core.ignorecase true; git config core.fileMode false",
        "git update-index --split-index"
      })
  void soItDoesInOtherStates(String setUp) {
    assertSameAsGit(setUp, DISCARD, box -> FileCommand.discard("HEAD", edited(box)));
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"git add -u", "git add -A", "git add -A; git checkout -q --orphan first"})
  void aLongUnstagingEndsAsGitsDoes(String setUp) {
    GitCommand reset = GitCommand.of("reset", "--quiet");
    assertSameAsGit(
        setUp,
        "git reset -q -- .",
        box -> new FileCommand(reset, FileCommand.Job.UNSTAGE, edited(box)));
  }

  @Tag("slow")
  @Test
  void aLongStagingOfEditsEndsAsGitsDoes() {
    GitCommand add = GitCommand.of("add", "--update");
    assertSameAsGit(
        "git reset -q many",
        "git add -u",
        box -> new FileCommand(add, FileCommand.Job.STAGE, box.repo().status().unstaged()));
  }

  @Tag("slow")
  @Test
  void aLongStagingOfNewFilesEndsAsGitsDoes() {
    assertSameAsGit(
        "git add -u",
        "git add .",
        box ->
            new FileCommand(
                GitCommand.of("add"),
                FileCommand.Job.STAGE,
                ChosenWork.of(box.repo(), null).untracked()));
  }

  @Tag("slow")
  @Test
  void aLongDiscardNamesEveryLossAndUndoBringsAllBack() {
    Sandbox box = working("one", "git add many; for f in many/*; do echo again >> $f; done");
    String before = box.state();
    Driver driver = Driver.script(box);

    driver.ok("discard_changes", "path", "many");
    assertThat(driver.lastPreview().steps().get(0).losses()).hasSize(110);
    assertThat(box.git("status", "--short", "many")).isEmpty();
    driver.ok("undo");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void aStagedFolderInAFilesPlaceCanBeDiscarded() {
    Sandbox box = Sandbox.empty(directory).commit("a", "file\n", "Add a");
    box.sh("rm a; mkdir a; echo inner > a/b; git add -A");
    Driver.script(box).ok("discard_changes", "path", ".");
    assertThat(box.read("a")).isEqualTo("file\n");
  }

  @Tag("slow")
  @Test
  void aLongStashComesBackAsItWas() {
    Sandbox box = working("one", "");
    String before = box.sh("git status --short many new; cat many/* new/*");
    Driver driver = Driver.script(box);

    driver.ok("stash_push", "paths", List.of("many", "new"));
    assertThat(box.git("status", "--short", "many", "new")).isEmpty();
    driver.ok("stash_pop");
    assertThat(box.sh("git status --short many new; cat many/* new/*")).isEqualTo(before);
  }

  @Tag("slow")
  @Test
  void anAmendTakesManyNewFilesAndNothingElse() {
    Sandbox box = working("one", "");
    List<RepoPath> staged = box.repo().status().staged();

    Driver.script(box).ok("amend_commit", "paths", List.of("new"));
    assertThat(box.git("ls-tree", "HEAD:new").lines()).hasSize(110);
    assertThat(box.repo().status().staged()).isEqualTo(staged);
  }

  @Test
  void theLinesOfALargeRepositoryAreCountedAsOneDiffWould() {
    assertSameCounts(working("one", ""));
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "git add -A",
        "git checkout -q --orphan first",
        "git config core.splitIndex true",
        "git add -A; git commit -qm Ours; git switch -qc other HEAD~; echo 1 > both; echo 2 > kept;"
            + " echo 3 > gone/a; git commit -qam Theirs; git switch -q main; ! git merge other"
      })
  void soTheyAreInOtherStates(String setUp) {
    assertSameCounts(working("one", setUp));
  }

  private static void assertSameCounts(Sandbox box) {
    String gitDir = box.sh("ls .git");
    assertThat(changing(ChangedLines.ofChangedFilesAlone(box.repo())))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(changing(ChangedLines.inOneDiff(box.repo())));
    assertThat(box.sh("ls .git")).isEqualTo(gitDir);
  }

  private static List<LineCount> changing(List<LineCount> counts) {
    return counts.stream().filter(count -> count.added() + count.removed() > 0).toList();
  }

  @Test
  void statusListsTheFilesOfNewFoldersInOrderAmongTheOthers() {
    Sandbox box = Sandbox.empty(directory);
    box.sh("for i in $(seq 101); do mkdir d$i; touch d$i/a d$i.txt; done");
    assertThat(Driver.script(box).ok("git_status").path("untracked"))
        .extracting(JsonNode::asText)
        .containsExactlyElementsOf(box.git("ls-files", "--others").lines().toList());
  }
}
