package gitagent.knowledge.review;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.disk.Project;
import gitagent.knowledge.item.Item;
import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.Purge;
import gitagent.knowledge.store.Version;
import gitagent.knowledge.store.VersionNote;
import gitagent.knowledge.store.VersionNote.Field;
import gitagent.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Removes an item: as a new version, or from all history. */
public record ItemRemoval(ProjectState state) {

  /** What forgetting would remove, and the risk of that. */
  public record Target(Item item, StateChange.Level risk) {}

  /** The item that a person means. A purge also finds one that only old versions hold. */
  public Target find(String typed, boolean purge) {
    return state.transact(
        transaction -> {
          Set<Item> found = new LinkedHashSet<>();
          for (String scope : transaction.scopes) {
            for (String commit : Arrays.asList(transaction.main(), transaction.active())) {
              transaction.files(commit, scope).keySet().stream()
                  .filter(path -> Item.isMeant(typed, path))
                  .map(Item::at)
                  .forEach(found::add);
            }
          }
          if (found.isEmpty() && purge) {
            Purge.editsOf(transaction.store, purged(transaction), path -> Item.isMeant(typed, path))
                .forEach(edit -> found.add(edit.item()));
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
          return new Target(item, assess(transaction, item));
        });
  }

  private static StateChange.Level assess(ProjectTransaction transaction, Item item)
      throws IOException {
    try {
      return transaction.assess(without(transaction, transaction.main(), item));
    } catch (Failure needed) {
      throw new Failure(
          needed.code(),
          "Without " + item.label() + ", the rest would not be valid. " + needed.getMessage(),
          "Forget or change what needs it first.");
    }
  }

  /** Gives the version that is active afterwards. */
  public Optional<String> forget(Item item, boolean purge) {
    return state.transact(
        transaction -> {
          List<ItemEdit> edits = without(transaction, transaction.main(), item);
          if (edits.isEmpty()) {
            edits = without(transaction, transaction.active(), item);
          }
          if (!edits.isEmpty()) {
            VersionNote note =
                transaction
                    .stamp(
                        state.command("Forget " + item.label(), "state forget"),
                        edits,
                        assess(transaction, item))
                    .with(Field.APPROVAL, "asked for by " + state.actor());
            transaction.commitAndActivate(commit -> without(transaction, commit, item), note);
          }
          if (purge) {
            new PurgeWord(transaction, item).leave(state.home(), purged(transaction));
            for (Version candidate : transaction.candidates()) {
              List<ItemEdit> proposed = transaction.edits(candidate);
              if (proposed.stream().allMatch(edit -> edit.item().equals(item))) {
                transaction.withdraw(candidate);
              }
            }
            Purge.run(transaction.store, purged(transaction), item, transaction.signer);
          }
          return Optional.ofNullable(transaction.active());
        });
  }

  /**
   * The scopes that a purge covers. They include earlier clones in this folder, which the user
   * regards as the same project.
   */
  private List<String> purged(ProjectTransaction transaction) {
    List<String> scopes = new ArrayList<>(transaction.scopes);
    Project.gone(state.home()).stream()
        .filter(old -> old.wasAt(state.repo().root()))
        .forEach(old -> scopes.add(old.scope()));
    return scopes;
  }

  private static List<ItemEdit> without(
      ProjectTransaction transaction, @Nullable String commit, Item item) throws IOException {
    List<ItemEdit> edits = new ArrayList<>();
    for (String scope : transaction.scopes) {
      transaction.files(commit, scope).entrySet().stream()
          .filter(file -> Item.at(file.getKey()).equals(item))
          .forEach(file -> edits.add(new ItemEdit(scope, file.getKey(), file.getValue(), null)));
    }
    return edits;
  }
}
