package gitagent.journal;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.git.Head;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.journal.log.JournalEntry;
import gitagent.journal.snapshot.GitState;
import gitagent.journal.snapshot.PartChange;
import gitagent.journal.snapshot.PartKey;
import gitagent.journal.snapshot.PartKind;
import gitagent.text.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The few facts from a snapshot that go into the audit log, which outlives it. */
final class EntrySummary {
  private static final int CHANGES_LISTED = 20;

  private EntrySummary() {}

  static JsonNode state(Map<PartKey, String> values, Repo repo) {
    Head head = GitState.head(values);
    return Json.object()
        .with("branch", head.ref() == null ? null : JournalEntry.brief(GitState.words(head)))
        .with("head", head.commit() == null ? null : head.commit().hex())
        .with("operation", repo.operation().map(Operation::id))
        .with(
            "stash_count", values.keySet().stream().filter(key -> key.is(PartKind.STASH)).count());
  }

  static JsonNode changes(List<PartChange> changes) {
    return Json.of(
        changes.stream()
            .filter(change -> !change.key().isIncidental())
            .sorted(Comparator.comparing((PartChange change) -> change.key().kind()))
            .map(change -> change.is(PartKind.STATE) ? "state files in .git" : change.key().words())
            .distinct()
            .limit(CHANGES_LISTED)
            .map(JournalEntry::brief)
            .toList());
  }
}
