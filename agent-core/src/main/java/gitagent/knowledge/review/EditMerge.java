package gitagent.knowledge.review;

import gitagent.knowledge.store.ItemEdit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Edits made against one version, carried over to another.
 *
 * @param conflicts the files that both sides changed in one place; the edits hold the incoming side
 *     there
 */
public record EditMerge(List<ItemEdit> edits, List<String> conflicts) {
  /** Reads the files that the edits land on. */
  public interface Target {
    Map<String, String> files(String scope) throws IOException;
  }

  public static EditMerge of(List<ItemEdit> incoming, Target target) throws IOException {
    List<ItemEdit> edits = new ArrayList<>();
    List<String> conflicts = new ArrayList<>();
    for (ItemEdit edit : incoming) {
      String ours = target.files(edit.scope()).get(edit.path());
      FileMerge merged = FileMerge.of(edit.path(), edit.before(), ours, edit.after());
      if (!Objects.equals(ours, merged.text())) {
        edits.add(new ItemEdit(edit.scope(), edit.path(), ours, merged.text()));
        if (merged.conflict()) {
          conflicts.add(edit.path());
        }
      }
    }
    return new EditMerge(edits, conflicts);
  }
}
