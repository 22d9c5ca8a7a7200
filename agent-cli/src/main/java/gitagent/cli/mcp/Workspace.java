package gitagent.cli.mcp;

import gitagent.GitAgent;
import gitagent.contract.Caller;
import gitagent.contract.Result;
import gitagent.guard.Channel;
import gitagent.knowledge.Knowledge;
import gitagent.llm.ToolCall;
import gitagent.loop.Conversation;
import gitagent.secret.RepoSecrets;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One repository, with the client's conversations in it. */
final class Workspace {
  private final Path root;
  private final GitAgent agent;
  private final RepoSecrets secrets;
  private final @Nullable String stateCommit;
  private final AtomicBoolean greeted = new AtomicBoolean();

  /** By actor, since a client without a session gives its name anew in each request. */
  private final Map<String, Deque<Conversation>> idleByActor = new ConcurrentHashMap<>();

  Workspace(Path root, GitAgent agent) {
    this.root = root;
    this.agent = agent;
    secrets = new RepoSecrets(agent.repo());
    stateCommit = Knowledge.active(agent.repo()).orElse(null);
  }

  RepoSecrets secrets() {
    return secrets;
  }

  Path root() {
    return root;
  }

  /**
   * Runs a call. A conversation serves one call at a time, so calls that overlap each get their
   * own, while a client that waits for each answer stays in the same one. All of them use the same
   * version of the agent's state.
   */
  Result call(ToolCall call, String actor, Channel channel) {
    List<String> notices = greeted.getAndSet(true) ? List.of() : agent.notices();
    Deque<Conversation> idle =
        idleByActor.computeIfAbsent(actor, name -> new ConcurrentLinkedDeque<>());
    Conversation conversation =
        Objects.requireNonNullElseGet(
            idle.poll(), () -> agent.converse(new Caller(actor, Caller.Kind.CLIENT, stateCommit)));
    Result result = conversation.call(call, channel);
    idle.push(conversation);
    return new Result(
        result.tool(),
        result.args(),
        result.risk(),
        result.operation(),
        result.outcome(),
        result.preview(),
        Stream.concat(result.warnings().stream(), notices.stream()).toList(),
        result.error(),
        result.dryRun());
  }
}
