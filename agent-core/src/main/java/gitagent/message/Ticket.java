package gitagent.message;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ticket that a branch is named after. */
final class Ticket {
  private static final Pattern KEY =
      Pattern.compile("(?<![A-Za-z0-9])([A-Z][A-Z0-9]{1,9})-(\\d+)(?![A-Za-z0-9]|\\.\\d)");

  /** In lower case it must lead its part of the name and be followed by words. */
  private static final Pattern LEADING =
      Pattern.compile("(?:^|/)(?:([a-z]{2,10})-(\\d{2,})(?=[-_][a-z]|$)|#?(\\d+)(?=[-_][a-z]))");

  private static final Set<String> ISSUE = Set.of("ISSUE", "ISSUES", "GH");
  private static final Set<String> NOT_PROJECTS =
      Set.of(
          "UTF SHA ISO RFC AES HTTP JAVA JDK NODE PYTHON RELEASE VERSION SPRINT WEEK PATCH FIX HOTFIX BUGFIX FEAT FEATURE TEST BACKUP WIP TMP TRY STEP PART BRANCH"
              .split(" "));

  private Ticket() {}

  /** Such as "PROJ-123" or "#42". */
  static Optional<String> in(String branch) {
    for (Pattern pattern : List.of(KEY, LEADING)) {
      Matcher found = pattern.matcher(branch);
      while (found.find()) {
        if (found.group(1) == null) {
          return Optional.of("#" + found.group(3));
        }
        String project = found.group(1).toUpperCase(Locale.ROOT);
        if (!NOT_PROJECTS.contains(project)) {
          return Optional.of((ISSUE.contains(project) ? "#" : project + "-") + found.group(2));
        }
      }
    }
    return Optional.empty();
  }

  /** Puts the ticket where the history puts its own: before the subject, or else in a trailer. */
  static String carry(String ticket, String message, Style style, int longest) {
    if (Pattern.compile(Pattern.quote(ticket) + "(?!\\d)").matcher(message).find()) {
      return message;
    }
    Pattern leading = Pattern.compile("(\\[?)[A-Z][A-Z0-9]+-\\d+(]?:? )");
    List<Matcher> led =
        style.examples().stream().map(leading::matcher).filter(Matcher::lookingAt).toList();
    if (led.size() * 2 > style.examples().size()
        && !Style.hasUsualType(message)
        && !ticket.startsWith("#")) {
      String prefixed = led.get(0).group(1) + ticket + led.get(0).group(2) + message;
      if (prefixed.lines().findFirst().orElse("").length() <= longest) {
        return prefixed;
      }
    }
    return message + "\n\nRefs: " + ticket;
  }
}
