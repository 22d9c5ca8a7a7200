package gitagent.git;

/** What something was before a change, and what it is after. */
public record Transition<T>(T from, T to) {
  public boolean changes() {
    return !from.equals(to);
  }
}
