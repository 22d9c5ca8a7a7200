package gitagent.cli.web;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.GitAgent;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.review.CandidateReview;
import gitagent.knowledge.review.ReviewOverview;
import gitagent.knowledge.review.StateChange;
import gitagent.knowledge.review.VersionSwitch;
import gitagent.text.Json;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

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

  /** The high-risk rollbacks that were shown, by ticket. */
  private final Map<String, StateChange> previews = new ConcurrentHashMap<>();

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
  }

  private JsonNode overview() {
    CandidateReview review = review();
    ReviewOverview overview = review.overview();
    return Json.object(
        "candidates",
        overview.candidates(),
        "versions",
        review.log(VERSIONS_LISTED),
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
    VersionSwitch versions = new VersionSwitch(agent.state());
    try {
      versions.rollback(id, input.optional("ticket").map(previews::remove).orElse(null));
      return Json.object("ok", true);
    } catch (Failure failure) {
      if (failure.code() != ErrorCode.APPROVAL_REQUIRED) {
        throw failure;
      }
      StateChange preview = versions.previewRollback(id);
      String ticket = RequestAuth.newSecret();
      previews.put(ticket, preview);
      return Json.object("ok", false, "ticket", ticket, "change", preview);
    }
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
