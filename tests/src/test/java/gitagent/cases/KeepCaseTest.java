package gitagent.cases;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.host.Exit;
import gitagent.llm.ToolCall;
import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import gitagent.testing.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeepCaseTest {
  @TempDir Path temp;

  private static String picture(Sandbox box) {
    return box.sh(
        """
        git symbolic-ref HEAD; git for-each-ref; git stash list; git ls-files --stage -v
        git status --porcelain -uall; git config --get-regexp '^(branch|remote)' | sort
        find . -name .git -prune -o -type f -exec cksum {} + | sort
        """);
  }

  @Test
  @Tag("slow")
  void aCaseHoldsTheRepositoryAsItWasWhateverHappenedSince() {
    Cases cases = new Cases(Sandbox.fixture(temp));
    Sandbox box = cases.box();
    box.write("drafts/one.txt", "1\n").write("soon.txt", "s\n").git("add", "-N", "soon.txt");
    String before = picture(box);
    cases.ok("--yes", "commit README.md as \"Explain the login\" and push");
    box.sh(
        """
        echo later >> src/app.py; echo later >> config.ini; echo new > new.txt; echo 2 > drafts/two.txt
        git branch since; git stash drop -q; git commit -qam Later; git push -q
        """);

    assertThat(cases.ok("keep that as a test"))
        .contains("as the case commit-readme-md-as-explain-the");

    box.sh("rm -rf .git/objects/* .git/git-agent/undo-v1 ../origin.git");
    Sandbox stored = cases.stored("commit-readme-md-as-explain-the");
    assertThat(picture(stored)).isEqualTo(before);
    stored.git("fsck", "--full");
  }

  @ParameterizedTest
  @Tag("slow")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          : | commit everything and push
          : | stash everything
          : | discard my changes to src/app.py
          : | git clean -f
          : | git branch -D old-experiment
          : | add notes.txt to .gitignore
          : | squash the last 2 commits
          : | git push origin :fix/typo
          : | git config user.email bob@example.com
          : | show status
          git reset -q --hard | git merge --no-commit --no-ff old-experiment
          git tag -am Two v2 | git push origin v2
          : | create a branch called topic and commit everything
          : | git add notes.txt
          git reset -q --hard | sync
          git config core.autocrlf true; ln -s README.md link; chmod +x notes.txt | commit everything
          git reset -q --hard; git sparse-checkout set --cone src | commit everything
          git tag v2 | git push origin v2
          git reset -q --hard | stash pop
          git reset -q --hard; git switch -q main | pull
          git reset -q --hard; git switch -q main; git -C ../origin.git tag v3 main | pull
          git switch -q -f main; git commit -q --allow-empty -m Mine | git pull --rebase && git push
          git push -qu origin HEAD; git commit -q --amend -m Renamed | force push
          git switch -q -f --detach | create a branch called rescue
          git checkout -q -f v1.0.0; echo x > legacy.py; git commit -qam X; ! git merge main | abort the merge
          git checkout -q -f v1.0.0; echo x > legacy.py; git commit -qam X; ! git rebase main; git add legacy.py | continue
          """)
  void aRequestThatWasJustKeptPasses(String setUp, String request) {
    Cases cases = new Cases(Sandbox.fixture(temp));
    cases.box().sh(setUp);
    cases.ok("--force-destructive", request);
    cases
        .box()
        .sh(
            "for f in notes.txt README.md config.ini src/app.py new.txt; do echo later >> $f; done");
    cases.box().sh("git reflog expire --expire=now HEAD; git gc -q --prune=now");
    cases.ok("state", "keep");
    cases.passes();
  }

  @Test
  @Tag("slow")
  void itWorksInAFolderOfALinkedWorktreeWithCheckpointsAndBeforeTheFirstCommit() {
    Sandbox main = Sandbox.fixture(temp.resolve("linked"));
    main.git("worktree", "add", "-q", "../other", "main");
    Cases linked = new Cases(main.at("../other/src").write("app.py", "x\n"));
    linked.ok("checkpoint");
    linked.keep("git add app.py", "inside");
    linked.passes();
    assertThat(linked.stored("inside").git("worktree", "list").lines()).hasSize(1);

    Cases unborn =
        new Cases(Sandbox.empty(temp.resolve("new"), "--object-format=sha256").write("a", "a\n"));
    unborn.keep("commit everything", "first");
    unborn.passes();
  }

  @Test
  void onlyAnAcceptedResultCanBeKept() {
    Cases cases = Cases.small(temp);
    assertThat(cases.exits(1, "keep that as a test")).contains("no request to keep");
    cases.exits(3, "git branch declined");
    assertThat(cases.exits(1, "keep that as a test")).contains("not approved");
    cases.ok("--dry-run", "git branch dry");
    assertThat(cases.exits(1, "keep that as a test")).contains("a dry run");
    assertThat(cases.json("state", "cases").path("cases")).isEmpty();
  }

  @Test
  @Tag("slow")
  void whatACaseCannotRepeatIsRefused() {
    Cases cases = Cases.small(temp);
    cases.exits(1, "--yes", "git switch nowhere");
    assertThat(cases.exits(1, "state", "keep")).contains("did not succeed");
    cases.ok("--yes", "git branch one");
    cases.ok("undo", "--force-destructive");
    assertThat(cases.exits(1, "state", "keep")).contains("was undone");
    cases.ok("--yes", "git branch two");
    cases.ok("--force-destructive", "undo that");
    assertThat(cases.exits(1, "state", "keep")).contains("no journal");
    Shell.run(cases.box(), "put my readme on a branch of its own named docs\nn\n1\ny\n");
    assertThat(cases.exits(1, "state", "keep")).contains("by number");
    cases.ok("remember that we use tabs");
    assertThat(cases.exits(1, "state", "keep")).contains("what the agent knows");
    cases.ok("--yes", "git worktree add ../beside");
    assertThat(cases.exits(1, "state", "keep")).contains("went beyond");
    assertThat(cases.exits(4, "--yes", "switch to main and keep that as a test"))
        .contains("seen its result");

    cases.ok("--yes", "git branch three");
    cases.box().sh("dd if=/dev/null of=a.txt bs=1 seek=300000000");
    assertThat(cases.exits(1, "state", "keep")).contains("too large");
    assertThat(cases.json("state", "cases").path("cases")).isEmpty();
  }

  @Test
  @Tag("slow")
  void thePlainWordsNeedNoModelAndCasesAreListedAndRemoved() {
    Cases cases = Cases.small(temp);
    try (ModelServer model = new ModelServer().serving(cases.box())) {
      cases.box().variables.put("GIT_AGENT_SHORTCUTS", "false");
      model.says("It is a small project.");
      cases.ok("what is this all about?");
      assertThat(cases.ok("--dry-run", "keep that as a test")).contains("Dry run");
      assertThat(cases.ok("Keep that as a test, please."))
          .contains("what-is-this-all-about", "changed nothing");
      cases.ok("save this as a test case called second");
      cases.ok("turn that into a case");
      assertThat(cases.ok("把刚才那个保存为测试用例，名为 第四")).contains("用例 第四");
      assertThat(cases.exits(1, "state", "keep", "Second")).contains("already");
      assertThat(cases.exits(2, "state", "keep", "../up")).contains("A case's name");
      assertThat(model.requests).hasSize(1);
    }
    cases.ok("state", "cases", "remove", "第四", "--dry-run");
    cases.ok("state", "cases", "remove", "second");
    assertThat(cases.exits(1, "state", "cases", "remove", "..")).contains("No case is called");
    assertThat(cases.json("state", "cases").findValuesAsText("name"))
        .containsExactlyInAnyOrder("what-is-this-all-about", "what-is-this-all-about-2", "第四");
    assertThat(cases.exits(2, "tool", "keep_case", "{}")).contains("unknown_tool");
  }

  @Test
  @Tag("slow")
  void aFollowUpIsRunWithItsEarlierTurnsButNotWithAMemoryFromThem() {
    Cases cases = Cases.small(temp);
    try (ModelServer model =
        cases.model(
            prompt ->
                List.of(
                    ToolCall.of(
                        "create_tag", "name", prompt.contains("topic") ? "known" : "unknown")))) {
      Exit<String> repl =
          Shell.run(
              cases.box(),
              "git branch topic\nremember that we use tabs\nmark the place of the one before\nkeep that as a test\n",
              "--yes");
      assertThat(repl.out()).contains("as the case mark-the-place");
      cases.ok("state", "rollback", "--yes");
      cases.passes();
      assertThat(model.last().text()).doesNotContain("we use tabs");
    }
  }
}
