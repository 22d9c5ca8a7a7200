package gitagent.cli.web;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.GitAgent;
import gitagent.git.Commit;
import gitagent.git.Graph;
import gitagent.git.Repo;
import gitagent.patch.PatchText;
import gitagent.text.Json;

/** The commits of all branches and tags. */
final class HistoryApi {
  private final GitAgent agent;

  HistoryApi(GitAgent agent) {
    this.agent = agent;
  }

  void addTo(Router routes) {
    routes.get("/api/graph", this::graph);
    routes.get("/api/commit", this::commit);
  }

  private JsonNode graph(RequestValues input) {
    return Json.of(Graph.of(agent.repo(), input.count(100, 2000)));
  }

  private JsonNode commit(RequestValues input) {
    Repo repo = agent.repo();
    Commit commit = repo.commit(input.text("hash"));
    return Json.object("commit", commit, "patch", PatchText.ofCommit(repo, commit));
  }
}
