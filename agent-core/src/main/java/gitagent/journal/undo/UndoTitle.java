package gitagent.journal.undo;

import gitagent.journal.snapshot.Snapshot;
import gitagent.journal.snapshot.SnapshotKind;
import gitagent.journal.snapshot.SnapshotOrigin;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Names a change in a sentence. */
public final class UndoTitle {
  private static final int QUOTED = 100;

  private UndoTitle() {}

  /** For snapshots that are oldest first. Each request among them is named once. */
  public static String of(List<Snapshot> snapshots) {
    Map<String, List<Snapshot>> requests = new LinkedHashMap<>();
    snapshots.forEach(
        s -> requests.computeIfAbsent(s.origin().requestId(), id -> new ArrayList<>()).add(s));
    List<List<Snapshot>> all = List.copyOf(requests.values());
    Optional<Snapshot> start =
        snapshots.stream()
            .filter(Snapshot::beginsOperation)
            .findFirst()
            .filter(first -> all.get(0).contains(first));
    if (all.size() > 1
        && start.isPresent()
        && all.stream().skip(1).noneMatch(later -> later.get(0).operation().from().isEmpty())) {
      return "the whole "
          + start.get().operation().to()
          + " that began with "
          + ofRequest(all.get(0));
    }
    return Words.list(
        all.stream().map(all.size() == 1 ? UndoTitle::ofRequest : UndoTitle::briefly).toList(), 3);
  }

  /** Among several, a request goes by its own words, which read the same in every language. */
  private static String briefly(List<Snapshot> request) {
    SnapshotOrigin origin = request.get(request.size() - 1).origin();
    return origin.kind() == SnapshotKind.REQUEST && !origin.request().isBlank()
        ? "\"" + asked(origin) + "\" (" + origin.id() + ")"
        : ofRequest(request);
  }

  private static String asked(SnapshotOrigin origin) {
    return Words.cut(origin.request().lines().findFirst().orElse(""), QUOTED);
  }

  private static String ofRequest(List<Snapshot> request) {
    Snapshot last = request.get(request.size() - 1);
    SnapshotOrigin origin = last.origin();
    String asked = asked(origin);
    String who = origin.id() + ", by " + origin.actor();
    String tools = Words.list(request.stream().map(s -> s.origin().tool()).toList(), 6);
    return switch (origin.kind()) {
      case REQUEST ->
          asked.equals(tools) || asked.isBlank()
              ? tools + " (" + who + ")"
              : "\"" + asked + "\" (" + tools + "; " + who + ")";
      case COMMAND -> "`" + asked + "` (" + who + ")";
      case UNENDED -> "what changed during or after `" + asked + "` (" + who + ")";
      case CHECKPOINT ->
          "the checkpoint "
              + (asked.isEmpty() ? origin.id() : "\"" + asked + "\" (" + origin.id() + ")");
      case START, BRIDGE -> "an automatic checkpoint";
      case OUTSIDE, WATCHED, TRACED ->
          "a change outside git-agent"
              + (last.dropped().isEmpty() ? "" : " that dropped " + Words.list(last.dropped(), 3))
              + " ("
              + (asked.isEmpty() ? "" : asked + "; ")
              + origin.id()
              + ")";
    };
  }
}
