package gitagent.cli.web;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.GitAgent;
import gitagent.contract.Caller;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.git.Status;
import gitagent.guard.Channel;
import gitagent.guard.Consent;
import gitagent.guard.Events;
import gitagent.host.Cancellation;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import java.util.List;
import java.util.Optional;

/** The messages that the commit box starts from, and its button. */
final class CommitBoxApi {
  /** What the button said that it would do. */
  private enum Take {
    STAGED,
    ALL,
    AMEND,
    REWORD
  }

  /** Who wrote the message as it stands. */
  private enum Author {
    PERSON,
    AGENT
  }

  private final GitAgent agent;
  private final WebConversation conversation;

  CommitBoxApi(GitAgent agent, WebConversation conversation) {
    this.agent = agent;
    this.conversation = conversation;
  }

  void addTo(Router routes) {
    routes.get("/api/changes/message", input -> Json.object("message", agent.plainCommitMessage()));
    routes.postWithReply("/api/changes/suggest", input -> suggest());
    routes.get("/api/changes/last-commit", input -> lastCommit());
    routes.post("/api/changes/commit", this::commit);
  }

  /** It runs beside the conversation, so that it withdraws no card and holds up no request. */
  private JsonNode suggest() {
    Channel unwatched = new Channel(Consent.NONE, Events.NONE, new Cancellation());
    Result result =
        agent
            .converse(agent.actor(), Caller.Kind.PERSON)
            .call(ToolCall.of("generate_commit_message"), unwatched);
    return Json.object(
        "message",
            Optional.ofNullable(result.outcome()).map(outcome -> outcome.data().path("message")),
        "warnings", conversation.wording().messages(result.warnings()),
        "error", Optional.ofNullable(result.error()).map(conversation.wording()::failure));
  }

  private JsonNode lastCommit() {
    Repo repo = agent.repo();
    Commit commit = repo.commit("HEAD");
    return Json.object(
        "hash", commit.hash(), "parents", commit.parents(), "message", commit.writtenMessage(repo));
  }

  private void commit(RequestValues input) {
    Take take = input.choice("take", Take.class);
    boolean amends = take == Take.AMEND || take == Take.REWORD;
    Status status = agent.repo().status();
    // With nothing staged the tool would take everything, and an amend takes whatever is last.
    if (take == Take.STAGED && status.staged().isEmpty()) {
      throw refusal("Nothing is staged.");
    } else if (take == Take.REWORD && !status.staged().isEmpty()) {
      throw refusal("Something has been staged meanwhile, so nothing was done.");
    } else if (amends && !input.text("head").equals(status.head())) {
      throw refusal("HEAD has changed since it was shown, so nothing was done.");
    }
    String message = amends ? input.optional("message").orElse(null) : input.text("message");
    ToolCall call =
        amends
            ? ToolCall.of("amend_commit", "message", message, "take", "staged")
            : ToolCall.of("commit_changes", "message", message, "all", take == Take.ALL);
    // Only a person's own words are exempt from the rules for messages.
    boolean typed = input.choice("author", Author.class) == Author.PERSON;
    conversation.command(
        input.text("words"), typed && message != null ? message : "", List.of(call));
  }

  private static Failure refusal(String cause) {
    return new Failure(ErrorCode.CHANGED_SINCE, cause, "Look at it again, and choose once more.");
  }
}
