package gitagent.knowledge.item;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Markdown file, split at the end of its front matter. */
record Markdown(@Nullable Yaml front, String body) {
  private static final Pattern FRONT =
      Pattern.compile("(?sm)\\A(\\s*^---[ \\t]*\\n.*?)^---[ \\t]*$");

  static Markdown parse(String file, String text) {
    Matcher front = FRONT.matcher(text);
    if (front.find()) {
      // The opening dashes go to YAML too, which keeps its line numbers true.
      return new Markdown(Yaml.parse(file, front.group(1)), text.substring(front.end()).strip());
    }
    if (text.stripLeading().startsWith("---")) {
      throw Item.invalid(file + ", line 1", "the front matter has no closing --- line.");
    }
    return new Markdown(null, text.strip());
  }
}
