package gitagent.cli.web;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.GitAgent;
import gitagent.contract.WorkPath;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.git.Stash;
import gitagent.llm.ToolCall;
import gitagent.patch.ChangeRow;
import gitagent.patch.PatchText;
import gitagent.text.Json;
import gitagent.tools.stash.Stashes;
import java.util.List;

/** The uncommitted work, and the buttons on it. */
final class ChangesApi {
  private static final int STASHES_LISTED = 100;

  private final GitAgent agent;
  private final WebConversation conversation;

  ChangesApi(GitAgent agent, WebConversation conversation) {
    this.agent = agent;
    this.conversation = conversation;
  }

  void addTo(Router routes) {
    routes.get("/api/diff", this::diff);
    routes.get("/api/changes/diff", this::rowDiff);
    routes.get("/api/stashes", input -> stashes());
    routes.get("/api/stashes/diff", this::stashDiff);
    new CommitBoxApi(agent, conversation).addTo(routes);
    onPath(routes, "stage", "stage_files", "paths");
    onPath(routes, "unstage", "unstage_files", "paths");
    onPath(routes, "discard", "discard_changes", "path");
  }

  private JsonNode diff(RequestValues input) {
    Repo repo = agent.repo();
    String path = WorkPath.resolve(input.text("path"), repo.layout());
    return Json.of(PatchText.ofChange(repo, input.choice("side", PatchText.Side.class), path));
  }

  private JsonNode rowDiff(RequestValues input) {
    Repo repo = agent.repo();
    ChangeRow row =
        new ChangeRow(
            input.choice("side", PatchText.Side.class),
            WorkPath.resolve(input.text("path"), repo.layout()),
            input.optional("from").map(from -> WorkPath.resolve(from, repo.layout())).orElse(null));
    boolean more = input.optional("more").isPresent();
    return Json.of(row.show(repo, more ? PatchText.MAX_BYTES_ON_REQUEST : PatchText.MAX_BYTES));
  }

  private JsonNode stashes() {
    List<Stash> all = agent.repo().stashes();
    return Json.object("count", all.size(), "stashes", all.stream().limit(STASHES_LISTED).toList());
  }

  private JsonNode stashDiff(RequestValues input) {
    Repo repo = agent.repo();
    Stash stash =
        Stashes.withHash(repo, input.text("hash"))
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.NOT_FOUND,
                        "That stash is gone.",
                        "Look at it again, and choose once more."));
    return Json.of(PatchText.ofStash(repo, stash));
  }

  private void onPath(Router routes, String verb, String tool, String argument) {
    routes.post(
        "/api/" + verb,
        input -> {
          String path = input.text("path");
          conversation.command(verb + " " + path, ToolCall.of(tool, argument, path));
        });
  }
}
