package gitagent.cli.state;

import gitagent.cli.render.Printer;
import gitagent.cli.render.Style;
import gitagent.state.review.Change;
import gitagent.text.Words;

/** Shows candidates and versions to a person. */
final class Changes {
  private static final int FILES_LISTED = 8;

  private Changes() {}

  static void headline(Change change, Printer screen) {
    screen.line(
        new Printer.Span(Style.YELLOW, change.shortId()),
        new Printer.Span(Style.GREEN, change.status() == Change.Status.ACTIVE ? " (active)" : ""),
        new Printer.Span(Style.BOLD, " " + change.reason()),
        new Printer.Span(
            change.risk() == Change.Level.HIGH ? Style.ALARM : Style.DIM,
            " [" + change.risk().id() + " risk]"));
  }

  /** Why, on what evidence, and which files. */
  static void summary(Change change, Printer screen) {
    facts(change, screen);
    for (Change.Group group : change.groups()) {
      fact(
          screen,
          group.kind().id(),
          Words.list(
              group.files().stream().map(file -> file.action() + " " + file.path()).toList(),
              FILES_LISTED));
    }
  }

  /** All of it, with nothing cut. */
  static void inFull(Change change, Printer screen) {
    facts(change, screen);
    for (Change.Group group : change.groups()) {
      screen.line("");
      screen.line(Style.CYAN, group.kind().id());
      for (Change.File file : group.files()) {
        screen.line(
            Style.BOLD, "  " + file.action() + " " + file.path() + " (" + file.scope() + ")");
        screen.block("    ", file.diff());
      }
    }
  }

  private static void facts(Change change, Printer screen) {
    headline(change, screen);
    fact(screen, "actor", change.actor() + ", " + change.time());
    fact(screen, "evidence", change.evidence() + " (confidence: " + change.confidence() + ")");
    fact(screen, "scope", change.scope());
    fact(screen, "checks", String.join(", ", change.checks()));
    fact(screen, "approval", change.approval());
    fact(screen, "activation", change.activation());
    if (!change.conflicts().isEmpty()) {
      screen.line(
          Style.ALARM,
          "  conflict: both sides edited "
              + String.join(", ", change.conflicts())
              + ". This change replaces your edit.");
    }
  }

  private static void fact(Printer screen, String label, String value) {
    screen.line(
        new Printer.Span(Style.DIM, String.format("  %-12s", label + ":")),
        new Printer.Span(Style.PLAIN, value));
  }
}
