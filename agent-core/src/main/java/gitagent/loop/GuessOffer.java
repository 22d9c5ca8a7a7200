package gitagent.loop;

import gitagent.contract.Context;
import gitagent.contract.Dialogue;
import gitagent.contract.Finding;
import gitagent.contract.Preview;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.guard.Approver;
import gitagent.guard.Channel;
import gitagent.guard.Guard;
import gitagent.interpret.Interpretation;
import gitagent.interpret.ReplyTexts;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Offers guesses to the person, one at a time. What only reads runs unasked, and nothing else does.
 */
final class GuessOffer implements Approver {
  private final List<Interpretation.Guess> guesses;
  private final Channel channel;
  private final Approver person;
  private Choice choice = Choice.UNANSWERED;
  private boolean confirmed;

  GuessOffer(List<Interpretation.Guess> guesses, Channel channel) {
    this.guesses = guesses;
    this.channel = channel;
    person = channel.consent().approver();
  }

  /**
   * Offers the guess with this number, counted from one, and then any other that the person picks.
   */
  void run(int number, Guard guard, Context context, Progress progress) {
    progress.suggest(guesses);
    choice = Choice.UNANSWERED;
    String introduction = introduction(number, new ReplyTexts(context.request().language()));
    progress.replied(introduction);
    channel
        .events()
        .guessed(introduction, guesses.stream().map(Interpretation.Guess::words).toList(), number);
    List<Result> results =
        guard.run(
            guesses.get(number - 1).calls(),
            context,
            new Channel(
                channel.consent().forGuess(this),
                new FilteredEvents(channel.events(), this::isWorthShowing),
                channel.cancellation()));
    if (choice.other() > 0) {
      progress.pick();
      run(choice.other(), guard, context, progress);
      return;
    }
    boolean failed =
        results.stream()
            .anyMatch(result -> !result.ok() && !result.failedWith(ErrorCode.INTERRUPTED));
    if (failed && isPassedOver()) {
      // Nobody said that this was meant, so its failure is not the request's.
      progress.stop(
          new Failure(
              ErrorCode.AMBIGUOUS,
              "That is only a guess at what you meant, so nothing changed.",
              "Only your yes at the prompt runs a guess. A script should use a git command or a tool."));
    }
    progress.record(results);
  }

  private boolean isPassedOver() {
    return !confirmed && !choice.equals(Choice.NO);
  }

  private String introduction(int number, ReplyTexts texts) {
    StringBuilder text =
        new StringBuilder(texts.get("read_as", Map.of("words", guesses.get(number - 1).words())));
    text.append(guesses.size() > 1 ? "\n" + texts.get("or") : "");
    for (int other = 1; other <= guesses.size(); other++) {
      text.append(other == number ? "" : "\n  " + other + ". " + guesses.get(other - 1).words());
    }
    return text.toString();
  }

  /** A plan that was passed over was not declined, and no flag would have let it run. */
  private boolean isWorthShowing(Result result) {
    return !(isPassedOver()
        && (result.failedWith(ErrorCode.APPROVAL_REQUIRED)
            || result.failedWith(ErrorCode.SKIPPED)));
  }

  /** Once part of a plan has been agreed to, no other reading can take its place. */
  @Override
  public Answer approve(Preview preview) {
    choice = person.offer(preview, confirmed ? 0 : guesses.size());
    confirmed |= choice.yes();
    return choice.yes() ? Answer.YES : Answer.NO;
  }

  /** Once the person has said yes to the plan, their flag answers the second question as ever. */
  @Override
  public boolean confirmLoss(Preview preview) {
    return channel.consent().isForced() || person.confirmLoss(preview);
  }

  @Override
  public boolean overrule(Finding finding) {
    return person.overrule(finding);
  }

  @Override
  public Optional<Dialogue> dialogue() {
    return person.dialogue();
  }
}
