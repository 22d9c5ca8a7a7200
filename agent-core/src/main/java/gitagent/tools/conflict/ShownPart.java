package gitagent.tools.conflict;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One conflicting part, for a front end that lets a person edit its result.
 *
 * @param id changes when the text of a side does
 * @param both the two sides in the order in which taking both keeps them
 * @param editable whether a text field can hold the sides without changing them
 */
record ShownPart(
    int conflict,
    String id,
    int line,
    String before,
    String mine,
    String theirs,
    @Nullable String base,
    String after,
    String both,
    boolean cut,
    boolean editable) {
  /** A text field turns a carriage return that ends no line into a line break. */
  private static final Pattern UNTYPABLE = Pattern.compile("\r(?!\n)|\\x00");

  static ShownPart of(ConflictedFile file, int number, Sides sides) {
    PartText text = PartText.of(file, number, sides);
    String first = sides.mineIsOurs() ? text.mine() : text.theirs();
    String second = sides.mineIsOurs() ? text.theirs() : text.mine();
    String both =
        first
            + (text.line() == 1 && !first.isEmpty() ? second.replaceFirst("^\uFEFF", "") : second);
    return new ShownPart(
        number,
        file.part(number).id(),
        text.line(),
        text.before(),
        text.mine(),
        text.theirs(),
        text.base(),
        text.after(),
        both,
        text.cut(),
        !text.cut() && !text.reencoded() && !UNTYPABLE.matcher(both).find());
  }
}
