package gitagent.tools.state;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Arguments;
import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.knowledge.Knowledge;
import gitagent.knowledge.Permissions;
import gitagent.knowledge.View;
import gitagent.knowledge.disk.TeamFolder;
import gitagent.knowledge.item.Workflow;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a workflow of the pinned version into the calls of one plan. */
public final class RunWorkflow implements Tool.Composite<RunWorkflow.Args> {
  private static final String MESSAGE = "message";
  private static final String WHOLE_MESSAGE = "${message}";

  record Args(String name, @Nullable Map<String, String> inputs) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "run_workflow",
        "Run an accepted workflow.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.OPEN_WORLD,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.DURING_OPERATION);
  }

  @Override
  public List<ToolCall> expand(Args args, Context context) {
    List<Workflow> all = View.of(context).workflows();
    Workflow workflow =
        all.stream()
            .filter(w -> w.name().equals(args.name()))
            .findFirst()
            .orElseThrow(() -> unknown(args.name(), all, context.repo()));
    if (context.caller().kind() == Caller.Kind.UNATTENDED) {
      Permissions permissions = Permissions.now(context.repo());
      workflow.steps().forEach(step -> permissions.require(step.name()));
    }
    Map<String, String> inputs =
        inputs(workflow, Objects.requireNonNullElse(args.inputs(), Map.of()), context);
    return workflow.steps().stream().map(step -> call(step, inputs)).toList();
  }

  private static Map<String, String> inputs(
      Workflow workflow, Map<String, String> given, Context context) {
    String usage =
        "Run it as `git-agent run "
            + workflow.name()
            + workflow.inputs().stream()
                .map(name -> " " + name + "=VALUE")
                .collect(Collectors.joining())
            + "`.";
    for (String name : given.keySet()) {
      if (!workflow.inputs().contains(name)) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            workflow.name() + " has no input called " + name + ".",
            usage);
      }
    }
    for (String name : workflow.inputs()) {
      if (!given.containsKey(name) && !name.equals(MESSAGE)) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS, workflow.name() + " needs the input " + name + ".", usage);
      }
    }
    Map<String, String> inputs = new TreeMap<>(given);
    if (workflow.inputs().contains(MESSAGE)
        && !given.containsKey(MESSAGE)
        && !commitWritesIt(workflow)) {
      inputs.put(
          MESSAGE,
          generate(context.registry().find("generate_commit_message").orElseThrow(), context));
    }
    return inputs;
  }

  /** Then the commit's own step generates it, which works even if a script makes the changes. */
  private static boolean commitWritesIt(Workflow workflow) {
    List<Workflow.Task> users =
        workflow.steps().stream()
            .filter(step -> Json.write(step.args()).contains(WHOLE_MESSAGE))
            .toList();
    return workflow.steps().stream().anyMatch(step -> step.name().equals("commit_changes"))
        && users.stream()
            .allMatch(
                step ->
                    step.name().equals("commit_changes")
                        && step.args().path(MESSAGE).asText().equals(WHOLE_MESSAGE));
  }

  private static <A extends Record> String generate(Tool<A> tool, Context context) {
    A none = Arguments.bind(tool.spec(), Json.object(), context.repo().layout());
    return tool.plan(none, context)
        .report()
        .after(context.repo(), "")
        .data()
        .path(MESSAGE)
        .asText();
  }

  private static ToolCall call(Workflow.Task step, Map<String, String> inputs) {
    if (step.script()) {
      return ToolCall.of(
          RunScript.NAME, "name", step.name(), "args", fill(step.args(), inputs), "inputs", inputs);
    }
    List<Object> args = new ArrayList<>();
    for (Map.Entry<String, JsonNode> arg : step.args().properties()) {
      if (inputs.containsKey(MESSAGE) || !arg.getValue().asText().equals(WHOLE_MESSAGE)) {
        args.add(arg.getKey());
        args.add(fill(arg.getValue(), inputs));
      }
    }
    return ToolCall.of(step.name(), args.toArray());
  }

  /** One pass, so that a value is never searched for placeholders of its own. */
  private static JsonNode fill(JsonNode value, Map<String, String> inputs) {
    return value.isArray()
        ? Json.of(value.valueStream().map(item -> fill(item, inputs)).toList())
        : Json.of(
            Workflow.PLACEHOLDER
                .matcher(value.asText())
                .replaceAll(
                    used -> Matcher.quoteReplacement(inputs.getOrDefault(used.group(1), ""))));
  }

  private static Failure unknown(String name, List<Workflow> all, Repo repo) {
    if (View.of(repo, Knowledge.active(repo).orElse(null)).workflows().stream()
        .anyMatch(w -> w.name().equals(name))) {
      return new Failure(
          ErrorCode.NOT_FOUND,
          name + " was accepted after this conversation began.",
          "Start a new conversation to use it.");
    }
    if (TeamFolder.read(repo)
        .filter(team -> !team.isSettled() && team.hasWorkflow(name))
        .isPresent()) {
      return new Failure(
          ErrorCode.APPROVAL_REQUIRED,
          "The team's workflow " + name + " is not accepted, so nothing ran.",
          "A person can read and accept it with `git-agent state review`.");
    }
    return new Failure(
        ErrorCode.NOT_FOUND,
        "No accepted workflow is called " + name + ".",
        all.isEmpty()
            ? "`git-agent state show` lists what waits for review."
            : "The workflows are "
                + Words.list(all.stream().map(Workflow::name).toList(), 20)
                + ".");
  }
}
