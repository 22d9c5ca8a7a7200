package gitagent.cli.command;

import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.contract.Dialogue;
import gitagent.contract.Finding;
import gitagent.contract.Preview;
import gitagent.guard.Approver;
import gitagent.host.Cancellation;
import gitagent.text.wording.Wording;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Shows the guard's questions in the terminal and reads the answers. Anything but a clear yes is a
 * no.
 */
public final class TerminalApprover implements Approver {
  private static final Set<String> YES = Set.of("y", "yes", "是", "是的", "好", "好的", "确认");
  private static final Set<String> NO = Set.of("", "n", "no", "不", "否", "不是");
  private static final Set<String> ALWAYS = Set.of("a", "always");

  private final Prompter prompter;
  private final Printer screen;
  private final Cancellation cancellation;
  private final Supplier<Wording> wording;

  TerminalApprover(
      Prompter prompter, Printer screen, Cancellation cancellation, Supplier<Wording> wording) {
    this.wording = wording;
    this.prompter = prompter;
    this.screen = screen;
    this.cancellation = cancellation;
  }

  /** Whether an answer means yes, in any letter case or width. */
  public static boolean isYes(String answer) {
    return YES.contains(plain(answer));
  }

  @Override
  public Answer approve(Preview preview) {
    String answer =
        ask(preview.offersAlways() ? "Go ahead? (a: always, for local changes)" : "Go ahead?");
    if (ALWAYS.contains(plain(answer))) {
      return Answer.ALWAYS;
    }
    return isYes(answer) ? Answer.YES : Answer.NO;
  }

  @Override
  public Choice offer(Preview preview, int readings) {
    Optional<String> answer =
        prompter.ask(wording.get().label("Is that what you meant?") + " [y/N] ", "", cancellation);
    String word = plain(answer.orElse(""));
    if (word.matches("[1-9]") && Integer.parseInt(word) <= readings) {
      return new Choice(true, false, Integer.parseInt(word));
    }
    if (answer.isEmpty()
        || (!isYes(word) && !NO.contains(word) && prompter.putBack(answer.get()))) {
      return Choice.UNANSWERED;
    }
    return isYes(word) ? Choice.YES : Choice.NO;
  }

  @Override
  public boolean confirmLoss(Preview preview) {
    showLosses(preview);
    return confirm("Are you sure?");
  }

  public void showLosses(Preview preview) {
    List<String> losses = preview.losses();
    Wording words = wording.get();
    screen.line(
        TextStyle.ALARM,
        words.message(losses.isEmpty() ? "This is destructive:" : "This would be lost:"));
    losses.forEach(loss -> screen.line("  - " + words.loss(loss)));
    preview.otherDangers().forEach(step -> screen.line("  - " + words.step(step)));
  }

  @Override
  public boolean overrule(Finding finding) {
    Wording words = wording.get();
    screen.labelled(TextStyle.ALARM, words.label("Stopped: "), words.message(finding.words()));
    screen.labelled(TextStyle.DIM, words.label("hint: "), words.message(finding.hint()));
    // This needs the word "allow", so that a y meant for the commit cannot let a secret through.
    return prompter
        .ask(words.label("If this is a false alarm, type allow: "), "", cancellation)
        .filter(answer -> plain(answer).equals("allow"))
        .isPresent();
  }

  @Override
  public Optional<Dialogue> dialogue() {
    return Optional.of(new TerminalDialogue(prompter, screen, cancellation, wording.get()));
  }

  boolean confirm(String question) {
    return isYes(ask(question));
  }

  private String ask(String question) {
    return prompter.ask(wording.get().statement(question) + " [y/N] ", "", cancellation).orElse("");
  }

  static String plain(String answer) {
    return Normalizer.normalize(answer, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
  }
}
