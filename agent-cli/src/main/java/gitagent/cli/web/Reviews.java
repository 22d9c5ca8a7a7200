package gitagent.cli.web;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.GitAgent;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.state.review.Change;
import gitagent.state.review.Overview;
import gitagent.state.review.Review;
import gitagent.state.review.Versions;
import gitagent.text.Json;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The page's view of the agent's state, and the person's decisions on it. */
final class Reviews {
  private static final int VERSIONS_LISTED = 20;

  private final GitAgent agent;
  private final boolean dryRun;

  /** For each high-risk candidate whose first step was taken, what the second must carry. */
  private final Map<String, String> tickets = new ConcurrentHashMap<>();

  /** The high-risk rollbacks that were shown, by ticket. */
  private final Map<String, Change> previews = new ConcurrentHashMap<>();

  Reviews(GitAgent agent, boolean dryRun) {
    this.agent = agent;
    this.dryRun = dryRun;
  }

  JsonNode overview() {
    Review review = review();
    Overview overview = review.overview();
    return Json.object(
        "candidates", overview.candidates(),
        "versions", review.log(VERSIONS_LISTED),
        "team_problem", overview.teamProblem());
  }

  JsonNode accept(Input input) {
    String id = input.text("id");
    boolean second =
        input.optional("ticket").filter(ticket -> tickets.remove(id, ticket)).isPresent();
    try {
      deciding().accept(id, second ? Review.Agreement.IN_FULL : Review.Agreement.REVIEWED, true);
      return Json.object("ok", true);
    } catch (Failure failure) {
      if (failure.code() != ErrorCode.APPROVAL_REQUIRED) {
        throw failure;
      }
      String ticket = Door.newSecret();
      tickets.put(id, ticket);
      return Json.object("ok", false, "ticket", ticket);
    }
  }

  void reject(Input input) {
    deciding().reject(input.text("id"));
  }

  /** A high risk comes back in full with a ticket, which stands for just what was shown. */
  JsonNode rollback(Input input) {
    refuseDryRun();
    String id = input.text("id");
    Versions versions = new Versions(agent.repo(), agent.registry(), agent.actor());
    try {
      versions.rollback(id, input.optional("ticket").map(previews::remove).orElse(null));
      return Json.object("ok", true);
    } catch (Failure failure) {
      if (failure.code() != ErrorCode.APPROVAL_REQUIRED) {
        throw failure;
      }
      Change preview = versions.previewRollback(id);
      String ticket = Door.newSecret();
      previews.put(ticket, preview);
      return Json.object("ok", false, "ticket", ticket, "change", preview);
    }
  }

  private Review deciding() {
    refuseDryRun();
    return review();
  }

  private void refuseDryRun() {
    if (dryRun) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          "The server was started with --dry-run, so nothing was changed.",
          "Start it again without that option.");
    }
  }

  private Review review() {
    return new Review(agent.repo(), agent.registry(), agent.actor());
  }
}
