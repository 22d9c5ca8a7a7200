package gitagent.cli.web;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.GitAgent;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.knowledge.Knowledge;
import gitagent.llm.Model;
import gitagent.parking.Parked;
import gitagent.patch.ChangeList;
import gitagent.text.Json;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Where the repository stands. The page polls this, so it stays out of the journal. */
final class StatusApi {
  private static final int FILES_LISTED = 300;
  private static final int MOST_ROWS = 5_000;

  private final GitAgent agent;

  private final WebConversation conversation;
  private final ChangeList rows = new ChangeList();

  StatusApi(GitAgent agent, WebConversation conversation) {
    this.agent = agent;

    this.conversation = conversation;
  }

  void addTo(Router routes) {
    routes.get("/api/status", input -> status());
    routes.get(
        "/api/changes",
        input -> Json.of(rows.read(agent.repo(), input.count(FILES_LISTED, MOST_ROWS))));
  }

  private JsonNode status() {
    Repo repo = agent.repo();
    Status status = repo.shownStatus();
    List<Status.Change> changes = status.changes();
    Model model = agent.settings().model();
    return Json.object(
        "root",
        repo.root(),
        "name",
        Objects.requireNonNullElse(repo.root().getFileName(), repo.root()),
        "model",
        model == null ? null : model.name(),
        "model_line",
        agent.settings().modelLine(),
        "unasked",
        conversation.granted().levelName(),
        "always",
        conversation.approvesAlways(),
        "dry_run",
        conversation.granted().dryRun(),
        "has_remote",
        !repo.remotes().isEmpty(),
        "branch",
        status.branch(),
        "head_commit",
        status.head(),
        "upstream",
        status.upstream(),
        "ahead",
        status.ahead(),
        "behind",
        status.behind(),
        "stash_count",
        status.stashCount(),
        "operation",
        repo.operation().map(Operation::id),
        "parked",
        Parked.describe(repo),
        "refs_version",
        repo.refs().hashCode(),
        "state_version",
        Knowledge.stamp(repo),
        "conflicts",
        files(RepoPath.names(status.conflicts()), path -> new File(path, 'U')),
        "staged",
        files(
            changes.stream().filter(c -> c.index() != '.').toList(),
            c -> new File(c.name(), c.index())),
        "unstaged",
        files(
            changes.stream().filter(c -> c.worktree() != '.').toList(),
            c -> new File(c.name(), c.worktree())),
        "untracked",
        files(status.untrackedNames(), path -> new File(path, '?')),
        "changes",
        rows.read(repo, FILES_LISTED));
  }

  private record File(String path, char letter) {}

  private static <T> JsonNode files(List<T> all, Function<T, File> describe) {
    return Json.object(
        "count", all.size(), "files", all.stream().limit(FILES_LISTED).map(describe).toList());
  }
}
