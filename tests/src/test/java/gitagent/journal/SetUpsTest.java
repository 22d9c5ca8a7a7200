package gitagent.journal;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.error.ErrorCode;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same guarantee in repositories that are not plain. */
@Tag("slow")
class SetUpsTest {
  @TempDir Path dir;

  private Rig fixture(String setUp) {
    Sandbox box = Sandbox.fixture(dir);
    box.sh(setUp);
    return new Rig(box);
  }

  @Test
  void aLinkedWorktreeHasItsOwnUndo() {
    Rig main =
        fixture("git worktree add -q ../linked old-experiment; echo mine >> ../linked/README.md");
    Rig linked = new Rig(main.box.at("../linked"));
    String untouched = main.box.state();
    linked.undoes("git reset -q --hard main");
    assertThat(main.box.state()).isEqualTo(untouched);

    String id = linked.change("git tag there");
    main.driver.fails(ErrorCode.NOTHING_TO_UNDO, "undo");
    assertThat(main.driver.fails(ErrorCode.NOT_ALLOWED, "undo", "id", id).hint()).contains("-C");
  }

  @Test
  void aBranchThatAnotherWorktreeHasCheckedOutStays() {
    Rig rig = fixture("");
    rig.change("git worktree add -q -b side ../side");
    assertThat(rig.driver.call("undo").warnings()).anyMatch(w -> w.contains("branch side stays"));
    assertThat(rig.box.at("../side").status()).isEmpty();
  }

  @Test
  void aSparseCheckoutStaysSparse() {
    Rig rig =
        fixture(
            "git stash -q -u; git sparse-checkout set --sparse-index tests; echo more >> tests/test_login.py");
    rig.undoes("git reset -q --hard old-experiment");
    rig.roundTrip("git sparse-checkout add src");
    assertThat(rig.box.exists("src/app.py")).isTrue();
  }

  @Test
  void aBloblessCloneNeedsNoRemoteToUndo() {
    Sandbox clone =
        fixture(
                """
                git -C ../origin.git config uploadpack.allowFilter true
                git clone -q --filter=blob:none "file://$PWD/../origin.git" ../thin
                cd ../thin; echo new > new.txt; git add .; git commit -qm local; echo edit >> README.md
                """)
            .box
            .at("../thin");
    Rig rig = new Rig(clone);
    String before = clone.state();
    rig.change("git reset -q --hard HEAD~2; mv ../origin.git ../away.git");
    Rig.prune(clone);
    rig.driver.ok("undo");
    assertThat(clone.state()).isEqualTo(before);
  }

  @Test
  void sha256AndASplitIndexWork() {
    Sandbox box = Sandbox.empty(dir, "--object-format=sha256");
    box.sh("git config core.splitIndex true; git config splitIndex.sharedIndexExpire now");
    box.commit("a", "1", "one").commit("b", "2", "two").sh("echo 3 > a; git add a; echo 4 > a");
    new Rig(box).undoes("git reset -q --hard HEAD~1");
  }

  @Test
  void withNoCommitYetUndoLeavesTheBranchUnborn() {
    Sandbox box = Sandbox.empty(dir).write("a", "1").write("d/b", "2");
    Rig rig = new Rig(box);
    rig.undoes("git add -A");
    rig.roundTrip("git switch -qc first; git add a; git commit -qm one");
  }

  @Test
  void filtersAndLineEndingsDoNotChangeAByte() {
    Rig rig =
        fixture(
            """
            git config filter.up.clean 'tr a-z A-Z'; git config filter.up.smudge 'tr A-Z a-z'
            printf '*.up filter=up\\n*.txt text=auto\\n' > .gitattributes
            printf 'MiXed' > a.up; printf 'one\\r\\ntwo\\n' > clean.txt; printf 'x\\r\\n' > edited.txt
            git add .; git commit -qm filters; printf 'y\\r\\n' >> edited.txt
            """);
    rig.undoes("git reset -q --hard main");
  }

  @Test
  void largeFileStorageKeepsContentAndNotPointers() {
    Sandbox box = Sandbox.empty(dir);
    org.junit.jupiter.api.Assumptions.assumeTrue(
        box.attempt("", List.of("git", "lfs", "version")).ok());
    box.sh("git lfs install --local --skip-repo; git lfs track '*.bin'");
    box.commit(".gitattributes", box.read(".gitattributes"), "track").commit("a.bin", "big", "add");
    String before = box.state();
    Rig rig = new Rig(box);
    rig.change("git reset -q --hard HEAD~1; rm -r .git/lfs/objects");
    rig.driver.ok("undo");
    assertThat(box.state()).isEqualTo(before);
  }

  @Test
  void linksModesAndEmptyDirectoriesComeBack() {
    Rig rig =
        fixture(
            """
            ln -s src/ dirlink; ln -s nowhere dangling; mkdir -p empty/deeper; chmod 700 empty
            echo key > private; chmod 600 private; chmod +x src/app.py; chmod 640 src/login.py
            rm config.ini; ln -s README.md config.ini
            """);
    rig.undoes("git reset -q --hard main; git clean -qfd");
    assertThat(rig.box.sh("readlink dirlink; find empty -prune -perm 700"))
        .isEqualTo("src/\nempty");
  }

  @Test
  void aFileAndADirectoryCanSwapPlaces() {
    Rig rig =
        fixture(
            """
            git stash -q -u; git switch -qc flat; git rm -qr tests config.ini
            echo file > tests; mkdir config.ini; echo in > config.ini/x; git add .; git commit -qm swap
            git switch -q -; mkdir tests/__pycache__; echo ignored > tests/__pycache__/c
            """);
    rig.roundTrip("git switch -q flat");
  }

  @Test
  void indexFlagsAndTheEditsThatTheyHideComeBack() {
    Rig rig =
        fixture(
            """
            git add -N notes.txt; echo x > gone; git add -N gone; rm gone
            git update-index --assume-unchanged config.ini; echo hidden >> config.ini
            git update-index --skip-worktree src/utils.py; echo hidden >> src/utils.py
            """);
    rig.undoes("rm .git/index; git reset -q --hard; rm notes.txt");
  }

  @Test
  void aMergeUnderWayComesBackWithItsConflicts() {
    Rig rig =
        fixture(
            """
            git commit -qam ours; git switch -qc theirs main; echo theirs >> README.md
            git commit -qam theirs; git switch -q -
            """);
    rig.undoes("! git merge theirs");
    rig.box.sh("! git merge theirs; git branch -qD theirs; echo by hand >> README.md");
    String stopped = Rig.state(rig.box);
    rig.change("git merge --abort");
    Rig.prune(rig.box);
    rig.driver.ok("undo");
    assertThat(Rig.state(rig.box)).isEqualTo(stopped);
    rig.box.sh("git commit -qam merged; git fsck --no-dangling; git rev-parse HEAD^2");
  }

  @Test
  void aRebaseUnderWayComesBackAndCanGoOn() {
    Rig rig =
        fixture(
            """
            git stash -q -u; git switch -q main; echo other > src/login.py; git add .
            git commit -qm clash; git switch -q -; ! git rebase main
            echo resolved > src/login.py; git add src/login.py
            """);
    rig.undoes("git rebase --abort");
    rig.undoes("GIT_EDITOR=true git rebase --continue || true");
    rig.box.git("rebase", "--abort");
    assertThat(rig.box.branch()).isEqualTo("feature/login");
  }

  @Test
  void aSubmodulesPointerComesBackAndAResetStaysOutOfIt() {
    Rig rig =
        fixture(
            """
            git -c protocol.file.allow=always submodule -q add "$PWD/../origin.git" sub
            git commit -qm sub; git -C sub checkout -q HEAD~1; git add sub; echo edit >> sub/README.md
            """);
    rig.undoes("git reset -q --hard");
    rig.box.git("config", "submodule.recurse", "true");
    Driver.script(rig.box).ok("force_reset", "hash", "HEAD");
    assertThat(rig.box.read("sub/README.md")).endsWith("edit\n");
  }

  @Test
  void namesThatAreNotUtf8ComeBack() {
    Sandbox box = Sandbox.fixture(dir);
    String make =
        "n=$(printf 'caf\\351+%%41'); mkdir $n; echo 1 > $n/$n; git add $n; echo 2 > $n/$n; echo 3 > $n.new";
    org.junit.jupiter.api.Assumptions.assumeTrue(box.attempt("", List.of("sh", "-ec", make)).ok());
    new Rig(box).undoes("git reset -q --hard; git clean -qfd");
    assertThat(box.sh("n=$(printf 'caf\\351+%%41'); cat $n/$n $n.new; git show :$n/$n"))
        .isEqualTo("2\n3\n1");
  }

  @Test
  void whatAHookRewritesComesBackThoughNoStepDeclaredIt() {
    Rig rig = fixture("");
    rig.box.hook(
        "pre-commit", "echo formatted >> config.ini; echo made > made.txt; git add made.txt");
    rig.roundTrip("git commit -qm hooked");
  }

  @Test
  void whatAHookRewritesComesBackThoughTheIndexIsUnchanged() {
    Rig rig = fixture("git add -A; git commit -qm all");
    rig.box.hook("pre-commit", "echo formatted >> config.ini");
    rig.roundTrip("git commit -q --allow-empty -m hooked");
  }

  @Test
  void remotesRenamesAndConfigComeBack() {
    Rig rig = fixture("git config --add my.list a; git config --add my.list 'b c'");
    rig.undoes("git branch -m main main/old; git config --unset-all my.list; git config x.y z");
    String tracking = rig.box.git("for-each-ref", "refs/remotes");
    rig.undoes("git remote rename origin other");
    assertThat(rig.box.git("for-each-ref", "refs/remotes")).isEqualTo(tracking);
  }

  @Test
  void ignoredFilesThatAChangeBringsToLightAreNotTakenForItsOwn() {
    Rig rig = fixture("echo secret.cfg >> .gitignore; echo mine > secret.cfg");
    rig.undoes("git restore .gitignore");
  }

  @Test
  void manyUneditedFilesAreNotReadYetComeBack() {
    Rig rig =
        fixture("mkdir many; (cd many; seq 2100 | xargs touch); git add many; git commit -qm many");
    String before = rig.box.state();
    rig.change("git rm -qr many");
    rig.driver.ok("undo");
    assertThat(rig.box.state()).isEqualTo(before);
  }
}
