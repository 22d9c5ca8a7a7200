package gitagent.cli.state;

import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.knowledge.item.ItemKind;
import gitagent.knowledge.review.ListedEdit;
import java.util.List;

/** Shows every file that a move between versions adds, changes or removes. */
final class ListingPrinter {
  private ListingPrinter() {}

  /** With a memory's words, and the diff where a file's name does not say what changes. */
  static void briefly(List<ListedEdit> listing, Printer screen) {
    print(listing, false, screen);
  }

  static void inFull(List<ListedEdit> listing, Printer screen) {
    print(listing, true, screen);
  }

  private static void print(List<ListedEdit> listing, boolean inFull, Printer screen) {
    if (listing.isEmpty()) {
      screen.line("  No item changes.");
    }
    String last = "";
    for (ListedEdit edit : listing) {
      String heading =
          edit.held()
              ? "In what is accepted but not yet active:"
              : edit.project().isEmpty() ? "" : "In the project in " + edit.project() + ":";
      if (!heading.equals(last)) {
        screen.line(TextStyle.CYAN, heading);
        last = heading;
      }
      screen.line(
          new Printer.Span(TextStyle.BOLD, "  " + edit.action() + " " + edit.path()),
          new Printer.Span(TextStyle.DIM, edit.scope().equals("user") ? " (all projects)" : ""));
      if (inFull || edit.action().equals("changed") || edit.kind() == ItemKind.POLICY) {
        screen.block("    ", edit.diff());
      } else {
        edit.words().lines().forEach(line -> screen.line("    " + line));
      }
    }
  }
}
