package gitagent.guard;

import java.util.Set;

/**
 * What a person agreed to beforehand, and whom to ask for the rest. No tool argument reaches it.
 *
 * @param allowed the ids of findings overruled with {@code --allow}
 */
public record Consent(Level level, boolean dryRun, Set<String> allowed, Approver approver) {
  /** What runs unasked. */
  public enum Level {
    READS("read"),
    /** Local writes that can be undone. */
    LOCAL_WRITES("auto-approve"),
    /** All writes, pushes and scripts included. */
    WRITES("--yes"),
    EVERYTHING("--force-destructive");

    private final String label;

    Level(String label) {
      this.label = label;
    }

    public boolean covers(Level other) {
      return compareTo(other) >= 0;
    }

    /** How the journal names this approval. */
    String label() {
      return label;
    }
  }

  public static Consent of(Level level, Approver approver) {
    return new Consent(level, false, Set.of(), approver);
  }

  /** The same, with at least this level. */
  public Consent raisedTo(Level other) {
    return level.covers(other) ? this : new Consent(other, dryRun, allowed, approver);
  }
}
