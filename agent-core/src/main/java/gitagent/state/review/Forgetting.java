package gitagent.state.review;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.state.disk.Project;
import gitagent.state.item.Item;
import gitagent.state.store.Edit;
import gitagent.state.store.Note;
import gitagent.state.store.Note.Field;
import gitagent.state.store.Purge;
import gitagent.state.store.Version;
import gitagent.text.Words;
import gitagent.tool.Registry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Removes an item: as a new version, or from all history. */
public final class Forgetting {
  private final Desk desk;

  /** What forgetting would remove, and the risk of that. */
  public record Target(Item item, Change.Level risk) {}

  public Forgetting(Repo repo, Registry registry, String actor) {
    desk = new Desk(repo, registry, actor);
  }

  /** The item that a person means. A purge also finds one that only old versions hold. */
  public Target find(String typed, boolean purge) {
    return desk.transact(
        ledger -> {
          Set<Item> found = new LinkedHashSet<>();
          for (String scope : ledger.scopes) {
            for (String commit : Arrays.asList(ledger.main(), ledger.active())) {
              ledger.files(commit, scope).keySet().stream()
                  .filter(path -> Item.isMeant(typed, path))
                  .map(Item::at)
                  .forEach(found::add);
            }
          }
          if (found.isEmpty() && purge) {
            found.addAll(
                Purge.find(ledger.store, purged(ledger), path -> Item.isMeant(typed, path)));
          }
          if (found.isEmpty()) {
            throw new Failure(
                ErrorCode.NOT_FOUND,
                "No item is called " + typed + ".",
                "`git-agent state show` lists them by name.");
          }
          if (found.size() > 1) {
            throw new Failure(
                ErrorCode.AMBIGUOUS,
                "More than one item is called " + typed + ".",
                "Name one of " + Words.list(found.stream().map(Item::label).toList(), 6) + ".");
          }
          Item item = found.iterator().next();
          return new Target(item, assess(ledger, item));
        });
  }

  private static Change.Level assess(Ledger ledger, Item item) throws IOException {
    try {
      return ledger.assess(without(ledger, ledger.main(), item));
    } catch (Failure needed) {
      throw new Failure(
          needed.code(),
          "Without " + item.label() + ", the rest would not be valid. " + needed.getMessage(),
          "Forget or change what needs it first.");
    }
  }

  /** Gives the version that is active afterwards. */
  public Optional<String> forget(Item item, boolean purge) {
    return desk.transact(
        ledger -> {
          List<Edit> edits = without(ledger, ledger.main(), item);
          if (edits.isEmpty()) {
            edits = without(ledger, ledger.active(), item);
          }
          if (!edits.isEmpty()) {
            Note note =
                ledger
                    .stamp(
                        desk.command("Forget " + item.label(), "state forget"),
                        edits,
                        assess(ledger, item))
                    .with(Field.APPROVAL, "asked for by " + desk.actor());
            ledger.land(commit -> without(ledger, commit, item), note);
          }
          if (purge) {
            for (Version candidate : ledger.candidates()) {
              List<Edit> proposed = ledger.edits(candidate);
              if (proposed.stream().allMatch(edit -> edit.item().equals(item))) {
                ledger.withdraw(candidate);
              }
            }
            Purge.run(ledger.store, purged(ledger), item);
          }
          return Optional.ofNullable(ledger.active());
        });
  }

  /** An earlier clone in this folder was the same project to its user, so a purge reaches it. */
  private List<String> purged(Ledger ledger) {
    List<String> scopes = new ArrayList<>(ledger.scopes);
    Project.gone(desk.home()).stream()
        .filter(old -> old.wasAt(desk.repo().root()))
        .forEach(old -> scopes.add(old.scope()));
    return scopes;
  }

  private static List<Edit> without(Ledger ledger, @Nullable String commit, Item item)
      throws IOException {
    List<Edit> edits = new ArrayList<>();
    for (String scope : ledger.scopes) {
      ledger.files(commit, scope).entrySet().stream()
          .filter(file -> Item.at(file.getKey()).equals(item))
          .forEach(file -> edits.add(new Edit(scope, file.getKey(), file.getValue(), null)));
    }
    return edits;
  }
}
