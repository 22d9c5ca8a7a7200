package gitagent.knowledge.review;

import gitagent.knowledge.item.Item;
import gitagent.knowledge.item.ItemContent;
import gitagent.knowledge.store.TextDiffs;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two sides' edits to one file, together.
 *
 * @param text null if the file is removed
 * @param conflict whether both changed one place, where the text then holds the incoming side
 */
record FileMerge(@Nullable String text, boolean conflict) {
  private static final String DASHES = "---\n";
  private static final Pattern FRONT =
      Pattern.compile("(?sm)\\A\\s*^---[ \\t]*\\n(.*?)^---[ \\t]*$\\n?");

  /** A null text is an absent file. */
  static FileMerge of(
      String path, @Nullable String base, @Nullable String ours, @Nullable String theirs) {
    if (Objects.equals(ours, base) || Objects.equals(ours, theirs)) {
      return new FileMerge(theirs, false);
    } else if (ours == null
        || theirs == null
        || Stream.of(base, ours, theirs).anyMatch(ItemContent::isOpaque)) {
      return new FileMerge(theirs, true);
    }
    String start = Objects.requireNonNullElse(base, "");
    return switch (Item.at(path).kind()) {
      case WORKFLOW, AUTOMATION, POLICY -> yaml(start, ours, theirs);
      case MEMORY, SKILL ->
          path.endsWith(".md") ? markdown(start, ours, theirs) : lines(start, ours, theirs);
      case SCRIPT -> lines(start, ours, theirs);
    };
  }

  private static FileMerge lines(String base, String ours, String theirs) {
    return TextDiffs.merge(base, ours, theirs)
        .map(text -> new FileMerge(text, false))
        .orElseGet(() -> new FileMerge(TextDiffs.mergeTakingTheirs(base, ours, theirs), true));
  }

  /**
   * The fields decide. A text that a person wrote, or that merged by lines, is used if it holds the
   * same values and both sides' new comments, since it keeps its layout exactly.
   */
  private static FileMerge yaml(String base, String ours, String theirs) {
    FileMerge byLines = lines(base, ours, theirs);
    FileMerge byFields = FieldMerge.of(base, ours, theirs).orElse(null);
    if (byFields == null) {
      return byLines;
    }
    String values = byFields.present();
    List<String> added =
        Stream.of(ours, theirs)
            .flatMap(text -> FieldMerge.comments(text).stream())
            .filter(Predicate.not(FieldMerge.comments(base)::contains))
            .distinct()
            .toList();
    // A comment that has lost its place goes to the top.
    String strays =
        added.stream()
            .filter(comment -> !values.contains("#" + comment))
            .map(comment -> "#" + comment + "\n")
            .collect(Collectors.joining());
    return new FileMerge(
        Stream.of(byLines.present(), theirs, ours)
            .filter(
                text ->
                    FieldMerge.sameValues(text, values)
                        && FieldMerge.comments(text).containsAll(added))
            .findFirst()
            .orElse(strays + values),
        byFields.conflict);
  }

  private static FileMerge markdown(String base, String ours, String theirs) {
    FileMerge front = yaml(front(base), front(ours), front(theirs));
    FileMerge body = lines(body(base), body(ours), body(theirs));
    String head = front.present().isBlank() ? "" : DASHES + front.present() + DASHES;
    return new FileMerge(head + body.present(), front.conflict || body.conflict);
  }

  private static String front(String page) {
    Matcher front = FRONT.matcher(page);
    return front.find() ? front.group(1) : "";
  }

  private static String body(String page) {
    return FRONT.matcher(page).replaceFirst("");
  }

  private String present() {
    return Objects.requireNonNull(text);
  }
}
