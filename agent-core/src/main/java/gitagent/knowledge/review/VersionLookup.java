package gitagent.knowledge.review;

import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.StateStore;
import gitagent.knowledge.store.Version;
import gitagent.text.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads versions and candidates whole, as this project sees them, so that they can be tried. */
public record VersionLookup(ProjectState state) {
  /**
   * All the items of a version.
   *
   * @param id null for the empty state before the first version
   * @param name what to call it: "active", "main" or the start of its id
   */
  public record Items(
      @Nullable String id,
      String name,
      boolean candidate,
      Map<String, String> user,
      Map<String, String> project) {

    /** The same for the same items, whatever their id. It outlasts an accept and a purge. */
    public String fingerprint() {
      return StateHome.fingerprint(
          List.of(Json.write(Json.of(List.of(new TreeMap<>(user), new TreeMap<>(project))))));
    }
  }

  /** By "active", "main" or an id. A candidate is laid over main, as accepting it would do. */
  public Items named(String given) {
    return state.transact(
        transaction -> {
          if (given.equals("active") || given.equals("main")) {
            String id = given.equals("main") ? transaction.main() : transaction.active();
            return items(transaction, id, given);
          }
          Optional<Version> candidate = transaction.candidate(given);
          if (candidate.isEmpty()) {
            String id = transaction.accepted(given).id();
            return items(transaction, id, id.substring(0, 12));
          }
          String id = candidate.get().id();
          List<ItemEdit> edits =
              EditMerge.of(transaction.edits(candidate.get()), transaction::files).edits();
          return new Items(
              id,
              id.substring(0, 12),
              true,
              ItemEdit.apply(StateHome.USER, transaction.files(StateHome.USER), edits),
              ItemEdit.apply(transaction.project, transaction.files(transaction.project), edits));
        });
  }

  /**
   * Those of a version of the {@link #line}; with null, of the empty state.
   *
   * @param leftOut versions whose files are to be as they were before them
   */
  public Items at(@Nullable Version version, List<Version> leftOut) {
    return state.transact(
        transaction -> {
          Items items =
              version == null
                  ? items(transaction, null, "(empty)")
                  : items(transaction, version.id(), version.id().substring(0, 12));
          List<ItemEdit> undone = new ArrayList<>();
          for (Version each : leftOut) {
            transaction.edits(each).forEach(edit -> undone.add(edit.reversed()));
          }
          return new Items(
              items.id,
              items.name,
              false,
              ItemEdit.apply(StateHome.USER, items.user, undone),
              ItemEdit.apply(transaction.project, items.project, undone));
        });
  }

  /** The versions that concern this project, from the active one back. */
  public List<Version> line() {
    return state.transact(
        transaction ->
            transaction.history(transaction.active(), transaction::concerns, Integer.MAX_VALUE));
  }

  public StateChange describe(Version version) {
    return state.transact(transaction -> transaction.describe(version, false));
  }

  /** Whether the active version has every file that this one changed as it was before. */
  public boolean isTakenBack(Version version) {
    return state.transact(
        transaction -> {
          for (ItemEdit edit : transaction.edits(version)) {
            if (!Objects.equals(
                edit.before(),
                transaction.files(transaction.active(), edit.scope()).get(edit.path()))) {
              return false;
            }
          }
          return true;
        });
  }

  /** Makes these items the first version of a scratch state, with no review, and gives its id. */
  public String install(Items items) {
    return state.transact(
        transaction -> {
          if (transaction.main() != null) {
            throw new IllegalStateException("not a scratch state");
          }
          List<ItemEdit> edits =
              new ArrayList<>(ItemEdit.between(StateHome.USER, Map.of(), items.user()));
          edits.addAll(ItemEdit.between(transaction.project, Map.of(), items.project()));
          String id =
              transaction.store.commit(null, edits, state.command(items.name(), "state compare"));
          transaction.store.move(StateStore.MAIN, null, id);
          transaction.store.activate(id);
          return id;
        });
  }

  private static Items items(ProjectTransaction transaction, @Nullable String id, String name)
      throws IOException {
    return new Items(
        id,
        name,
        false,
        transaction.files(id, StateHome.USER),
        transaction.files(id, transaction.project));
  }
}
