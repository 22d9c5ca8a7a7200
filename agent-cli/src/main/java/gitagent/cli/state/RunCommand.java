package gitagent.cli.state;

import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Syntax;
import gitagent.contract.Caller;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.View;
import gitagent.llm.ToolCall;
import gitagent.loop.Conversation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code git-agent run WORKFLOW}. */
public final class RunCommand implements Command {
  @Override
  public Syntax syntax() {
    return Syntax.of("run WORKFLOW [NAME=VALUE…]", "Run a workflow as one previewed plan.");
  }

  @Override
  public boolean fits(List<String> words) {
    return words.stream().skip(1).allMatch(word -> word.indexOf('=') > 0);
  }

  @Override
  public int run(Invocation in) {
    if (in.words().isEmpty()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "run needs the name of a workflow.",
          "`git-agent state show` lists them.");
    }
    String name = in.words().get(0);
    Map<String, String> inputs = new LinkedHashMap<>();
    in.words().stream()
        .skip(1)
        .map(word -> word.split("=", 2))
        .forEach(pair -> inputs.put(pair[0], pair[1]));
    Conversation conversation = in.conversation();
    View view = View.of(in.agent().repo(), conversation.caller().stateCommit());
    if (view.workflows().stream().anyMatch(workflow -> workflow.name().equals(name))) {
      in.showNotices();
    } else if (ReviewCommands.of(in).offer(name)) {
      conversation = in.agent().converse(in.agent().actor(), Caller.Kind.PERSON);
    }
    ToolCall call = ToolCall.of("run_workflow", "name", name, "inputs", inputs);
    return in.finish(
        conversation.command(
            List.of(call),
            "run " + String.join(" ", in.words()),
            String.join("\n", inputs.values()),
            in.channel()));
  }
}
