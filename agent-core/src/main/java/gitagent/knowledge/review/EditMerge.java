package gitagent.knowledge.review;

import gitagent.knowledge.store.ItemEdit;
import gitagent.knowledge.store.TextDiffs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Edits made against one version, carried over to another.
 *
 * @param conflicts the files that both sides changed in one place; the edits hold the incoming side
 */
record EditMerge(List<ItemEdit> edits, List<String> conflicts) {
  /** Reads the files that the edits land on. */
  interface Target {
    Map<String, String> files(String scope) throws IOException;
  }

  static EditMerge of(List<ItemEdit> incoming, Target target) throws IOException {
    List<ItemEdit> edits = new ArrayList<>();
    List<String> conflicts = new ArrayList<>();
    for (ItemEdit edit : incoming) {
      String base = edit.before();
      String ours = target.files(edit.scope()).get(edit.path());
      String result = edit.after();
      if (!Objects.equals(ours, base) && !Objects.equals(ours, result)) {
        Optional<String> merged =
            base == null || ours == null || result == null
                ? Optional.empty()
                : TextDiffs.merge(base, ours, result);
        if (merged.isPresent()) {
          result = merged.get();
        } else {
          conflicts.add(edit.path());
        }
      }
      if (!Objects.equals(ours, result)) {
        edits.add(new ItemEdit(edit.scope(), edit.path(), ours, result));
      }
    }
    return new EditMerge(edits, conflicts);
  }
}
