package gitagent.guard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.ArgumentMeanings;
import gitagent.contract.Arguments;
import gitagent.contract.Context;
import gitagent.contract.Dialogue;
import gitagent.contract.Plan;
import gitagent.contract.Registry;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import java.util.List;
import java.util.stream.Stream;

/** A call of a known tool, with the arguments that were pinned when it was shown. */
record Call(Tool<?> tool, JsonNode args) {
  static Call parse(ToolCall call, Registry registry, boolean trusted) {
    Tool<?> tool =
        registry
            .find(call.name())
            .filter(found -> trusted || !found.spec().has(Spec.Trait.UNLISTED))
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.UNKNOWN_TOOL,
                        "There is no tool called " + call.name() + ".",
                        "Use a name from the tool list, which `git-agent tools` prints."));
    String json = call.arguments();
    return new Call(tool, json.isBlank() ? Json.object() : Json.parse(json));
  }

  String name() {
    return tool.spec().name();
  }

  boolean isRead() {
    return tool.spec().usual() == Risk.READ;
  }

  void validate(Context context) {
    Arguments.bind(tool.spec(), args, context.repo().layout());
  }

  /** The calls that this one stands for: itself, unless it is a composite. */
  List<Call> expand(Context context) {
    if (!(tool instanceof Tool.Composite<?> composite)) {
      validate(context);
      return List.of(this);
    }
    return expand(composite, context).stream()
        .map(inner -> parse(inner, context.registry(), true))
        .peek(inner -> inner.validate(context))
        .toList();
  }

  private <A extends Record> List<ToolCall> expand(Tool.Composite<A> composite, Context context) {
    return composite.expand(bind(composite, context), context);
  }

  /** The calls that a person makes of this one, if it leaves a choice to them. */
  List<Call> guidedBy(Dialogue person, Context context) {
    return tool instanceof Tool.Guided<?> guided
        ? guidedBy(guided, person, context)
        : List.of(this);
  }

  private <A extends Record> List<Call> guidedBy(
      Tool.Guided<A> guided, Dialogue person, Context context) {
    A bound = bind(guided, context);
    if (!guided.asks(bound)) {
      return List.of(this);
    }
    refuseDuringOperation(context.repo());
    person.begin();
    return guided.guide(bound, context, person).stream()
        .map(chosen -> new Call(tool, args.<ObjectNode>deepCopy().setAll(chosen)))
        .toList();
  }

  Plan plan(Context context) {
    return ArgumentMeanings.plan(tool, args, context);
  }

  void refuseDuringOperation(Repo repo) {
    if (!isRead() && !tool.spec().has(Spec.Trait.DURING_OPERATION)) {
      repo.requireNoOperation(name());
    }
  }

  /** Every string in its arguments. */
  Stream<String> words() {
    return args.valueStream()
        .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
        .filter(JsonNode::isTextual)
        .map(JsonNode::asText);
  }

  private <A extends Record> A bind(Tool<A> typed, Context context) {
    return Arguments.bind(typed.spec(), args, context.repo().layout());
  }

  Call pinnedBy(Plan plan) {
    ObjectNode all = args.deepCopy();
    plan.pinned().forEach(all::put);
    return new Call(tool, all);
  }
}
