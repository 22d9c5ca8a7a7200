package gitagent.cli.state;

import gitagent.cli.command.Invocation;
import gitagent.cli.command.TerminalApprover;
import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.item.Item;
import gitagent.knowledge.item.ItemKind;
import gitagent.knowledge.review.CandidateReview;
import gitagent.knowledge.review.ListedEdit;
import gitagent.knowledge.review.ReviewConsent;
import gitagent.knowledge.review.ReviewOverview;
import gitagent.knowledge.review.StateChange;
import gitagent.knowledge.review.VersionSwitch;
import gitagent.replay.CaseEvidence;
import gitagent.text.Json;
import gitagent.text.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that decide on candidates and versions. */
record ReviewCommands(Invocation in, CandidateReview review) {
  static ReviewCommands of(Invocation in) {
    return new ReviewCommands(in, new CandidateReview(in.agent().state()));
  }

  /** Shows each candidate in full and asks. No flag answers for the person here. */
  int all() {
    ReviewOverview overview = review.overview();
    if (in.json()) {
      in.out()
          .json(
              Json.fields(overview)
                  .set("candidates", CaseEvidence.beside(in.agent(), overview.candidates())));
      return 0;
    }
    if (overview.candidates().isEmpty()) {
      refuseIfBroken(overview);
      in.text().line("Nothing waits for review.");
    }
    for (StateChange candidate : overview.candidates()) {
      StateChangePrinter.inFull(candidate, in.text());
      showHeldBack(in.text());
      CasePrinter.evidence(in.agent(), candidate, in.text());
      String answer =
          in.dryRun()
              ? ""
              : in.ask("Accept it? (r: reject it; no: leave it waiting) [y/N] ").orElse("").strip();
      if (answer.equalsIgnoreCase("r") || answer.equalsIgnoreCase("reject")) {
        reject(candidate.id());
      } else if (TerminalApprover.isYes(answer) && consent().confirmsRisk(candidate)) {
        accept(candidate, ReviewConsent.informed(candidate), true);
      } else {
        in.text().line(candidate.shortId() + " still waits.");
      }
    }
    return 0;
  }

  /**
   * Offers a candidate that brings a workflow, and gives whether there was one. A no is a failure.
   */
  boolean offer(String workflow) {
    ReviewOverview overview = review.overview();
    refuseIfBroken(overview);
    boolean declined = false;
    for (StateChange candidate : overview.candidates()) {
      boolean brings =
          candidate.groups().stream()
              .flatMap(group -> group.files().stream())
              .anyMatch(file -> Item.at(file.path()).equals(new Item(ItemKind.WORKFLOW, workflow)));
      if (brings && !in.dryRun()) {
        Printer screen = in.console().questions();
        screen.line(workflow + " is part of a change that you have not accepted:");
        StateChangePrinter.inFull(candidate, screen);
        showHeldBack(screen);
        if (in.confirm("Accept all of it? Its scripts will be able to run as you.")) {
          review.accept(candidate.id(), ReviewConsent.informed(candidate), true);
          return true;
        }
        declined = true;
      }
    }
    if (declined) {
      throw new Failure(
          ErrorCode.APPROVAL_REQUIRED,
          "The workflow " + workflow + " is not accepted, so nothing ran.",
          "A person can read and accept it with `git-agent state review`.");
    }
    return false;
  }

  int accept(@Nullable String id) {
    if (in.has("--all")) {
      return acceptAll(id);
    }
    StateChange candidate = candidate(id);
    if (candidate.mustBeSeenInFull() || in.dryRun()) {
      StateChangePrinter.inFull(candidate, in.text());
    }
    showHeldBack(in.text());
    if (in.dryRun()) {
      return dryRun("accept " + candidate.shortId());
    }
    CandidateReview.Agreement agreement = consent().toAccept(candidate);
    return accept(candidate, agreement, !in.has("--no-activate"));
  }

  private int acceptAll(@Nullable String id) {
    if (id != null) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "state accept takes an ID or --all, not both.",
          "`git-agent state --help` lists the commands.");
    }
    ReviewOverview overview = review.overview();
    List<StateChange> waiting = overview.candidates();
    if (waiting.isEmpty()) {
      refuseIfBroken(overview);
    } else {
      showHeldBack(in.text());
    }
    if (in.dryRun()) {
      waiting.forEach(candidate -> StateChangePrinter.inFull(candidate, in.text()));
      return dryRun("go through " + Words.count(waiting.size(), "candidate"));
    }
    return new AcceptAll(in, review, consent()).run(waiting);
  }

  int reject(String id) {
    StateChange candidate = candidate(id);
    return in.dryRun()
        ? dryRun("reject " + candidate.shortId())
        : done(review.reject(candidate.id()), "Rejected " + candidate.shortId() + ".");
  }

  int activate(String id) {
    return new MoveCommands(in, consent()).run(VersionSwitch.Kind.ACTIVATE, id);
  }

  int rollback(@Nullable String id) {
    return new MoveCommands(in, consent()).run(VersionSwitch.Kind.ROLLBACK, id);
  }

  int revert(String id) {
    return new MoveCommands(in, consent()).run(VersionSwitch.Kind.REVERT, id);
  }

  /** Accepting activates main, and with it whatever was accepted before and is not in use. */
  private void showHeldBack(Printer screen) {
    List<ListedEdit> held =
        in.has("--no-activate") ? List.of() : new VersionSwitch(in.agent().state()).heldBack();
    if (!held.isEmpty()) {
      screen.line("Accepting also puts to use what was accepted before and is not active:");
      ListingPrinter.briefly(held, screen);
    }
  }

  /** The candidate with this id, or the only one. */
  StateChange candidate(@Nullable String id) {
    ReviewOverview overview = review.overview();
    if (id != null) {
      return review.change(id);
    }
    List<StateChange> waiting = overview.candidates();
    if (waiting.isEmpty()) {
      refuseIfBroken(overview);
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "No candidate waits for review.",
          "`git-agent state log` lists what was accepted.");
    }
    if (waiting.size() > 1) {
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          waiting.size() + " candidates wait for review.",
          "Name one of "
              + Words.list(waiting.stream().map(StateChange::shortId).toList(), 10)
              + ".");
    }
    return waiting.get(0);
  }

  int dryRun(String doing) {
    in.text().line(TextStyle.DIM, "Dry run: it would " + doing + ". Nothing was changed.");
    if (in.json()) {
      in.out().json(Json.object("ok", true, "dry_run", true));
    }
    return 0;
  }

  int done(StateChange change, String sentence) {
    in.text().line(sentence);
    if (in.json()) {
      in.out().json(Json.object("ok", true).setAll(Json.fields(change)));
    }
    return 0;
  }

  private int accept(StateChange candidate, CandidateReview.Agreement agreement, boolean activate) {
    List<String> last = review.log(1).stream().map(StateChange::id).toList();
    StateChange version = review.accept(candidate.id(), agreement, activate);
    if (last.equals(review.log(1).stream().map(StateChange::id).toList())) {
      return done(
          version,
          "You had accepted all that "
              + candidate.shortId()
              + " holds, so there is no new version.");
    }
    String use =
        version.status() == StateChange.Status.ACTIVE
            ? "New conversations use it; `git-agent state rollback` takes it back."
            : "`git-agent state activate " + version.shortId() + "` puts it to use.";
    return done(version, "Accepted as " + version.shortId() + ". " + use);
  }

  ReviewConsent consent() {
    return new ReviewConsent(in.has("--yes"), in.has("--force-destructive"), in::confirm);
  }

  private static void refuseIfBroken(ReviewOverview overview) {
    if (overview.teamProblem() != null) {
      throw new Failure(
          ErrorCode.INVALID_STATE, overview.teamProblem(), "Correct that file, then try again.");
    }
  }
}
