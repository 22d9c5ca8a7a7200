package gitagent.message.outline;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the sections of Markdown, AsciiDoc and reStructuredText. */
final class HeadingReader implements LineReader {
  private static final Pattern MARKED = Pattern.compile("(#{1,6}|={1,6}) +(\\S.*?)[ #]*");
  private static final Pattern UNDERLINE = Pattern.compile("([=~^*-])\\1{2,}+\\s*");

  /** Whether a line that starts with "#" or "=" is a heading. */
  private final boolean marks;

  private @Nullable Place section;
  private String previous = "";
  private boolean fenced;
  private boolean titled;

  private HeadingReader(boolean marks) {
    this.marks = marks;
  }

  static Optional<LineReader> of(String ending) {
    return Set.of("md", "markdown", "mdx", "adoc", "rst").contains(ending)
        ? Optional.of(new HeadingReader(!ending.equals("rst")))
        : Optional.empty();
  }

  @Override
  public @Nullable Place read(String line) {
    Matcher marked = MARKED.matcher(line);
    if (line.stripLeading().startsWith("```")) {
      fenced = !fenced;
    } else if (!fenced && isUnderline(line) && previous.matches("[\\p{L}\\p{N}`][^:]*")) {
      begin(previous, true);
    } else if (marks && !fenced && marked.matches()) {
      begin(marked.group(2), marked.group(1).length() == 1);
    }
    previous = line;
    return section;
  }

  static boolean isUnderline(String line) {
    return UNDERLINE.matcher(line).matches();
  }

  /** A page's title says no more than its file's name does. A changelog's first version is none. */
  private void begin(String heading, boolean mayBeTitle) {
    String words =
        heading
            .replaceAll("\\[([^\\]]*+)](\\([^)]*+\\))?", "$1")
            .replaceAll("[`*\"]| \\([^()]*+\\)$", "")
            .strip();
    section =
        mayBeTitle && !titled && !words.matches(".*\\d\\.\\d.*")
            ? null
            : new Place("", Definition.of(Definition.Kind.HEADING, words));
    titled = true;
  }
}
