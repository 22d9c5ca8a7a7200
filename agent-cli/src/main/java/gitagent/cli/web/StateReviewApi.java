package gitagent.cli.web;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.GitAgent;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.review.CandidateReview;
import gitagent.knowledge.review.ReviewOverview;
import gitagent.knowledge.review.VersionMove;
import gitagent.knowledge.review.VersionSwitch;
import gitagent.replay.CaseEvidence;
import gitagent.text.Json;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The page's view of the agent's state, and the person's decisions on it. */
final class StateReviewApi {
  private static final int VERSIONS_LISTED = 20;

  private final GitAgent agent;
  private final boolean dryRun;
  private final PageWording words;

  /**
   * Accepting a high-risk candidate takes two requests. This holds, by candidate, the ticket that
   * the second must carry.
   */
  private final Map<String, String> tickets = new ConcurrentHashMap<>();

  /** A move as the person saw it, which is all that their confirmation covers. */
  private record Shown(VersionSwitch.Kind kind, String id, VersionMove preview) {}

  /** The moves that were shown, by ticket. */
  private final Map<String, Shown> shown = new ConcurrentHashMap<>();

  StateReviewApi(GitAgent agent, boolean dryRun, PageWording words) {
    this.words = words;
    this.agent = agent;
    this.dryRun = dryRun;
  }

  void addTo(Router routes) {
    routes.get("/api/review", input -> overview());
    routes.postWithReply("/api/review/accept", this::accept);
    routes.post("/api/review/reject", this::reject);
    routes.postWithReply("/api/review/rollback", this::rollback);
    routes.postWithReply(
        "/api/review/preview",
        input -> show(input.choice("move", VersionSwitch.Kind.class), input.text("id")));
    routes.postWithReply("/api/review/confirm", this::confirm);
  }

  private JsonNode overview() {
    CandidateReview review = review();
    ReviewOverview overview = review.overview();
    return Json.object(
        "candidates",
        CaseEvidence.beside(agent, overview.candidates()),
        "versions",
        review.log(VERSIONS_LISTED),
        "held_back",
        versions().heldBack(),
        "team_problem",
        overview.teamProblem(),
        "advice",
        Json.object(
            "team_problem",
            words.advice().of(Objects.requireNonNullElse(overview.teamProblem(), ""))));
  }

  private JsonNode accept(RequestValues input) {
    String id = input.text("id");
    boolean second =
        input.optional("ticket").filter(ticket -> tickets.remove(id, ticket)).isPresent();
    try {
      deciding()
          .accept(
              id,
              second ? CandidateReview.Agreement.IN_FULL : CandidateReview.Agreement.REVIEWED,
              true);
      return Json.object("ok", true);
    } catch (Failure failure) {
      if (failure.code() != ErrorCode.APPROVAL_REQUIRED) {
        throw failure;
      }
      String ticket = RequestAuth.newSecret();
      tickets.put(id, ticket);
      return Json.object("ok", false, "ticket", ticket);
    }
  }

  private void reject(RequestValues input) {
    deciding().reject(input.text("id"));
  }

  /**
   * Rolls back. If that is high risk, the reply is the full preview and a ticket, which a second
   * request uses to agree to exactly that preview.
   */
  private JsonNode rollback(RequestValues input) {
    refuseDryRun();
    String id = input.text("id");
    VersionMove agreed =
        input.optional("ticket").map(shown::remove).map(Shown::preview).orElse(null);
    return make(VersionSwitch.Kind.ROLLBACK, id, agreed);
  }

  /** Makes the move that a ticket was given for. If its list has changed, shows the new one. */
  private JsonNode confirm(RequestValues input) {
    refuseDryRun();
    Shown seen = shown.remove(input.text("ticket"));
    if (seen == null) {
      throw new Failure(
          ErrorCode.NOT_FOUND, "That list is no longer open.", "Ask again to see the new list.");
    }
    return make(seen.kind(), seen.id(), seen.preview());
  }

  private JsonNode make(VersionSwitch.Kind kind, String id, @Nullable VersionMove agreed) {
    try {
      return Json.object("ok", true, "listing", versions().make(kind, id, agreed).listing());
    } catch (Failure failure) {
      if (failure.code() != ErrorCode.APPROVAL_REQUIRED
          && failure.code() != ErrorCode.CHANGED_SINCE) {
        throw failure;
      }
      return show(kind, id);
    }
  }

  private JsonNode show(VersionSwitch.Kind kind, String id) {
    VersionMove preview = versions().preview(kind, id);
    String ticket = RequestAuth.newSecret();
    shown.put(ticket, new Shown(kind, id, preview));
    return Json.object("ok", false, "ticket", ticket).setAll(Json.fields(preview));
  }

  private VersionSwitch versions() {
    return new VersionSwitch(agent.state());
  }

  private CandidateReview deciding() {
    refuseDryRun();
    return review();
  }

  private void refuseDryRun() {
    if (dryRun) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          "The server was started for a dry run, so nothing was changed.",
          "To decide, start it again in a terminal, and not as a dry run.");
    }
  }

  private CandidateReview review() {
    return new CandidateReview(agent.state());
  }
}
