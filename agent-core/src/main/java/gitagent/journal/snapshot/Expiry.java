package gitagent.journal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.journal.log.JournalPaths;
import gitagent.worktree.FileState;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Lets old snapshots go, a whole request at a time. Its caller holds the lock. */
final class Expiry {
  private final JournalPaths journal;
  private final Map<Path, Integer> users = new HashMap<>();
  private final Map<Snapshot, Set<Path>> files = new HashMap<>();
  private long total;

  private Expiry(JournalPaths journal) {
    this.journal = journal;
  }

  /** Counts a new snapshot's bytes. Reading every snapshot is slow, so a running total decides. */
  static void after(JournalPaths journal, SnapshotLimits limits, long added) throws IOException {
    long total = usage(journal) + added;
    Instant now = Instant.now();
    Instant oldest = Snapshot.read(Snapshot.files(journal).get(0)).origin().time();
    // The slack makes each sweep remove a batch, and not one snapshot at every change.
    Instant overdue = now.minus(limits.age()).minus(limits.age().dividedBy(30));
    if (total > limits.total() || oldest.isBefore(overdue)) {
      total = new Expiry(journal).sweep(limits, now).orElse(total);
    }
    PrivateFiles.write(journal.usage(), Long.toString(total));
  }

  private static long usage(JournalPaths journal) throws IOException {
    String text =
        Files.exists(journal.usage()) ? new String(Files.readAllBytes(journal.usage()), UTF_8) : "";
    return text.matches("\\d{1,18}") ? Long.parseLong(text) : 0;
  }

  /** Gives the size that is left, unless nothing could go. */
  private Optional<Long> sweep(SnapshotLimits limits, Instant now) throws IOException {
    List<Snapshot> all = Snapshot.all(journal);
    Map<String, List<Snapshot>> requests = new LinkedHashMap<>();
    all.forEach(
        s -> requests.computeIfAbsent(s.origin().requestId(), id -> new ArrayList<>()).add(s));
    requests.remove(all.get(all.size() - 1).origin().requestId());
    Instant safeSince = now.minus(SnapshotLimits.SAFE_AGE);
    requests
        .values()
        .removeIf(
            request ->
                request.stream()
                    .anyMatch(s -> s.holdsWork() && s.origin().time().isAfter(safeSince)));
    if (requests.isEmpty()) {
      return Optional.empty();
    }
    for (Snapshot snapshot : all) {
      count(snapshot);
    }
    long goal = total > limits.total() ? limits.total() / 10 * 9 : limits.total();
    for (List<Snapshot> request : requests.values()) {
      Instant time = request.get(request.size() - 1).origin().time();
      if (total > goal || time.isBefore(now.minus(limits.age()))) {
        for (Snapshot snapshot : request) {
          release(snapshot);
        }
      }
    }
    // Snapshots go first, so that a crash here leaves none without its contents.
    for (Path directory : List.of(journal.contents(), journal.packs())) {
      for (Path file : PrivateFiles.list(directory)) {
        if (!users.containsKey(file)) {
          Files.delete(file);
        }
      }
    }
    return Optional.of(total);
  }

  private void count(Snapshot snapshot) throws IOException {
    Snapshot.Body body = snapshot.body();
    Set<Path> used = new HashSet<>(List.of(snapshot.file(), journal.pack(snapshot.id())));
    Stream.concat(
            body.files().values().stream(),
            body.changes().stream().filter(c -> c.is(PartKind.STATE)).map(c -> c.file().from()))
        .filter(node -> node.is(FileState.Kind.FILE))
        .forEach(node -> used.add(journal.content(node.id())));
    used.removeIf(file -> !Files.exists(file));
    files.put(snapshot, used);
    for (Path file : used) {
      if (users.merge(file, 1, Integer::sum) == 1) {
        total += Files.size(file);
      }
    }
  }

  private void release(Snapshot snapshot) throws IOException {
    for (Path file : files.getOrDefault(snapshot, Set.of())) {
      if (users.computeIfPresent(file, (same, count) -> count == 1 ? null : count - 1) == null) {
        total -= Files.size(file);
      }
    }
    Files.delete(snapshot.file());
  }
}
