package gitagent.knowledge.sync;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Environment;
import gitagent.knowledge.disk.Project;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.disk.SyncLedger;
import gitagent.knowledge.review.Arrivals;
import gitagent.knowledge.review.ProjectState;
import gitagent.knowledge.store.StateStore;
import gitagent.knowledge.store.Version;
import gitagent.knowledge.store.VersionSigner;
import gitagent.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One sync: fetch, compare, push. The network is never used under the state's lock, and the push
 * names the tip that it expects, so a sync that loses a race starts again and overwrites nothing.
 */
public record StateSync(ProjectState state, Options options) {
  private static final int ATTEMPTS = 10;

  /**
   * How to sync.
   *
   * @param again whether to offer what was rejected before
   */
  public record Options(boolean dryRun, boolean again) {}

  /** The remote that was typed, or else the one in use. */
  public RemoteAddress address(@Nullable String typed) {
    if (typed != null && !typed.isBlank()) {
      return new RemoteAddress(typed.strip()).from(state.repo().environment().directory());
    }
    return SyncLedger.read(home())
        .remote()
        .map(RemoteAddress::new)
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.INVALID_ARGUMENTS,
                    "This machine has no remote for its state yet.",
                    "Make an empty private repository, then run `git-agent state sync URL`."));
  }

  /** Whether it would be the first sync to a remote of any project here, which others may read. */
  public boolean wouldReachTheTeam(RemoteAddress address) {
    return !SyncLedger.read(home()).remotes().contains(address.text())
        && Stream.concat(
                Stream.of(state.repo()), Clones.open(state.repo(), home()).values().stream())
            .anyMatch(
                clone ->
                    clone.remotes().stream()
                        .anyMatch(
                            remote ->
                                ProjectIdentity.address(clone, remote)
                                    .essence()
                                    .equals(address.essence())));
  }

  public SyncReport run(RemoteAddress address) {
    home().locked(() -> Project.enrol(state.repo()));
    Clones clones = Clones.find(state.repo(), home());
    Refusal refusal = null;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      SyncLedger before = SyncLedger.read(home());
      try (RemoteCopy remote = new RemoteCopy(state.repo(), address)) {
        String fetched = remote.fetch();
        if (refusal != null && Objects.equals(refusal.seen, fetched)) {
          throw new Failure(
              ErrorCode.GIT_FAILED,
              "Could not send to " + address.shown() + ": " + refusal.words,
              "Nothing is lost, and what arrived waits in `git-agent state review`. Mend what git reports, then sync again.");
        }
        Exchange exchange = compare(remote, address, before, clones).orElse(null);
        if (exchange != null) {
          refusal = options.dryRun ? null : publish(remote, fetched, exchange);
          if (refusal == null) {
            return new SyncReport(
                address.shown(),
                exchange.sent,
                exchange.candidates,
                List.copyOf(exchange.warnings));
          }
        }
      } catch (IOException e) {
        throw Failure.io("make a temporary directory", e);
      }
    }
    throw new Failure(
        ErrorCode.BUSY, "Other syncs kept getting in first.", "Nothing is lost. Sync again.");
  }

  /** A push that failed, with the tip that it expected. If that has moved, it only lost a race. */
  private record Refusal(@Nullable String seen, String words) {}

  /** Nothing if another sync here has come between, since it may know a newer remote than ours. */
  private Optional<Exchange> compare(
      RemoteCopy remote, RemoteAddress address, SyncLedger before, Clones clones) {
    return StateStore.transact(
        home(),
        store -> {
          SyncLedger ledger = SyncLedger.read(home());
          if (!ledger.isSameAs(before)) {
            return Optional.empty();
          }
          ledger.use(address.text());
          return remote.open(
              copy -> {
                Exchange exchange =
                    new Exchange(new Arrivals(store, state), ledger, copy, remote.git(), options);
                exchange.run(clones.identified());
                clones
                    .reasons()
                    .forEach(
                        (project, why) -> {
                          if (exchange.hasItems(project)) {
                            exchange.warnings.add(why);
                          }
                        });
                return Optional.of(exchange);
              });
        });
  }

  private @Nullable Refusal publish(
      RemoteCopy remote, @Nullable String fetched, Exchange exchange) {
    String tip = remote.open(copy -> signed(copy, fetched, exchange)).orElse(null);
    if (tip == null) {
      return null;
    }
    String refused = tip.equals(fetched) ? null : remote.push(fetched, tip).orElse(null);
    if (refused != null) {
      return new Refusal(fetched, refused);
    }
    // The notices are safely there before the history is rewritten, which a server may forbid.
    String clean = remote.open(copy -> new RemotePurge(copy, remote.git()).clean(tip));
    if (!clean.equals(tip)) {
      exchange.warnings.add(
          remote
              .push(tip, clean)
              .map(
                  words ->
                      "A copy of what was purged remains in the remote's history, which could not be rewritten: "
                          + words)
              .orElse(
                  "What was purged is out of the remote's history. Copies remain on your other machines until you purge it there, and on the server until it collects its garbage."));
    }
    return null;
  }

  /** The tip to push, with each new version signed if the user signs. */
  private Optional<String> signed(StateStore copy, @Nullable String fetched, Exchange exchange)
      throws IOException {
    VersionSigner signer = new VersionSigner(state.repo());
    List<Version> all = exchange.remote.versions();
    String tip = fetched;
    for (Version version : all.subList(all.size() - exchange.sent.size(), all.size())) {
      tip = signer.signs() ? signer.copy(copy, version.id(), tip) : version.id();
    }
    return Optional.ofNullable(tip);
  }

  /** Where copies of an item that was just purged here may remain, if this machine syncs. */
  public static List<String> copiesElsewhere(Environment environment) {
    SyncLedger ledger = SyncLedger.read(StateHome.of(environment));
    List<String> places = new ArrayList<>();
    for (String remote : ledger.remotes()) {
      String shown = new RemoteAddress(remote).shown();
      places.add(
          ledger.remote().equals(Optional.of(remote))
              ? "Any copy remains on the remote " + shown + " until you run `git-agent state sync`."
              : "A copy may remain on your earlier remote " + shown + ".");
    }
    if (!places.isEmpty()) {
      places.add(
          "Every other machine that has synced keeps its copy until you purge it there too, but will not send it back.");
    }
    if (!ledger.machines.isEmpty()) {
      places.add(
          "These machines have sent to the remote: " + Words.list(ledger.machines, 20) + ".");
    }
    return places;
  }

  private StateHome home() {
    return StateHome.of(state.repo().environment());
  }
}
