package gitagent.interpret.phrasebook;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Request;
import gitagent.interpret.Interpretation;
import gitagent.llm.ToolCall;
import gitagent.testing.Sandbox;
import gitagent.tools.Toolbox;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PhrasebookTest {
  private static final Phrasebook BOOK = new Phrasebook();
  private static Context context;

  @BeforeAll
  static void openTheFixture(@TempDir Path temp) {
    context =
        new Context(
            Sandbox.fixture(temp).repo(),
            new Caller("user", Caller.Kind.PERSON, null),
            new Request("1", "", "", false, false),
            null,
            Toolbox.registry(),
            List.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
          which branch am I on? => current_branch{}
          Show Status. => git_status{}
          git status => git_status{}
          show the diff => get_working_diff{}
          list branches => list_branches{}
          pull => pull{}
          can you push? => push{}
          stash => stash_push{}
          pop the stash => stash_pop{}
          create a branch called Fix/UI-2 => create_branch{name:Fix/UI-2}
          make a branch x off main but stay here => create_branch{name:x,start:main,switch:false}
          switch to main. => switch_branch{name:main}
          swicth to fix/typo please => switch_branch{name:fix/typo}
          merge old-experiment => merge_branch{target:old-experiment}
          merge this branch into main => switch_branch{name:main} merge_branch{target:feature/login}
          show the last 5 commits => show_commit_log{count:5}
          commit my changes => commit_changes{}
          commit everything as "<current>" => commit_changes{all:true,message:<current>}
          stash as "<changed>" => stash_push{message:<changed>}
          tag v2.0.0 and push it => create_tag{name:v2.0.0} push{tag:v2.0.0}
          make a branch x but stay here, then push it => create_branch{name:x,switch:false} push{branch:x}
          cancel the merge and go back => abort_operation{}
          cancel the merge and go back to main => abort_operation{} switch_branch{name:main}
          commit, but don't push => commit_changes{}
          commit as "fix: pull and push, then rest" and push => commit_changes{message:fix: pull and push, then rest} push{}
          commit with message docs: it's here, then push => commit_changes{message:docs: it's here} push{}
          commit everything except README.md => commit_changes{paths:[src/app.py,notes.txt]}
          stage app.py and notes.txt and commit => stage_files{paths:[src/app.py,notes.txt]} commit_changes{}
          undo my last commit => rollback_to_commit{hash:HEAD~1}
          undo the rebase => undo{what:rebase}
          I ran reset --hard by accident, get my work back => undo{what:loss}
          我不小心执行了 git reset --hard，把改动找回来 => undo{what:loss}
          save a checkpoint called tidy => checkpoint{name:tidy}
          rewind to 20 minutes ago => rewind{to:20.minutes.ago}
          hard reset to HEAD~2 => force_reset{hash:HEAD~2}
          discard my changes to src/app.py => discard_changes{path:src/app.py}
          squash the last three commits => squash_commits{count:3}
          git branch -d fix/typo => delete_branch{name:fix/typo}
          create a branch called x, then switch to it => create_branch{name:x}
          stash, switch to main, come back => stash_push{} switch_branch{name:main} switch_branch{name:feature/login} stash_pop{}
          stash, go to main, come back and restore => stash_push{} switch_branch{name:main} switch_branch{name:feature/login} stash_pop{}
          let me look at main => stash_push{} switch_branch{name:main}
          old-experiment is obsolete, delete it => delete_branch{name:old-experiment}
          switch to the typo branch => switch_branch{name:fix/typo}
          commit app.py, leave README.md alone => commit_changes{paths:[src/app.py]}
          stage lines 1 to 3, 5 and 9 of app.py => stage_files{paths:[src/app.py],lines:1-3,5,9}
          commit part of app.py as "Trim" => commit_changes{paths:[src/app.py],hunks:[pick],message:Trim}
          放弃 app.py 第4行的修改 => discard_changes{path:src/app.py,lines:4}
          git add -p => stage_files{hunks:[pick]}
          fold app.py into HEAD~2 => amend_commit{ref:HEAD~2,paths:[src/app.py]}
          I committed to the wrong branch, it should be on main => move_commits{refs:[HEAD],to:main}
          把最近两个提交移到新分支 topic => move_commits{refs:[HEAD~2..HEAD],to:topic}
          swap the last two commits => move_commits{refs:[HEAD],before:HEAD~1}
          squash HEAD~1 into its parent => squash_commits{ref:HEAD~1}
          sync with main and push the stack => sync{base:main} push{stack:true}
          merge old-experiment with a merge commit => merge_branch{target:old-experiment,mode:no-ff}
          cherry-pick main..old-experiment => cherry_pick{ref:main..old-experiment}
          what haven't I pushed? => show_commit_log{unpushed:true}
          bring back legacy.py => restore_file{path:legacy.py}
          checkout v1.0.0 => switch_branch{name:v1.0.0}
          apply the stash => stash_pop{keep:true}
          apply stash 1 => stash_pop{stash:stash@{1},keep:true}
          show stash 1 => show_commit{ref:stash@{1}}
          delete merged branches => clean_branches{only:merged}
          delete branches merged into main => clean_branches{base:main,only:merged}
          清理已合并的分支 => clean_branches{only:merged}
          delete gone branches => clean_branches{only:gone}
          delete merged and gone branches => clean_branches{}
          clean up branches => clean_branches{}
          move the last 2 commits to hotfix => move_commits{refs:[HEAD~2..HEAD],to:hotfix}
          move the last commit to a new branch mian => move_commits{refs:[HEAD],to:mian}
          I made 2 commits on the wrong branch, move them to main => move_commits{refs:[HEAD~2..HEAD],to:main}
          move HEAD to main => move_commits{refs:[HEAD],to:main}
          move HEAD~1 to a new branch t => move_commits{refs:[HEAD~1],to:t}
          restore src/app.py => restore_file{path:src/app.py}
          git checkout v1.0.0 -- src/app.py => restore_file{path:src/app.py,ref:v1.0.0}
          git checkout v1.0.0 src/app.py => restore_file{path:src/app.py,ref:v1.0.0}
          revert src/app.py to v1.0.0 => restore_file{path:src/app.py,ref:v1.0.0}
          add submodule /abs/path at vendor/lib => run_git{args:[submodule,add,/abs/path,vendor/lib]}
          git submodule add /abs/path vendor/lib => run_git{args:[submodule,add,/abs/path,vendor/lib]}
          checkout origin/main => switch_branch{name:origin/main}
          go to v1.0.0 => switch_branch{name:v1.0.0}
          bisect start HEAD v1.0.0 => bisect{good:v1.0.0,bad:HEAD}
          squash HEAD into HEAD~1 => squash_commits{ref:HEAD}
          squash all my commits => squash_commits{branch:true}
          squash feature/login => squash_commits{branch:true}
          sync main => sync{base:main}
          cherry-pick old-experiment and origin/main => cherry_pick{ref:old-experiment} cherry_pick{ref:origin/main}
          which commit deleted legacy.py => show_commit_log{path:legacy.py,count:1}
          stage the first hunk of app.py => stage_files{paths:[src/app.py],hunks:[pick]}
          回主分支 => switch_branch{name:main}
          stage the notes file => stage_files{paths:[notes.txt]}
          add *.tmp to .gitignore => ignore_paths{paths:[*.tmp]}
          当前在哪个分支 => current_branch{}
          创建一个分支叫 test => create_branch{name:test}
          新建一个叫test的分支 => create_branch{name:test}
          创建一个分支叫 新功能 => create_branch{name:新功能}
          create a branch called one => create_branch{name:one}
          切到 main => switch_branch{name:main}
          切到main分支 => switch_branch{name:main}
          提交代码 => commit_changes{}
          提交记录 => show_commit_log{}
          帮我暂存当前工作，切到 main 拉取最新，再切回来恢复 => stash_push{} switch_branch{name:main} pull{} switch_branch{name:feature/login} stash_pop{}
          """)
  void understandsEverydayRequests(String request, String calls) {
    assertThat(BOOK.interpret(request, context))
        .isInstanceOfSatisfying(
            Interpretation.Calls.class,
            read ->
                assertThat(
                        read.calls().stream()
                            .map(call -> call.name() + call.arguments().replace("\"", ""))
                            .collect(Collectors.joining(" ")))
                    .isEqualTo(calls));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "don't delete old-experiment",
        "how do I merge main",
        "what would happen if I merge main",
        "should I push",
        "push?",
        "push, but don't push",
        "push tomorrow",
        "old-experiment is ready, push it",
        "old-experiment is obsolete",
        "commit everything, leave notes.txt alone",
        "discard my changes to src, don't touch app.py",
        "stage app.py, leave README.md alone, unstage it",
        "README.md is a mess, discard my changes to app.py",
        "switch to main if the tests pass",
        "delete every branch except main",
        "commit with message fix login and push",
        "commit with message fix login, not the readme",
        "create a branch for me",
        "restore",
        "commit message is wrong",
        "commit as usual",
        "commit, ignore notes.txt",
        "提交信息写错了",
        "revert main",
        "I committed to the wrong branch",
        "move the last commit to trash",
        "remove the submodule src",
        "squash merge old-experiment, but don't commit",
        "good",
        "keep both",
        "continue",
        "abort",
        "skip",
        "take ours",
        "keep README.md",
        "sync old-experiment",
        "squash old-experiment",
        "stash and make coffee",
        "switch to -f",
        "不要提交",
        "暂存",
        "怎么切到 main",
        "要不要推送"
      })
  void plansNothingUnlessItUnderstandsAnInstructionWhole(String request) {
    assertThat(BOOK.interpret(request, context)).isNotInstanceOf(Interpretation.Calls.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          git bisect start HEAD v1.0.0 => this one is broken => {"mark":"bad"}
          git switch -q main; echo b >README.md; git commit -qam b; ! git merge @{-1} => take theirs for conflict 2 in README.md => {"path":"README.md","take":"theirs","conflict":2}
          """)
  void someWordsAreUnderstoodOnlyWhileTheyHaveSomethingToAnswer(
      String setUp, String request, String arguments, @TempDir Path temp) {
    Sandbox box = Sandbox.fixture(temp);
    box.sh("git commit -qam Edits; " + setUp);
    assertThat(((Interpretation.Calls) BOOK.interpret(request, context.at(box.repo()))).calls())
        .extracting(ToolCall::arguments)
        .containsExactly(arguments);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
  I committed to the wrong branch, move it to another => Which branch
  I committed to the wrong branch, move it to another branch => Which branch
  move HEAD to v1.0.0 => Which branch
  I committed to the wrong branch, it should be on mian => Do you mean main?
  move the last commit to master => Do you mean main?
  move the last commit to fix/tpyo => Do you mean fix/typo?
  I committed to the wrong branch, move them to main => How many
  squash HEAD into HEAD~2 => only into its parent
  find the first bad commit => still good
  """)
  void asksRatherThanGuesses(String request, String question) {
    assertThat(((Interpretation.Unclear) BOOK.interpret(request, context)).text())
        .contains(question);
  }

  @Test
  void aTildeIsTheHomeDirectory() {
    String home = context.repo().environment().get("HOME").orElseThrow();
    understandsEverydayRequests(
        "add a worktree at ~/wtx for fix/typo",
        "run_git{args:[worktree,add," + home + "/wtx,fix/typo]}");
  }
}
