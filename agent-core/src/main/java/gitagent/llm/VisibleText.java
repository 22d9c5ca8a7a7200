package gitagent.llm;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Passes a reply's text on as it arrives, without the thinking that some models put first. A tag
 * later in the reply stays, since the reply may be about code that holds one.
 */
final class VisibleText {
  private static final List<String> TAGS = List.of("<think>", "<thinking>", "<thought>");

  private final Consumer<String> onText;
  private final StringBuilder held = new StringBuilder();
  private final StringBuilder shown = new StringBuilder();
  private @Nullable String closing;

  VisibleText(Consumer<String> onText) {
    this.onText = onText;
  }

  void add(String piece) {
    if (hasBegun()) {
      show(piece);
      return;
    }
    held.append(piece);
    while (skipThinking()) {
      String start = held.toString().stripLeading();
      String tag = TAGS.stream().filter(start::startsWith).findFirst().orElse(null);
      if (tag == null) {
        if (TAGS.stream().noneMatch(whole -> whole.startsWith(start))) {
          held.setLength(0);
          show(start);
        }
        return;
      }
      closing = "</" + tag.substring(1);
    }
  }

  /** Drops what is known to be thinking, and tells whether the thinking has ended. */
  private boolean skipThinking() {
    if (closing == null) {
      return true;
    }
    int end = held.indexOf(closing);
    held.delete(
        0, end < 0 ? Math.max(0, held.length() - closing.length()) : end + closing.length());
    closing = end < 0 ? closing : null;
    return end >= 0;
  }

  boolean hasBegun() {
    return !shown.isEmpty();
  }

  /** The whole visible text. */
  String finish() {
    if (closing == null) {
      show(held.toString().strip());
    }
    // Some chat templates open the tag themselves, so only its end is in the reply.
    String end = "\n</think>\n";
    int at = shown.indexOf(end);
    return at < 0 || shown.lastIndexOf("<think>", at) >= 0
        ? shown.toString()
        : shown.substring(at + end.length()).stripLeading();
  }

  private void show(String piece) {
    if (!piece.isEmpty()) {
      shown.append(piece);
      onText.accept(piece);
    }
  }
}
