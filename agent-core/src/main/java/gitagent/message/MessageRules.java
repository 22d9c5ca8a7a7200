package gitagent.message;

import gitagent.contract.Context;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.Knowledge;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/** Keeps messages that say nothing out of the history. A person's own words always pass. */
public final class MessageRules {
  private static final int SHORTEST = 5;

  /** A subject made only of these says nothing about the change. */
  private static final Set<String> FILLER =
      Set.of(
          ("a add added again all and asdf bug bugfix bugs change changed changes code commit"
                  + " commits done edit edited edits few file files fix fixed fixes fixing in issue"
                  + " issues it made make message minor misc modified modify more my new progress"
                  + " quick save small some something stuff temp test the thing things tmp tweak"
                  + " tweaks update updated updates various wip work")
              .split(" "));

  private static final String CHINESE_FILLER = "修改|修复|更新|提交|代码|文件|一些|一下|问题|改动|了";

  private MessageRules() {}

  /** Fails with {@code bad_message} unless the message is worth keeping or the person typed it. */
  public static void judge(String message, Context context) {
    if (message.isBlank()) {
      throw bad("The commit message is empty.");
    }
    if (!wasTyped(message.strip(), context.request().typed())) {
      // A message that breaks a policy is the policy check's to refuse.
      judge(
          message,
          () ->
              Style.of(context.repo())
                  .under(Knowledge.commitStyle(context).convention() == null ? null : "plain"));
    }
  }

  static void judge(String message, Supplier<Style> style) {
    String text = message.strip();
    String subject = text.lines().findFirst().orElse("").strip();
    if (text.codePointCount(0, text.length()) < SHORTEST) {
      throw bad("The message \"" + text + "\" is shorter than " + SHORTEST + " characters.");
    }
    if (isFiller(subject)) {
      throw bad("The message \"" + subject + "\" does not say what changed.");
    }
    if (!Style.hasType(subject)
        && !Style.isGits(subject)
        && style.get().convention() == Style.Convention.CONVENTIONAL) {
      throw new Failure(
          ErrorCode.BAD_MESSAGE,
          "This history follows Conventional Commits, and \"" + subject + "\" has no type prefix.",
          "Start it with a type, as in \"feat: …\" or \"fix(parser): …\".");
    }
  }

  /** After a type, one telling word is enough: "test: add files" is not, "fix: typo" is. */
  static boolean isFiller(String subject) {
    String words = Style.hasUsualType(subject) ? subject.replaceFirst("^[^:：]*+[:：]", "") : subject;
    if (words.length() < subject.length() && subject.contains("(")) {
      return false;
    }
    return Arrays.stream(
            words
                .toLowerCase(Locale.ROOT)
                .replaceAll(CHINESE_FILLER, " ")
                .split("[^\\p{L}\\p{N}]+"))
        .allMatch(word -> word.isEmpty() || FILLER.contains(word));
  }

  /** As whole words, so that "x" is not found in "fix". */
  private static boolean wasTyped(String message, String typed) {
    for (int at = typed.indexOf(message); at >= 0; at = typed.indexOf(message, at + 1)) {
      if (!isLetter(typed, at - 1) && !isLetter(typed, at + message.length())) {
        return true;
      }
    }
    return false;
  }

  private static boolean isLetter(String text, int at) {
    return at >= 0
        && at < text.length()
        && text.charAt(at) < 128
        && Character.isLetterOrDigit(text.charAt(at));
  }

  private static Failure bad(String cause) {
    return new Failure(
        ErrorCode.BAD_MESSAGE,
        cause,
        "Say what changed and why, or leave the message out to have one written from the diff.");
  }
}
