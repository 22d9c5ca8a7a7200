package gitagent.knowledge.store;

import gitagent.secret.Redactor;
import gitagent.text.Words;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What a commit says of its change. The message holds it as trailers, which plain git can read. */
public record VersionNote(Map<Field, String> fields) {
  private static final int SUBJECT_CHARS = 72;
  private static final int FIELD_CHARS = 2000;

  public enum Field {
    ACTOR,
    REASON,
    EVIDENCE,
    CONFIDENCE,
    SCOPE,
    RISK,
    CHECKS,
    APPROVAL,
    ACTIVATION,
    /** The files where two edits met, separated by commas. */
    CONFLICTS,
    /** The id that the change had as a candidate, or the id of the same change on main. */
    WAS,
    /** The version that a rollback went back to. */
    RESTORES,
    /** On a candidate from the team's folder: the fingerprint of that folder. */
    TEAM,
    /** On a version that a sync sent or brought: the name of the machine that it came from. */
    MACHINE,
    /** What there is to say of its signature. */
    SIGNATURE;

    private String label() {
      return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT) + ": ";
    }
  }

  public static VersionNote of(String actor, String reason, String evidence, String confidence) {
    return new VersionNote(Map.of())
        .with(Field.ACTOR, actor)
        .with(Field.REASON, reason)
        .with(Field.EVIDENCE, evidence)
        .with(Field.CONFIDENCE, confidence);
  }

  /**
   * Sets a field. The value is redacted and put on one line, so that it can neither hold a secret
   * nor forge another trailer.
   */
  public VersionNote with(Field field, String value) {
    Map<Field, String> all = new HashMap<>(fields);
    all.put(
        field,
        Words.cut(Redactor.redact(value).replaceAll("[\\s\\p{Cc}]+", " ").strip(), FIELD_CHARS));
    return new VersionNote(all);
  }

  public String get(Field field) {
    return fields.getOrDefault(field, "");
  }

  public boolean saysTheSameAs(VersionNote other) {
    return message().equals(other.message());
  }

  String message() {
    return Arrays.stream(Field.values())
        .filter(field -> !get(field).isEmpty())
        .map(field -> field.label() + get(field) + "\n")
        .collect(Collectors.joining("", Words.cut(get(Field.REASON), SUBJECT_CHARS) + "\n\n", ""));
  }

  static VersionNote parse(String message) {
    Map<Field, String> fields = new HashMap<>();
    // A commit that someone made with plain git has only its subject.
    message.lines().findFirst().ifPresent(subject -> fields.put(Field.REASON, subject));
    for (String line : message.lines().skip(1).toList()) {
      for (Field field : Field.values()) {
        if (line.startsWith(field.label())) {
          fields.put(field, line.substring(field.label().length()));
        }
      }
    }
    return new VersionNote(fields);
  }
}
