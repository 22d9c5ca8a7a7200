package gitagent.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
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
  private final Vault vault;
  private final Map<Path, Integer> users = new HashMap<>();
  private final Map<Snapshot, Set<Path>> files = new HashMap<>();
  private long total;

  private Expiry(Vault vault) {
    this.vault = vault;
  }

  /** Counts a new snapshot's bytes. Reading every snapshot is slow, so a running total decides. */
  static void after(Vault vault, Limits limits, long added) throws IOException {
    long total = usage(vault) + added;
    Instant now = Instant.now();
    Instant oldest = Snapshot.read(Snapshot.files(vault).get(0)).label().time();
    // The slack makes each sweep remove a batch, and not one snapshot at every change.
    Instant overdue = now.minus(limits.age()).minus(limits.age().dividedBy(30));
    if (total > limits.total() || oldest.isBefore(overdue)) {
      total = new Expiry(vault).sweep(limits, now).orElse(total);
    }
    try (OutputStream out = Disk.create(vault.usage())) {
      out.write(Long.toString(total).getBytes(UTF_8));
    }
  }

  private static long usage(Vault vault) throws IOException {
    String text =
        Files.exists(vault.usage()) ? new String(Files.readAllBytes(vault.usage()), UTF_8) : "";
    return text.matches("\\d{1,18}") ? Long.parseLong(text) : 0;
  }

  /** Gives the size that is left, unless nothing could go. */
  private Optional<Long> sweep(Limits limits, Instant now) throws IOException {
    List<Snapshot> all = Snapshot.all(vault);
    Map<String, List<Snapshot>> requests = new LinkedHashMap<>();
    all.forEach(
        s -> requests.computeIfAbsent(s.label().requestId(), id -> new ArrayList<>()).add(s));
    requests.remove(all.get(all.size() - 1).label().requestId());
    Instant safeSince = now.minus(Limits.SAFE_AGE);
    requests
        .values()
        .removeIf(
            request ->
                request.stream()
                    .anyMatch(s -> s.holdsWork() && s.label().time().isAfter(safeSince)));
    if (requests.isEmpty()) {
      return Optional.empty();
    }
    for (Snapshot snapshot : all) {
      count(snapshot);
    }
    long goal = total > limits.total() ? limits.total() / 10 * 9 : limits.total();
    for (List<Snapshot> request : requests.values()) {
      Instant time = request.get(request.size() - 1).label().time();
      if (total > goal || time.isBefore(now.minus(limits.age()))) {
        for (Snapshot snapshot : request) {
          release(snapshot);
        }
      }
    }
    // Snapshots go first, so that a crash here leaves none without its contents.
    for (Path directory : List.of(vault.contents(), vault.packs())) {
      for (Path file : Disk.list(directory)) {
        if (!users.containsKey(file)) {
          Files.delete(file);
        }
      }
    }
    return Optional.of(total);
  }

  private void count(Snapshot snapshot) throws IOException {
    Snapshot.Body body = snapshot.body();
    Set<Path> used = new HashSet<>(List.of(snapshot.file(), vault.pack(snapshot.id())));
    Stream.concat(
            body.files().values().stream(),
            body.changes().stream().filter(c -> c.is(Part.STATE)).map(c -> Node.parse(c.from())))
        .filter(node -> node.is(Node.Kind.FILE))
        .forEach(node -> used.add(vault.contents().resolve(node.content())));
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
