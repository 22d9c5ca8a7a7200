package gitagent.tools.release;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One commit as a line of release notes. */
record ReleaseNote(Kind kind, String text) {
  private static final Pattern CONVENTIONAL =
      Pattern.compile("(\\w+)(?:\\(([^)]*)\\))?(!)?[:：]\\s*(.+)");
  private static final Pattern BREAKING = Pattern.compile("(?m)^BREAKING[ -]CHANGE:");

  /** From the most weighty down. */
  enum Kind {
    BREAKING("Breaking changes"),
    FEATURE("Features"),
    FIX("Fixes"),
    OTHER("Other changes");

    final String heading;

    Kind(String heading) {
      this.heading = heading;
    }
  }

  /** Reads Conventional Commits, and otherwise goes by the subject's first word. */
  static ReleaseNote of(String hash, String subject, String body) {
    Matcher parts = CONVENTIONAL.matcher(subject);
    boolean conventional = parts.matches();
    String lead = (conventional ? parts.group(1) : subject).toLowerCase(Locale.ROOT);
    Kind kind =
        (conventional && parts.group(3) != null) || BREAKING.matcher(body).find()
            ? Kind.BREAKING
            : lead.matches("feat|feature|add(s|ed)? .*|(新增|添加).*")
                ? Kind.FEATURE
                : lead.matches("fix|fix(es|ed)? .*|修复.*") ? Kind.FIX : Kind.OTHER;
    String text =
        !conventional || kind == Kind.OTHER
            ? subject
            : (parts.group(2) == null ? "" : parts.group(2) + ": ") + parts.group(4);
    return new ReleaseNote(kind, text + " (" + hash + ")");
  }
}
