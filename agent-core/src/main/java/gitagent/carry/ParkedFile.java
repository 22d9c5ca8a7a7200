package gitagent.carry;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.git.Blob;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One path as it was before parking. A null blob means that the path was absent there.
 *
 * @param work the work-tree file as git would store it, for merging
 * @param copy the name of the file that holds its raw bytes, or a link's target
 * @param permissions as {@code rw-r--r--}, or {@link #LINK}; empty where the system has none
 * @param flags the options of {@code update-index} that restore its index flags
 */
record ParkedFile(
    String path,
    @Nullable Blob head,
    @Nullable Blob index,
    @Nullable Blob work,
    boolean intentToAdd,
    List<String> flags,
    @Nullable String copy,
    String permissions) {
  static final String LINK = "link";

  /** What a commit would have recorded. */
  @Nullable Blob staged() {
    return intentToAdd ? null : index;
  }

  boolean isLink() {
    return permissions.equals(LINK);
  }

  static ParkedFile read(JsonNode node) {
    return new ParkedFile(
        node.path("path").asText(),
        blob(node.path("head")),
        blob(node.path("index")),
        blob(node.path("work")),
        node.path("intent_to_add").asBoolean(),
        node.path("flags").valueStream().map(JsonNode::asText).toList(),
        node.path("copy").textValue(),
        node.path("permissions").asText());
  }

  private static @Nullable Blob blob(JsonNode node) {
    return node.isObject() ? new Blob(node.path("mode").asText(), node.path("id").asText()) : null;
  }
}
