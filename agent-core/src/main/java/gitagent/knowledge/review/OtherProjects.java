package gitagent.knowledge.review;

import gitagent.error.Failure;
import gitagent.knowledge.disk.Project;
import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.item.ItemKind;
import gitagent.knowledge.store.ItemEdit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The projects besides the one that a change is made from. An activation reaches their own items,
 * and any edit to the user's items reaches what they build on those.
 */
record OtherProjects(ProjectState state, ProjectTransaction transaction) {
  private static final String FOLDER = "projects";

  boolean has(String scope) {
    return !transaction.scopes.contains(scope);
  }

  String name(String scope) {
    return new Project(state.home(), scope).root().map(Path::toString).orElse(scope);
  }

  /** What differs between two versions, for the user and for every project. */
  List<ItemEdit> editsEverywhere(@Nullable String from, @Nullable String to) throws IOException {
    return transaction.store.edits(from, to, List.of(StateHome.USER, FOLDER));
  }

  /** Whether edits to a version are high risk in any of them. */
  boolean areAtRisk(@Nullable String base, List<ItemEdit> edits) throws IOException {
    for (String scope : reached(base, edits)) {
      if (RiskRating.of(seenBy(scope, edits), after(base, scope, edits))
          == StateChange.Level.HIGH) {
        return true;
      }
    }
    return false;
  }

  /** Fails if the edits break one whose clone is still there, where the person could mend it. */
  void requireValid(@Nullable String base, List<ItemEdit> edits) throws IOException {
    for (String scope : reached(base, edits)) {
      Optional<Failure> fault = fault(base, scope, edits);
      if (fault.isPresent()
          && !new Project(state.home(), scope).isGone()
          && fault(base, scope, List.of()).isEmpty()) {
        throw new Failure(
            fault.get().code(),
            "Nothing was changed: the project in "
                + name(scope)
                + " needs what this takes away. "
                + fault.get().getMessage(),
            "Forget or change what needs it first.");
      }
    }
  }

  private Optional<Failure> fault(@Nullable String base, String scope, List<ItemEdit> edits)
      throws IOException {
    try {
      new ItemValidator(state.registry())
          .check(after(base, StateHome.USER, edits), after(base, scope, edits), List.of());
      return Optional.empty();
    } catch (Failure fault) {
      return Optional.of(fault);
    }
  }

  private List<String> reached(@Nullable String base, List<ItemEdit> edits) throws IOException {
    boolean builtOn =
        edits.stream()
            .filter(edit -> edit.scope().equals(StateHome.USER))
            .map(edit -> edit.item().kind())
            .anyMatch(kind -> kind == ItemKind.SCRIPT || kind == ItemKind.WORKFLOW);
    List<ItemEdit> existing = builtOn ? editsEverywhere(null, base) : List.of();
    return Stream.concat(edits.stream(), existing.stream())
        .map(ItemEdit::scope)
        .distinct()
        .filter(this::has)
        .toList();
  }

  private Map<String, String> after(@Nullable String base, String scope, List<ItemEdit> edits)
      throws IOException {
    return ItemEdit.apply(scope, transaction.files(base, scope), edits);
  }

  private static List<ItemEdit> seenBy(String scope, List<ItemEdit> edits) {
    return edits.stream()
        .filter(edit -> edit.scope().equals(scope) || edit.scope().equals(StateHome.USER))
        .toList();
  }
}
