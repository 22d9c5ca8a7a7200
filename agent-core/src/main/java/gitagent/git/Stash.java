package gitagent.git;

/** A stash entry. Its name, such as {@code stash@{0}}, shifts as others come and go. */
public record Stash(String name, String hash, String date, String message) {
  static final GitCommand LIST =
      GitCommand.of(
          "log", "-g", "-z", "--format=%gd%n%H%n%cI%n%gs", "--ignore-missing", "refs/stash", "--");

  /**
   * The start of a stash's id, for use with {@code git stash}. That takes a word of digits alone
   * for a place in its list, so the word goes on to the first letter.
   */
  public static String abbreviate(String hash, int leastLength) {
    int digits = (int) hash.chars().takeWhile(Character::isDigit).count();
    return digits == hash.length()
        ? hash + "^0"
        : hash.substring(0, Math.max(leastLength, digits + 1));
  }

  static Stash parse(String record) {
    String[] f = record.split("\n", 4);
    return new Stash(f[0], f[1], f[2], f[3]);
  }
}
