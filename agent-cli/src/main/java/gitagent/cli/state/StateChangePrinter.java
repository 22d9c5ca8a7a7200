package gitagent.cli.state;

import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.knowledge.review.StateChange;
import java.util.stream.Collectors;

/** Shows candidates and versions to a person. */
final class StateChangePrinter {
  private StateChangePrinter() {}

  static void headline(StateChange change, Printer screen) {
    screen.line(
        new Printer.Span(TextStyle.YELLOW, change.shortId()),
        new Printer.Span(
            TextStyle.GREEN, change.status() == StateChange.Status.ACTIVE ? " (active)" : ""),
        new Printer.Span(TextStyle.BOLD, " " + change.reason()),
        new Printer.Span(
            change.risk() == StateChange.Level.HIGH ? TextStyle.ALARM : TextStyle.DIM,
            " [" + change.risk().id() + " risk]"));
  }

  /** Shows a candidate in a list, with what should make the person look closer. */
  static void waiting(StateChange change, Printer screen) {
    headline(change, screen);
    signature(change, screen);
    if (!change.conflicts().isEmpty()) {
      fact(screen, "conflict", String.join(", ", change.conflicts()));
    }
  }

  private static void signature(StateChange change, Printer screen) {
    if (!change.signature().isEmpty()) {
      fact(screen, "signature", change.signature());
    }
  }

  /** Shows the reason for a change, its evidence, and the names of its files. */
  static void summary(StateChange change, Printer screen) {
    facts(change, screen);
    for (StateChange.Group group : change.groups()) {
      fact(
          screen,
          group.kind().id(),
          group.files().stream()
              .map(file -> file.action() + " " + file.path())
              .collect(Collectors.joining(", ")));
    }
  }

  /** Shows a change with the whole diff of every file. */
  static void inFull(StateChange change, Printer screen) {
    facts(change, screen);
    for (StateChange.Group group : change.groups()) {
      screen.line("");
      screen.line(TextStyle.CYAN, group.kind().id());
      for (StateChange.File file : group.files()) {
        screen.line(
            TextStyle.BOLD, "  " + file.action() + " " + file.path() + " (" + file.scope() + ")");
        screen.block("    ", file.diff());
      }
    }
  }

  static void facts(StateChange change, Printer screen) {
    headline(change, screen);
    fact(screen, "actor", change.actor() + ", " + change.time());
    fact(screen, "evidence", change.evidence() + " (confidence: " + change.confidence() + ")");
    if (!change.machine().isEmpty()) {
      fact(screen, "machine", change.machine());
    }
    signature(change, screen);
    fact(screen, "scope", change.scope());
    fact(screen, "checks", String.join(", ", change.checks()));
    fact(screen, "approval", change.approval());
    fact(screen, "activation", change.activation());
    if (!change.conflicts().isEmpty()) {
      screen.line(
          TextStyle.ALARM,
          "  conflict: both sides edited "
              + String.join(", ", change.conflicts())
              + ". This change replaces your edit: lines with - are yours, and those with + theirs.");
    }
  }

  private static void fact(Printer screen, String label, String value) {
    screen.line(
        new Printer.Span(TextStyle.DIM, String.format("  %-12s", label + ":")),
        new Printer.Span(TextStyle.PLAIN, value));
  }
}
