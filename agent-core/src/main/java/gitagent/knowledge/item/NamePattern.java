package gitagent.knowledge.item;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A rule for branch names. It may come from a stranger's clone, so matching has a step limit. */
record NamePattern(Pattern regex) {
  private static final int MAX_STEPS = 1_000_000;

  /**
   * A regular expression, or a glob such as {@code feature/*} if * is its only special character.
   */
  static NamePattern of(String pattern) {
    if (pattern.matches("[\\w/*-]+")) {
      return glob(pattern);
    }
    boolean anchored = pattern.startsWith("^") || pattern.endsWith("$");
    Pattern alone = Pattern.compile(pattern);
    return new NamePattern(anchored ? alone : Pattern.compile("^(?:" + pattern + ")$"));
  }

  static NamePattern glob(String glob) {
    return new NamePattern(
        Pattern.compile(
            Arrays.stream(glob.split("\\*+", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*", "^", "$"))));
  }

  boolean matches(String name) {
    return regex.matcher(new Metered(name)).find();
  }

  private static final class Metered implements CharSequence {
    private final String name;
    private int steps;

    Metered(String name) {
      this.name = name;
    }

    @Override
    public char charAt(int index) {
      if (++steps > MAX_STEPS) {
        throw Item.invalid(Policy.FILE, "a branch pattern takes too long to match " + name + ".");
      }
      return name.charAt(index);
    }

    @Override
    public int length() {
      return name.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return name.subSequence(start, end);
    }

    @Override
    public String toString() {
      return name;
    }
  }
}
