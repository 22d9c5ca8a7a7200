package gitagent.contract;

import gitagent.text.wording.Language;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/**
 * One request, which is the unit of undo.
 *
 * @param text what was asked, for the journal
 * @param typed the person's own words for this request; empty when a program is calling
 * @param forced whether an undo may be planned in spite of newer work, as {@code
 *     --force-destructive} allows
 * @param trusted whether our own code chose the calls, so that unlisted tools may be among them
 * @param language that of the conversation, once this request has been heard
 */
public record Request(
    String id, String text, String typed, boolean forced, boolean trusted, Language language) {
  public Request(String id, String text, String typed, boolean forced, boolean trusted) {
    this(id, text, typed, forced, trusted, Language.ENGLISH);
  }

  public static String newId() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }
}
