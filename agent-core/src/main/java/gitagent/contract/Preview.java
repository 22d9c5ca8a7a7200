package gitagent.contract;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.git.Commit;
import gitagent.git.RepoPath;
import gitagent.patch.FileChange;
import gitagent.text.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a person is asked to agree to.
 *
 * @param revised whether this replaces a preview that no longer fits the repository
 * @param forecast null unless the front end asked for one
 */
public record Preview(List<Item> items, boolean revised, @Nullable Forecast forecast) {
  private static final int ITEMS_LISTED = 50;

  public Preview(List<Item> items, boolean revised) {
    this(items, revised, null);
  }

  /** One call of the plan. */
  public record Item(String tool, JsonNode args, Plan plan) {}

  public List<Step> steps() {
    return items.stream().flatMap(item -> item.plan().steps().stream()).toList();
  }

  public Risk risk() {
    return steps().stream().map(Step::risk).reduce(Risk.READ, Risk::max);
  }

  /** Whether undo can take back all of it. */
  public boolean isLocal() {
    return steps().stream().allMatch(s -> s.reach() == Step.Reach.LOCAL || s.risk() == Risk.READ);
  }

  /** Whether the answer "always" may be offered: it covers only what undo can take back. */
  public boolean offersAlways() {
    return isLocal() && risk() != Risk.DESTRUCTIVE;
  }

  /** The destructive steps that name no loss, in words. The second question lists them too. */
  public List<String> otherDangers() {
    return steps().stream()
        .filter(step -> step.risk() == Risk.DESTRUCTIVE && step.losses().isEmpty())
        .map(Step::words)
        .toList();
  }

  /** What would go, in words. A long list ends with the count of the rest. */
  public List<String> losses() {
    // The commit that an amend replaces is the one that the push after it drops.
    Set<String> commits = new HashSet<>();
    return lines(
        steps().stream()
            .flatMap(step -> step.losses().stream())
            .filter(loss -> !loss.key().startsWith(Loss.sourceOf("")) || commits.add(loss.key()))
            .toList());
  }

  public List<String> warnings() {
    return items.stream().flatMap(item -> item.plan().warnings().stream()).distinct().toList();
  }

  public List<Finding> findings() {
    // What a commit brings in, the push after it finds again.
    Set<String> ids = new HashSet<>();
    return items.stream()
        .flatMap(item -> item.plan().findings().stream())
        .filter(finding -> ids.add(finding.id()))
        .toList();
  }

  public ObjectNode toJson() {
    ArrayNode steps = Json.array();
    for (Item item : items) {
      for (Step step : item.plan().steps()) {
        steps.add(
            Json.object("tool", item.tool(), "description", step.words(), "risk", step.risk())
                .<ObjectNode>set("commands", Json.of(step.action().commands()))
                .<ObjectNode>set("typed", Json.of(step.action().typed()))
                .<ObjectNode>set("losses", Json.of(lines(step.losses())))
                .put("undoable", step.reach().isUndoable())
                .put("detail", step.detail())
                .<ObjectNode>set("effect", effectJson(step.effect())));
      }
    }
    return Json.object(
        "risk", risk(), "steps", steps, "findings", findings(), "warnings", warnings());
  }

  private static JsonNode effectJson(@Nullable Effect effect) {
    if (effect == null) {
      return Json.of(null);
    }
    Stream<String> files =
        Stream.concat(
            effect.committed().stream().map(FileChange::path),
            Stream.concat(effect.files().keySet().stream(), effect.index().keySet().stream())
                .map(RepoPath::toString));
    return Json.object(
        "files", files.distinct().limit(ITEMS_LISTED).toList(),
        "commits", effect.made().stream().limit(ITEMS_LISTED).map(Commit::oneLine).toList(),
        "refs", effect.refs().keySet().stream().limit(ITEMS_LISTED).toList(),
        "conflicts", effect.conflicts().stream().limit(ITEMS_LISTED).toList());
  }

  private static List<String> lines(List<Loss> losses) {
    Stream<String> listed = losses.stream().limit(ITEMS_LISTED).map(Loss::words);
    int rest = losses.size() - ITEMS_LISTED;
    return (rest > 0 ? Stream.concat(listed, Stream.of("and " + rest + " more")) : listed).toList();
  }
}
