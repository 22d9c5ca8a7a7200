package gitagent.knowledge.review;

import gitagent.knowledge.item.ItemKind;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/**
 * A candidate or a version as a reviewer sees it. All text is raw: escape it.
 *
 * @param machine where it came from if a sync brought it, or else empty
 * @param signature what there is to say of its signature, or else empty
 */
public record StateChange(
    String id,
    Status status,
    Instant time,
    String actor,
    String reason,
    String evidence,
    String confidence,
    String scope,
    Level risk,
    List<String> checks,
    String approval,
    String activation,
    List<String> conflicts,
    String machine,
    String signature,
    List<Group> groups) {

  public enum Status {
    CANDIDATE,
    ACTIVE,
    ACCEPTED
  }

  /** What it takes to accept a change. */
  public enum Level {
    /** A memory in the user's own words, accepted at once. */
    LOW,
    /** Waits for review. */
    MEDIUM,
    /** A person must see it in full and agree. */
    HIGH;

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The changed files of one kind. */
  public record Group(ItemKind kind, List<File> files) {}

  /**
   * One changed file.
   *
   * @param action "added", "changed" or "removed"
   * @param diff unified hunks, which hold the whole file unless it is a memory or a skill
   */
  public record File(String path, String scope, String action, String diff) {}

  /** Whether a person must see every file of it before they can agree. */
  public boolean mustBeSeenInFull() {
    return risk == Level.HIGH;
  }

  /** Enough of the id to type. */
  public String shortId() {
    return id.substring(0, 12);
  }
}
