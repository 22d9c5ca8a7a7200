package gitagent.interpret.reader.ground;

import gitagent.interpret.reader.learned.Placeholder;

/**
 * Tokens that may stand for something other than words.
 *
 * @param value the thing as a tool takes it, such as the whole path of "the readme"
 * @param typed the same as the person wrote it
 * @param cost how unlikely it is that a thing of this kind is written so
 * @param exists false for a branch, commit or file that the repository does not have
 */
public record Mention(
    Placeholder kind, String value, String typed, int start, int end, double cost, boolean exists) {
  /** The most that quotes or a coined spelling, such as fix/x, leave a mention to cost. */
  private static final double MARKED = 7;

  /**
   * Whether only its place suggests that it is more than words: it has no quotes, and names
   * nothing.
   */
  public boolean isPlainWords() {
    return (kind == Placeholder.TEXT || kind == Placeholder.NAME || !exists) && cost > MARKED;
  }

  Mention costing(double more) {
    return new Mention(kind, value, typed, start, end, cost + more, exists);
  }
}
