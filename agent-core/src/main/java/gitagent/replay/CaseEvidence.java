package gitagent.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.GitAgent;
import gitagent.cases.CaseResult;
import gitagent.cases.CaseShelf;
import gitagent.cases.KeptCase;
import gitagent.error.Failure;
import gitagent.knowledge.review.StateChange;
import gitagent.knowledge.review.VersionLookup;
import gitagent.text.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What earlier runs of the cases say about a candidate or a version. Reading it runs nothing.
 *
 * @param command the one that runs them
 * @param problem why the cases cannot be read
 */
public record CaseEvidence(List<Row> results, String command, @Nullable String problem) {
  /**
   * One case. A result is null if the case has not run under those items.
   *
   * @param active the result under the active version, to compare with
   */
  public record Row(String name, @Nullable CaseResult result, @Nullable CaseResult active) {}

  /** A damaged case must not stand in the way of a review, so it is only named. */
  public static CaseEvidence of(GitAgent agent, StateChange change) {
    String command = "git-agent state compare " + change.shortId();
    try {
      return new CaseEvidence(rows(agent, change), command, null);
    } catch (Failure unreadable) {
      return new CaseEvidence(
          List.of(), command, unreadable.getMessage() + " " + unreadable.hint());
    }
  }

  /** A change's JSON, with the evidence as its field "cases". */
  public static ObjectNode beside(GitAgent agent, StateChange change) {
    return Json.fields(change).set("cases", Json.of(of(agent, change)));
  }

  /** The same for several. */
  public static JsonNode beside(GitAgent agent, List<StateChange> changes) {
    return Json.of(changes.stream().map(change -> beside(agent, change)).toList());
  }

  private static List<Row> rows(GitAgent agent, StateChange change) {
    CaseShelf shelf = new CaseShelf(agent.repo());
    List<KeptCase> cases = shelf.all();
    if (cases.isEmpty()) {
      return List.of();
    }
    VersionLookup versions = new VersionLookup(agent.state());
    String own = versions.named(change.id()).fingerprint();
    String active = versions.named("active").fingerprint();
    return cases.stream()
        .map(
            kept ->
                new Row(
                    kept.name(),
                    shelf.result(kept, own).orElse(null),
                    shelf.result(kept, active).orElse(null)))
        .toList();
  }
}
