package gitagent.journal.snapshot;

import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.RemoteUpdate;
import gitagent.contract.Step;
import gitagent.error.Failure;
import gitagent.git.IndexListing;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.journal.log.JournalPaths;
import gitagent.journal.log.TypedRequest;
import gitagent.text.Json;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A worktree's last request in words, with all that was read before its first change. A snapshot
 * keeps only what differs afterwards, which cannot tell later edits from what was there before. A
 * request must work where this cannot be written, so a failure to write is let pass.
 */
public final class LastRequest {
  private static final String FETCHED = "fetched";
  private static final String PUSHED = "pushed";
  private static final String TRACKING = "refs/remotes/";

  /** A longer listing of the index belongs to a repository that is too large for a case. */
  private static final long LISTING_BYTES = 8 << 20;

  /**
   * The repository before a request, as if the request's fetches had come first.
   *
   * @param values every ref, stash, setting and index entry, and the files that were saved
   * @param untracked what git listed as such, where a folder stands for all that it holds
   */
  public record Start(
      Instant time,
      Map<PartKey, String> values,
      Set<RepoPath> untracked,
      List<RemoteUpdate> pushes) {}

  private final JournalPaths journal;
  private final Path request;
  private final Path start;
  private final Path listing;
  private final Path traffic;

  public LastRequest(JournalPaths journal) {
    this.journal = journal;
    request = journal.lastRequest().resolve("request.json");
    start = journal.lastRequest().resolve("start.jsonl");
    listing = journal.lastRequest().resolve("index");
    traffic = journal.lastRequest().resolve("remotes.jsonl");
  }

  /** Keeps the state before a change, if that is its request's first. The caller holds the lock. */
  public void began(StateBefore before) {
    try {
      if (!startOf()
          .map(SnapshotOrigin::requestId)
          .equals(Optional.of(before.origin().requestId()))) {
        for (Path old : List.of(start, listing, traffic)) {
          Files.deleteIfExists(old);
        }
        Path index = journal.listings().resolve(before.listing());
        if (Files.size(index) <= LISTING_BYTES) {
          PrivateFiles.directory(journal.lastRequest());
          Files.copy(index, listing);
          Files.copy(journal.pending(), start);
        }
      }
    } catch (IOException unwritable) {
      // The request cannot become a case, and whoever tries is told so.
    }
  }

  /** Keeps what a change learnt from the remotes and sent to them, which no snapshot holds. */
  public void changed(Plan plan, Map<PartKey, String> before, Map<PartKey, String> after) {
    List<Step> remote =
        plan.steps().stream().filter(step -> step.reach() == Step.Reach.REMOTE).toList();
    if (remote.isEmpty()) {
      return;
    }
    try {
      List<List<String>> rows = rows();
      Set<PartKey> pushed = new HashSet<>();
      pushes(rows).forEach(push -> pushed.add(mirror(push)));
      for (RemoteUpdate push : remote.stream().flatMap(step -> step.pushes().stream()).toList()) {
        PartKey mirror = mirror(push);
        if (pushed.add(mirror) && mirror.name().startsWith(TRACKING)) {
          rows.add(List.of(FETCHED, mirror.name(), before.getOrDefault(mirror, "")));
        }
        // A signature gives a commit another id than it had in the rehearsal.
        String sent = push.commit() == null ? "" : after.getOrDefault(mirror, push.commit());
        rows.add(List.of(PUSHED, push.remote(), push.ref(), sent));
      }
      boolean fetches = remote.stream().anyMatch(step -> step.pushes().isEmpty());
      Set<PartKey> refs = new HashSet<>(before.keySet());
      refs.addAll(after.keySet());
      refs.removeIf(key -> !key.is(PartKind.REF) || pushed.contains(key));
      for (PartKey ref : refs) {
        boolean isNewTag = ref.name().startsWith("refs/tags/") && !before.containsKey(ref);
        if (ref.name().startsWith(TRACKING) || (fetches && isNewTag)) {
          rows.add(List.of(FETCHED, ref.name(), after.getOrDefault(ref, "")));
        }
      }
      RowFile.write(journal, traffic, Json.object(), rows.stream());
    } catch (IOException | Failure unwritable) {
      // Without the start, no case is made that lacks its pushes.
      start.toFile().delete();
    }
  }

  public void ended(TypedRequest typed) {
    try {
      PrivateFiles.write(request, Json.write(Json.of(typed)));
    } catch (IOException unwritable) {
      // A read must work on a full disk, and in a repository that is not ours to write.
    }
  }

  /** Empty if there has been none, or its record was cut off. */
  public Optional<TypedRequest> read() {
    try {
      return Optional.of(Json.record(Json.parse(Files.readString(request)), TypedRequest.class));
    } catch (IOException | Failure none) {
      return Optional.empty();
    }
  }

  /**
   * The state before a request, unless another's has replaced it. For one that changed nothing it
   * is the present state. The caller holds the lock.
   */
  public Optional<Start> before(TypedRequest typed, Repo repo) throws IOException {
    if (typed.operations().isEmpty()) {
      ContentStore contents = new ContentStore(repo);
      SnapshotOrigin origin = SnapshotOrigin.seen(SnapshotKind.CHECKPOINT, "", "", journal);
      StateBefore now = StateBefore.take(repo, origin, Plan.answer(Outcome.of("")), contents);
      RunningTotal.add(journal, contents.publish());
      return Optional.of(whole(now, journal.listings().resolve(now.listing()), List.of()));
    }
    return startOf().filter(origin -> origin.id().equals(typed.operations().get(0))).isEmpty()
        ? Optional.empty()
        : Optional.of(whole(StateBefore.read(start), listing, rows()));
  }

  private static Start whole(StateBefore before, Path index, List<List<String>> rows)
      throws IOException {
    Map<PartKey, String> values = new LinkedHashMap<>(before.values());
    try (InputStream in = Files.newInputStream(index)) {
      new IndexListing(in, before.marked(StateBefore.Mark.INTENDED))
          .forEach(row -> values.put(PartKey.of(PartKind.INDEX, row.path()), row.lines()));
    }
    rows.stream()
        .filter(row -> row.get(0).equals(FETCHED))
        .forEach(row -> values.put(new PartKey(PartKind.REF, row.get(1)), row.get(2)));
    return new Start(
        before.origin().time(), values, before.marked(StateBefore.Mark.UNTRACKED), pushes(rows));
  }

  /** The ref here that shows what a push did: the tracking branch, or the tag itself. */
  private static PartKey mirror(RemoteUpdate push) {
    String name = push.ref().replace("refs/heads/", TRACKING + push.remote() + "/");
    return new PartKey(PartKind.REF, RawRecords.raw(name));
  }

  private static List<RemoteUpdate> pushes(List<List<String>> rows) {
    return rows.stream()
        .filter(row -> row.get(0).equals(PUSHED))
        .map(
            row ->
                new RemoteUpdate(row.get(1), row.get(2), row.get(3).isEmpty() ? null : row.get(3)))
        .toList();
  }

  private List<List<String>> rows() throws IOException {
    List<List<String>> rows = new ArrayList<>();
    if (Files.exists(traffic)) {
      RowFile.forEach(traffic, rows::add);
    }
    return rows;
  }

  private Optional<SnapshotOrigin> startOf() {
    try {
      return Optional.of(RowFile.header(start, SnapshotOrigin::parse));
    } catch (IOException | Failure none) {
      return Optional.empty();
    }
  }
}
