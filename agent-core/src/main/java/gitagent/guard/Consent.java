package gitagent.guard;

import gitagent.contract.Preview;
import gitagent.contract.Risk;
import java.util.Locale;
import java.util.Set;

/**
 * What a person agreed to beforehand, and whom to ask for the rest. No tool argument reaches it.
 *
 * @param allowed the ids of findings overruled with {@code --allow}
 */
public record Consent(Level level, boolean dryRun, Set<String> allowed, Approver approver) {
  /** What runs unasked. */
  public enum Level {
    /** Reads, for a plan that is only a guess. Nothing raises this level. */
    GUESSED("guess"),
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

  /** Reads run, and there is nobody to ask for more. */
  public static final Consent NONE = of(Level.READS, Approver.NOBODY);

  public static Consent of(Level level, Approver approver) {
    return new Consent(level, false, Set.of(), approver);
  }

  /** The flag with which a person can agree to this plan beforehand. */
  public static String flagFor(Preview preview) {
    return (preview.risk() == Risk.DESTRUCTIVE ? Level.EVERYTHING : Level.WRITES).label();
  }

  /** The same, with another person to ask for the rest. */
  public Consent asking(Approver other) {
    return new Consent(level, dryRun, allowed, other);
  }

  /** For a guess at what the person meant: no flag, setting or "always" answers for them. */
  public Consent forGuess(Approver other) {
    return new Consent(Level.GUESSED, dryRun, allowed, other);
  }

  /** For a plan that is only to be shown. */
  public Consent toShowOnly() {
    return new Consent(Level.READS, true, allowed, Approver.NOBODY);
  }

  /** For a command that is its own yes, because it loses nothing and undo takes it back. */
  public Consent withLocalWrites() {
    return raisedTo(Level.LOCAL_WRITES);
  }

  /** The same, once the person has taken back what they agreed to beforehand. */
  public Consent askingFirst() {
    return new Consent(Level.READS, dryRun, allowed, approver);
  }

  /** Whether destructive steps run unasked. */
  public boolean isForced() {
    return level == Level.EVERYTHING;
  }

  /** Names what runs unasked, for a front end to display. */
  public String levelName() {
    return level.name().toLowerCase(Locale.ROOT);
  }

  /** The same, with at least this level. */
  Consent raisedTo(Level other) {
    return level == Level.GUESSED || level.covers(other)
        ? this
        : new Consent(other, dryRun, allowed, approver);
  }
}
