package gitagent.knowledge.review;

import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.item.Catalog;
import gitagent.knowledge.item.ItemKind;
import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.TextDiffs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One file of a {@link VersionMove}, as a person reads it. All text is raw: escape it.
 *
 * @param action "added", "changed" or "removed"
 * @param scope "user", "project", or "other" for another project
 * @param project the other project's folder, or its key if that is not known; otherwise empty
 * @param held whether it changes only what is accepted and not yet active
 * @param words what a memory says, or said if it is removed; empty for any other item
 */
public record ListedEdit(
    String action,
    ItemKind kind,
    String path,
    String scope,
    String project,
    boolean held,
    String words,
    String diff) {

  /**
   * Lists a move, this project's files first.
   *
   * @param inForce its edits to the active version
   * @param accepted its edits to main, which differ where main is ahead
   */
  static List<ListedEdit> of(List<ItemEdit> inForce, List<ItemEdit> accepted, OtherProjects others)
      throws IOException {
    List<ListedEdit> listing = new ArrayList<>();
    Set<ItemEdit> live = new HashSet<>(inForce);
    for (ItemEdit edit : Stream.concat(inForce.stream(), accepted.stream()).distinct().toList()) {
      listing.add(of(edit, !live.contains(edit), others));
    }
    listing.sort(
        Comparator.comparing(ListedEdit::held)
            .thenComparing(ListedEdit::project)
            .thenComparing(ListedEdit::kind));
    return listing;
  }

  /** What a memory's file says, without its front matter. */
  static String words(String path, String file) {
    return Catalog.parse(Map.of(path, file)).memories().get(0).text();
  }

  private static ListedEdit of(ItemEdit edit, boolean held, OtherProjects others)
      throws IOException {
    ItemKind kind = edit.item().kind();
    boolean other = others.has(edit.scope());
    String text = edit.after() == null ? edit.before() : edit.after();
    return new ListedEdit(
        edit.before() == null ? "added" : edit.after() == null ? "removed" : "changed",
        kind,
        edit.path(),
        other ? "other" : edit.scope().equals(StateHome.USER) ? "user" : "project",
        other ? others.name(edit.scope()) : "",
        held,
        kind == ItemKind.MEMORY && text != null ? words(edit.path(), text) : "",
        TextDiffs.diff(edit, kind != ItemKind.MEMORY && kind != ItemKind.SKILL));
  }
}
