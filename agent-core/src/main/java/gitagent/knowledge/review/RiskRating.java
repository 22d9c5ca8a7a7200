package gitagent.knowledge.review;

import gitagent.knowledge.item.Automation;
import gitagent.knowledge.item.Catalog;
import gitagent.knowledge.item.Policy;
import gitagent.knowledge.store.ItemEdit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sets a change's risk from what it does. */
final class RiskRating {
  private RiskRating() {}

  /** Rates valid edits, given the project's files once they are made. */
  static StateChange.Level of(List<ItemEdit> edits, Map<String, String> project) {
    Map<String, String> automations = new HashMap<>(project);
    automations.keySet().removeIf(path -> !path.startsWith("automations/"));
    List<String> scheduled =
        Catalog.parse(automations).automations().stream().map(Automation::workflow).toList();
    return edits.stream().anyMatch(edit -> isHigh(edit, scheduled))
        ? StateChange.Level.HIGH
        : StateChange.Level.MEDIUM;
  }

  private static boolean isHigh(ItemEdit edit, List<String> scheduled) {
    return switch (edit.item().kind()) {
      case MEMORY, SKILL -> false;
      case SCRIPT, AUTOMATION -> edit.after() != null;
      // Editing what an automation runs is editing the automation.
      case WORKFLOW -> scheduled.contains(edit.item().name());
      case POLICY -> policy(edit.after()).isLooserThan(policy(edit.before()));
    };
  }

  private static Policy policy(@Nullable String text) {
    return text == null ? Policy.NONE : Policy.parse(Policy.FILE, text);
  }
}
