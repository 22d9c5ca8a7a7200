package gitagent.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Result;
import gitagent.contract.Spec;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.guard.Channel;
import gitagent.guard.ClientConsent;
import gitagent.guard.Events;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Passes a client's calls to the guard, and keeps the changes to each repository in order. */
final class CallQueue {
  private final Workspaces workspaces;
  private final ClientConsent granted;
  private final Executor threads;
  private final Map<JsonNode, CompletableFuture<Void>> lastChange = new HashMap<>();

  /** Takes what the person granted as they started the server. */
  CallQueue(Workspaces workspaces, ClientConsent granted, Executor threads) {
    this.workspaces = workspaces;
    this.granted = granted;
    this.threads = threads;
  }

  /**
   * Starts a call. Changes to one repository run in the order in which they came, but one that
   * waits for the person lets the next go by. Reads wait for nothing.
   */
  synchronized CompletableFuture<ObjectNode> start(
      Spec<?> spec, ObjectNode args, CallingClient client) {
    CompletableFuture<Void> before =
        ToolDescription.isRead(spec) ? null : lastChange.put(args.path("repo"), client.turn());
    return Objects.requireNonNullElse(before, CompletableFuture.<Void>completedFuture(null))
        .thenApplyAsync(unused -> answer(spec, args, client), threads)
        .whenComplete((result, thrown) -> client.endTurn());
  }

  private ObjectNode answer(Spec<?> spec, ObjectNode args, CallingClient client) {
    try {
      return run(spec, args, client);
    } catch (RuntimeException e) {
      Failure failure = Failure.from(e);
      workspaces.trace().failed(failure);
      return new Result(spec.name(), args, spec.usual(), null, null, null, List.of(), failure)
          .toRedactedJson(Result.MAX_BYTES);
    }
  }

  private ObjectNode run(Spec<?> spec, ObjectNode all, CallingClient client) {
    ObjectNode args = all.deepCopy().without(List.of("repo", "dry_run"));
    boolean dryRun = dryRun(all.path("dry_run"));
    Workspace workspace = workspaces.find(repo(all.path("repo")), client);
    PlanForm form = new PlanForm(client, workspace);
    ToolCall call = new ToolCall(ToolCall.newId(), spec.name(), Json.write(args));
    Result result =
        workspace.call(
            call,
            client.name(),
            new Channel(granted.forCall(dryRun, form), Events.NONE, client.cancellation()));
    return RefusalHint.explain(result, workspace.root(), client.name(), form.wasAsked())
        .toRedactedJson(workspace.secrets(), Result.MAX_BYTES);
  }

  private static @Nullable String repo(JsonNode value) {
    if (value.isTextual()) {
      return value.asText().isBlank() ? null : value.asText();
    } else if (value.isMissingNode() || value.isNull()) {
      return null;
    }
    throw new Failure(
        ErrorCode.INVALID_ARGUMENTS, "repo must be of type string.", "Give a name or a path.");
  }

  /**
   * Accepts only true and false, because a dry run that was misread would change the repository.
   */
  private static boolean dryRun(JsonNode value) {
    if (value.isMissingNode() || value.isNull() || value.asText().equals("false")) {
      return false;
    } else if (value.asText().equals("true")) {
      return true;
    }
    throw new Failure(
        ErrorCode.INVALID_ARGUMENTS, "dry_run must be of type boolean.", "Give true or false.");
  }
}
