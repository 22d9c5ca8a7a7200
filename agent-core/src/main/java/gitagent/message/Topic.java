package gitagent.message;

import gitagent.message.outline.Definition;
import gitagent.message.outline.Edit;
import gitagent.message.outline.Outline;
import gitagent.patch.FileChange;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a subject could speak of.
 *
 * @param edit null where the file as a whole is the topic
 */
record Topic(FileChange file, @Nullable Edit edit) {
  /**
   * A file's topics: itself if it comes, goes or has nothing that we can name, or else its edits.
   */
  static List<Topic> of(FileChange file, Outline outline) {
    List<Edit> edits = outline.edits();
    if (file.kind() == FileChange.Kind.ADDED || file.kind() == FileChange.Kind.DELETED) {
      // A file of code goes by the type that it is named after, or by the few things that it holds.
      String stem = file.name().replaceFirst("\\.\\w+$", "").replace("_", "");
      List<Edit> namesake =
          edits.stream()
              .filter(
                  edit ->
                      edit.definition().kind() == Definition.Kind.TYPE
                          && edit.definition().name().equalsIgnoreCase(stem))
              .toList();
      List<Edit> shown = edits.stream().filter(Topic::speaksForItsFile).toList();
      edits = !namesake.isEmpty() ? namesake : shown.size() <= 3 ? shown : List.of();
    } else if (file.kind() == FileChange.Kind.RENAMED) {
      edits = List.of();
    }
    return edits.isEmpty()
        ? List.of(new Topic(file, null))
        : edits.stream().map(edit -> new Topic(file, edit)).toList();
  }

  private static boolean speaksForItsFile(Edit edit) {
    Definition thing = edit.definition();
    return !thing.hidden()
        && !thing.name().equals("main")
        && EnumSet.of(Definition.Kind.TYPE, Definition.Kind.FUNCTION, Definition.Kind.TEST)
            .contains(thing.kind());
  }

  Edit.Verb verb() {
    return edit != null ? edit.verb() : verb(file);
  }

  static Edit.Verb verb(FileChange file) {
    return switch (file.kind()) {
      case ADDED -> Edit.Verb.ADD;
      case DELETED -> Edit.Verb.REMOVE;
      case RENAMED -> Edit.Verb.RENAME;
      case MODIFIED -> Edit.Verb.UPDATE;
    };
  }

  boolean is(Definition.Kind kind) {
    return edit != null && edit.definition().kind() == kind;
  }

  /** Whether it most likely only serves another topic, as a private helper or a constant does. */
  boolean isDetail() {
    return edit != null
        && edit.verb() != Edit.Verb.UPDATE
        && edit.verb() != Edit.Verb.RENAME
        && (edit.definition().hidden() || is(Definition.Kind.CONSTANT));
  }

  /** How much it deserves to be named. What comes or goes is more news than what is edited. */
  long weight() {
    long lines = edit == null ? file.added() + file.removed() : edit.lines();
    if (is(Definition.Kind.VERSION)) {
      return Integer.MAX_VALUE;
    }
    return switch (verb()) {
      case UPDATE -> edit == null ? lines / 4 : lines;
      case RENAME -> 20;
      case BUMP, DOWNGRADE -> 5;
      case ADD -> 5 + 3 * lines;
      case REMOVE -> 2 + lines;
    };
  }
}
