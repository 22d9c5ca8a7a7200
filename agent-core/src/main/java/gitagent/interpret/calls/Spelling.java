package gitagent.interpret.calls;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** Tells slips of the finger from other words. */
public final class Spelling {
  private Spelling() {}

  /** Whether so many added, missing, wrong or swapped letters turn one text into the other. */
  public static boolean isWithin(String one, String other, int slips) {
    int at = Arrays.mismatch(one.toCharArray(), other.toCharArray());
    if (at < 0 || at == one.length() || at == other.length()) {
      return Math.abs(one.length() - other.length()) <= slips;
    } else if (slips == 0) {
      return false;
    }
    String rest = one.substring(at + 1);
    String otherRest = other.substring(at + 1);
    boolean swapped = rest.indexOf(other.charAt(at)) == 0 && otherRest.indexOf(one.charAt(at)) == 0;
    return isWithin(rest, otherRest, slips - 1)
        || isWithin(rest, other.substring(at), slips - 1)
        || isWithin(one.substring(at), otherRest, slips - 1)
        || (swapped && isWithin(rest.substring(1), otherRest.substring(1), slips - 1));
  }

  /** All that one added, missing, wrong or swapped letter can make of a word in lower case. */
  public static Set<String> neighbours(String word) {
    Set<String> near = new HashSet<>();
    for (int at = 0; at <= word.length(); at++) {
      String start = word.substring(0, at);
      String rest = word.substring(Math.min(at + 1, word.length()));
      near.add(start + rest);
      if (!rest.isEmpty()) {
        near.add(start + rest.charAt(0) + word.charAt(at) + rest.substring(1));
      }
      for (char letter = 'a'; letter <= 'z'; letter++) {
        near.add(start + letter + rest);
        near.add(start + letter + word.substring(at));
      }
    }
    return near;
  }
}
