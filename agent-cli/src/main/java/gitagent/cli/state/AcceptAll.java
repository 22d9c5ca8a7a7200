package gitagent.cli.state;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.cli.command.Invocation;
import gitagent.error.Failure;
import gitagent.knowledge.review.CandidateReview;
import gitagent.knowledge.review.ReviewConsent;
import gitagent.knowledge.review.StateChange;
import gitagent.text.Json;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;

/** {@code state accept --all}. A candidate that is declined or fails does not hold up the rest. */
record AcceptAll(Invocation in, CandidateReview review, ReviewConsent consent) {

  /** Gives the exit code of the first candidate that was not accepted. */
  int run(List<StateChange> candidates) {
    List<StateChange> accepted = new ArrayList<>();
    List<JsonNode> left = new ArrayList<>();
    int exit = 0;
    for (StateChange candidate : candidates) {
      if (ReviewConsent.needsAnAnswer(candidate)) {
        StateChangePrinter.inFull(candidate, in.text());
      } else {
        StateChangePrinter.summary(candidate, in.text());
      }
      try {
        StateChange version =
            review.accept(
                candidate.id(), consent.toAcceptUnnamed(candidate), !in.has("--no-activate"));
        accepted.add(version);
        in.text().line("Accepted as " + version.shortId() + ".");
      } catch (Failure failure) {
        in.cancellation().check();
        in.renderer().failure(failure);
        exit = exit == 0 ? failure.code().exit() : exit;
        left.add(
            Json.object("id", candidate.id(), "code", failure.code())
                .with("message", failure.getMessage())
                .with("hint", failure.hint()));
      }
    }
    in.text().line(tally(accepted, candidates.size()));
    if (in.json()) {
      in.out()
          .json(
              Json.object("ok", exit == 0, "exit_code", exit, "accepted", accepted, "left", left));
    }
    return exit;
  }

  private String tally(List<StateChange> accepted, int all) {
    if (all == 0) {
      return "Nothing waits for review.";
    }
    String tally = "Accepted " + accepted.size() + " of " + Words.count(all, "candidate") + ".";
    if (in.has("--no-activate") && !accepted.isEmpty()) {
      String last = accepted.get(accepted.size() - 1).shortId();
      tally += " `git-agent state activate " + last + "` puts that to use.";
    }
    return accepted.size() < all ? tally + " `git-agent state review` shows the rest." : tally;
  }
}
