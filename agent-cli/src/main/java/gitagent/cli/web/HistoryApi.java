package gitagent.cli.web;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.GitAgent;
import gitagent.git.Commit;
import gitagent.git.CommitDetail;
import gitagent.git.CommitSearch;
import gitagent.git.Graph;
import gitagent.git.Repo;
import gitagent.host.Cancellation;
import gitagent.patch.PatchText;
import gitagent.text.Json;
import gitagent.tools.history.CommitOffers;
import gitagent.tools.history.RefOffers;
import java.util.concurrent.atomic.AtomicReference;

/** The commits of all branches and tags, searches of them, and what can be done from each. */
final class HistoryApi {
  private static final int USUAL_COUNT = 100;
  private static final int MOST_AT_ONCE = 2000;

  private final GitAgent agent;

  /** Only the newest search runs, so slow ones cannot pile up. */
  private final AtomicReference<Cancellation> searching = new AtomicReference<>(new Cancellation());

  HistoryApi(GitAgent agent) {
    this.agent = agent;
  }

  void addTo(Router routes) {
    routes.get("/api/graph", this::graph);
    routes.get("/api/search", this::search);
    routes.post("/api/search/stop", input -> stopSearch());
    routes.get("/api/commit", this::commit);
    routes.get("/api/commit/offers", this::commitOffers);
    routes.get("/api/ref/offers", input -> Json.of(RefOffers.of(agent.repo(), input.text("ref"))));
  }

  private JsonNode graph(RequestValues input) {
    return Json.of(Graph.of(agent.repo(), skip(input), input.count(USUAL_COUNT, MOST_AT_ONCE)));
  }

  private JsonNode search(RequestValues input) {
    CommitSearch search =
        new CommitSearch(input.choice("by", CommitSearch.By.class), input.text("text"));
    int skip = skip(input);
    int count = input.count(USUAL_COUNT, MOST_AT_ONCE);
    Cancellation own = new Cancellation();
    searching.getAndSet(own).cancel();
    return Json.of(Graph.of(agent.repo().fresh(own), search, skip, count));
  }

  private void stopSearch() {
    searching.getAndSet(new Cancellation()).cancel();
  }

  private JsonNode commit(RequestValues input) {
    Repo repo = agent.repo();
    Commit commit = repo.commit(input.text("hash"));
    CommitDetail detail = CommitDetail.of(repo, commit);
    return Json.object(
        "commit",
        commit,
        "patch",
        PatchText.ofCommit(repo, commit),
        "message",
        detail.message(),
        "against",
        detail.against());
  }

  private JsonNode commitOffers(RequestValues input) {
    Repo repo = agent.repo();
    return Json.of(CommitOffers.of(repo, repo.commit(input.text("hash"))));
  }

  private static int skip(RequestValues input) {
    return (int) Math.min(input.position("skip"), Integer.MAX_VALUE);
  }
}
