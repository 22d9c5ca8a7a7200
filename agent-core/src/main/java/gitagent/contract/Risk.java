package gitagent.contract;

import java.util.Locale;

/** What a step can cost, from least to most. */
public enum Risk {
  READ,
  WRITE,
  DESTRUCTIVE;

  public Risk max(Risk other) {
    return compareTo(other) >= 0 ? this : other;
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
