package gitagent.knowledge.sync;

import gitagent.git.GitCommand;
import gitagent.git.SideRepository;
import gitagent.knowledge.disk.Project;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.disk.SyncLedger;
import gitagent.knowledge.item.Item;
import gitagent.knowledge.review.Arrivals;
import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.StateStore;
import gitagent.knowledge.store.VersionNote;
import gitagent.knowledge.store.VersionNote.Field;
import gitagent.text.Words;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One comparison of main with a fetched remote, made under the state's lock. It stores what arrives
 * as candidates and appends what leaves to the remote's copy. It never moves main.
 */
final class Exchange {
  final List<String> sent = new ArrayList<>();
  final List<SyncReport.Waiting> candidates = new ArrayList<>();
  final Set<String> warnings = new LinkedHashSet<>();
  final FileHistories remote;

  private final StateSync.Options options;
  private final StateStore copy;
  private final FileHistories local;
  private final SyncLedger ledger;
  private final Signatures signatures;
  private final Arrivals review;
  private final String machine = machineName();

  Exchange(
      Arrivals review,
      SyncLedger ledger,
      StateStore copy,
      SideRepository git,
      StateSync.Options options)
      throws IOException {
    this.review = review;
    this.ledger = ledger;
    this.copy = copy;
    this.options = options;
    local = FileHistories.read(review.store(), review.store().ref(StateStore.MAIN));
    remote = FileHistories.read(copy, copy.ref(StateStore.MAIN));
    signatures = new Signatures(copy, git, remote.versions(), ledger.signed);
    ledger.signed |= signatures.anySigned();
  }

  /** Goes through the user's scope and then these projects. */
  void run(Map<Project, ProjectIdentity> projects) throws IOException {
    remote.versions().stream()
        .map(version -> version.note().get(Field.MACHINE))
        .filter(name -> !name.isEmpty() && !name.equals(machine))
        .forEach(ledger.machines::add);
    int notices = ledger.purges.size();
    // These folders may belong to clones that are gone, or that have another remote by now.
    for (SyncLedger.Link link : ledger.links) {
      if (remote.scopes().contains(link.folder())) {
        announce(new PurgeNotices(link.scope(), link.folder(), local, remote, ledger));
      }
    }
    ScopeComparison user = compare(StateHome.USER, StateHome.USER, review.state().repo().root());
    exchange(user, user, null);
    Set<String> elsewhere = new HashSet<>(remote.scopes());
    for (Map.Entry<Project, ProjectIdentity> project : projects.entrySet()) {
      String folder = project.getValue().folderAmong(remote.scopes());
      Path root = project.getKey().root().orElseThrow();
      ledger.links.add(new SyncLedger.Link(project.getKey().scope(), folder));
      exchange(compare(project.getKey().scope(), folder, root), user, root);
    }
    ledger.links.forEach(link -> elsewhere.remove(link.folder()));
    elsewhere.removeIf(
        folder -> !ProjectIdentity.isFolder(folder) || remote.items(folder).isEmpty());
    if (!elsewhere.isEmpty()) {
      warnings.add(
          "The remote has items for "
              + Words.count(elsewhere.size(), "project")
              + " that this machine has not seen. To get them, run `git-agent state sync` in a clone.");
    }
    if (!options.dryRun()) {
      if (ledger.purges.size() > notices) {
        // A candidate that was withdrawn or rejected may have held what was purged.
        review.store().sweepAfterwards();
      }
      ledger.save();
    }
  }

  boolean hasItems(Project project) {
    return !local.items(project.scope()).isEmpty();
  }

  private void announce(PurgeNotices purges) throws IOException {
    for (List<ItemEdit> notice : purges.unsent()) {
      send(
          notice,
          VersionNote.of(
              review.state().actor(),
              "Purge an item",
              "said by the user: state forget --purge",
              "high"),
          Instant.now());
    }
  }

  private ScopeComparison compare(String scope, String folder, Path root) throws IOException {
    PurgeNotices purges = new PurgeNotices(scope, folder, local, remote, ledger);
    announce(purges);
    purges.learn();
    ScopeComparison comparison = new ScopeComparison(purges, options.again());
    for (String path : local.paths(scope)) {
      if (!purges.condemned(path).isEmpty() && !comparison.theirs.containsKey(path)) {
        String label = Item.at(path).label();
        warnings.add(
            label
                + " was purged elsewhere and is not sent, but this machine's history still has a copy. `git-agent state forget "
                + GitCommand.quote(label)
                + " --purge` in "
                + root
                + " removes it.");
      }
    }
    return comparison;
  }

  private void exchange(ScopeComparison own, ScopeComparison user, @Nullable Path root)
      throws IOException {
    Inbound inbound = new Inbound(own, user, remote, signatures, review);
    List<Arrivals.Arrival> arrivals = inbound.arrivals();
    Set<String> waiting =
        own.incoming.stream().map(ItemEdit::path).collect(Collectors.toCollection(HashSet::new));
    for (ItemEdit edit : arrivals.stream().flatMap(arrival -> arrival.edits().stream()).toList()) {
      ledger.offering(edit.scope(), edit.path(), inbound.sideOf(edit).theirs.get(edit.path()));
      if (edit.scope().equals(own.scope)) {
        waiting.add(edit.path());
      }
    }
    if (options.dryRun()) {
      arrivals.forEach(
          arrival ->
              candidates.add(new SyncReport.Waiting(arrival.note().get(Field.REASON), null, root)));
    } else {
      review
          .offer(own.scope, arrivals, ledger)
          .forEach(change -> candidates.add(new SyncReport.Waiting(change.reason(), change, root)));
    }
    Set<String> apart = new TreeSet<>(own.rejected());
    for (Outbound.Parcel parcel :
        new Outbound(own, waiting, local, review).parcels(remote.items(StateHome.USER))) {
      parcel
          .edits()
          .forEach(
              edit ->
                  ledger.sending(own.scope, edit.path(), edit.after(), remote.versions().size()));
      parcel.edits().forEach(edit -> apart.remove(edit.path()));
      send(
          parcel.edits().stream()
              .map(edit -> new ItemEdit(own.folder, edit.path(), edit.before(), edit.after()))
              .toList(),
          parcel.note(),
          parcel.time());
    }
    if (!apart.isEmpty()) {
      warnings.add(
          "You rejected the remote's side of "
              + Words.list(apart, 5)
              + ", so that stays different here. `git-agent state sync --all` offers it again.");
    }
    warnings.addAll(own.warnings);
  }

  private void send(List<ItemEdit> edits, VersionNote note, Instant time) throws IOException {
    remote.append(copy, edits, note.with(Field.MACHINE, machine), time);
    sent.add(note.get(Field.REASON));
  }

  private static String machineName() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      return "";
    }
  }
}
