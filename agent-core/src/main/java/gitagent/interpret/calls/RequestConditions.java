package gitagent.interpret.calls;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.WorkPath;
import gitagent.git.Repo;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a request says besides its instructions, and whether a plan keeps to it. */
final class RequestConditions {
  private final Repo repo;
  private final Set<String> ruledOut = new HashSet<>();
  private final List<List<String>> needed = new ArrayList<>();
  private final List<List<String>> remarks = new ArrayList<>();
  private final List<String> spared = new ArrayList<>();

  RequestConditions(Repo repo) {
    this.repo = repo;
  }

  void ruleOut(List<String> tools) {
    ruledOut.addAll(tools);
  }

  void needOneOf(List<String> tools) {
    needed.add(tools);
  }

  void remarkOn(List<String> names) {
    remarks.add(names);
  }

  void spare(String path) {
    spared.add(WorkPath.resolve(path, repo.layout()));
  }

  boolean areKeptBy(List<ToolCall> calls) {
    if (calls.isEmpty()) {
      return needed.isEmpty() && remarks.isEmpty() && spared.isEmpty();
    }
    List<String> tools = calls.stream().map(ToolCall::name).toList();
    return Collections.disjoint(tools, ruledOut)
        && needed.stream().noneMatch(meeting -> Collections.disjoint(tools, meeting))
        && remarks.stream().flatMap(List::stream).allMatch(name -> actsOn(calls, name))
        && spared.stream().allMatch(path -> calls.stream().allMatch(call -> spares(call, path)));
  }

  /**
   * Whether the calls act on something that the request remarked on. "Topic is ready, push it" must
   * not push another branch that happens to be checked out.
   */
  private boolean actsOn(List<ToolCall> calls, String name) {
    return name.equals("HEAD")
        || name.equals(repo.status().head())
        || repo.branch().equals(Optional.of(name))
        || calls.stream().anyMatch(call -> call.arguments().contains("\"" + name + "\""));
  }

  /** Only a push, or a call that lists its paths, is sure to leave another file as it is. */
  private boolean spares(ToolCall call, String path) {
    JsonNode args = Json.parse(call.arguments());
    List<String> named =
        Stream.concat(args.path("paths").valueStream(), Stream.ofNullable(args.get("path")))
            .map(given -> WorkPath.resolve(given.asText(), repo.layout()))
            .toList();
    return call.name().equals("push")
        || (!named.isEmpty()
            && named.stream()
                .noneMatch(one -> WorkPath.isWithin(path, one) || WorkPath.isWithin(one, path)));
  }
}
