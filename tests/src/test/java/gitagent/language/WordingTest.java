package gitagent.language;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.text.wording.Language;
import gitagent.text.wording.Wording;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WordingTest {
  private static final Wording CHINESE = new Wording(Language.CHINESE);
  private static final Wording ENGLISH = new Wording(Language.ENGLISH);

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
      Delete the branch Plan => 删除分支 Plan
      Rebase 1 commit of topic onto main => 把 topic 的 1 个提交变基到 main
      Drop abc1234 Take x from y from topic => 删除提交 abc1234 Take x from y，分支 topic
      Copy abc1234 Move x onto y onto main => 把 abc1234 Move x onto y 拣选到 main
      Reword abc1234 Fix x and replay the 1 commit after it => 修改提交信息：abc1234 Fix x，并重放其后的 1 个提交
      Stage Delete me.txt, a tag and 4 more => 把 Delete me.txt, a tag 及另外 4 项 加入暂存区
      Stage $1 {2} \\n.txt => 把 $1 {2} \\n.txt 加入暂存区
      Merge a into b (2 commits), carrying your uncommitted edits to x across, staged as they are => 把 a 合并到 b（2 个提交），并带上 x 中未提交的修改，暂存状态不变
      """)
  void theUsersTextInAStepComesThroughAsItIs(String english, String chinese) {
    assertThat(CHINESE.step(english)).isEqualTo(chinese);
  }

  @Test
  void aMessageIsWordedSentenceBySentence() {
    assertThat(CHINESE.message("Dropped abc1234 Fix it. Really. HEAD is now 1234abc Start."))
        .isEqualTo("已删除提交 abc1234 Fix it. Really。HEAD 现在是 1234abc Start。");
  }

  @Test
  void gitsOutputIsNeverTakenForOurWords() {
    String output = "Nothing was changed.\nTry again.";

    assertThat(CHINESE.message("git merge failed: " + output)).isEqualTo("git merge 失败：" + output);
    assertThat(CHINESE.message("Merge conflict in a.txt")).isEqualTo("Merge conflict in a.txt");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Deleted old. Nobody wrote this sentence.",
        "Nobody wrote this sentence. Try again."
      })
  void aMessageWithAnUnknownSentenceStaysWhole(String english) {
    assertThat(CHINESE.message(english)).isEqualTo(english);
  }

  @Test
  void aStepThatCanBeReadInTwoWaysStaysWhole() {
    assertThat(CHINESE.step("Move a to b to c")).isEqualTo("Move a to b to c");
  }

  @Test
  void onlyOurOwnLinesOfAListingChange() {
    assertThat(CHINESE.lines("added a.txt\n\nadded a.txt\nwrites: b", List.of("added a.txt")))
        .isEqualTo("新增 a.txt\n\nadded a.txt\nwrites: b");
  }

  @Test
  void englishLosesOnlyTheNamesOfTools() {
    assertThat(ENGLISH.message("Done: stash_push. Not done: switch_branch. You are on stash_push."))
        .isEqualTo("Done: stash. Not done: switch. You are on stash_push.");
    assertThat(ENGLISH.message("stash_pop did not run, because merge_branch did not succeed."))
        .isEqualTo("The stash pop step did not run, because the merge step did not succeed.");
  }

  @Test
  @Timeout(5)
  void aHugeMessageIsWordedOrLeftButNeverHangs() {
    String output = "Moved a to b from c. Try again. ".repeat(4000).strip();

    assertThat(CHINESE.message("git merge failed: " + output)).endsWith(output);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '§',
      textBlock =
          """
      stage 说明.txt => ENGLISH
      merge 功能 => ENGLISH
      create a branch called 测试 => ENGLISH
      commit "修复登录" => ENGLISH
      commit as 修复登录 => ENGLISH
      don't push, it's late => ENGLISH
      status => ENGLISH
      暂存说明.txt => CHINESE
      提交 "fix the login" => CHINESE
      push 到 origin => CHINESE
      commit 一下 => CHINESE
      git 怎么撤销提交 => CHINESE
      git commit -m 修复登录 => kept
      git log => kept
      /undo => kept
      y => kept
      2 => kept
      main => kept
      功能 => kept
      src/app.py => kept
      """)
  void namesAndQuotedTextDoNotDecideTheLanguage(String line, String expected) {
    for (Language before : Language.values()) {
      assertThat(before.after(line, Set.of("main", "功能")::contains))
          .isEqualTo(expected.equals("kept") ? before : Language.valueOf(expected));
    }
  }
}
