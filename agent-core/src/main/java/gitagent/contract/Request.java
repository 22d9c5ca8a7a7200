package gitagent.contract;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/**
 * One request, which is the unit of undo.
 *
 * @param text what was asked, for the journal
 * @param typed the person's own words for this request; empty when a program is calling
 * @param forced whether {@code --force-destructive} was given
 * @param trusted whether our own code chose the calls, so that unlisted tools may be among them
 */
public record Request(String id, String text, String typed, boolean forced, boolean trusted) {
  public static String newId() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }
}
