package gitagent.cli.journal;

import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Option;
import gitagent.cli.command.Syntax;
import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.journal.Checkpoints;
import gitagent.journal.Timeline;
import gitagent.journal.undo.EntryDiff;
import gitagent.text.Json;
import gitagent.text.wording.Wording;
import java.util.List;

/** {@code git-agent journal}. */
public final class JournalCommand implements Command {
  private static final int SHOWN = 30;

  @Override
  public Syntax syntax() {
    return Syntax.of(
        "journal [--all] [ID]",
        "Show what changed, newest first, and what can still be undone.\n"
            + "It shows the last "
            + SHOWN
            + " requests, agents' commands, checkpoints and outside changes;\n"
            + "with --json, all of them. With an ID it shows that entry's diff, and with a\n"
            + "checkpoint's what has changed since.",
        Option.flag("--all", "Every entry, reads and dry runs too."),
        Option.flag("--diff", "Show the diff of ID, or of the newest change."));
  }

  @Override
  public boolean fits(List<String> words) {
    return words.size() <= 1 || (words.size() == 2 && words.get(0).matches("show|diff"));
  }

  @Override
  public int run(Invocation in) {
    in.showNotices();
    if (in.has("--diff") || !in.words().isEmpty()) {
      return diff(in);
    }
    Checkpoints.of(in.agent().repo()).catchUpIfLooking();
    Timeline timeline = Timeline.of(in.agent().repo());
    if (in.json()) {
      list(timeline, in, in.out());
    } else {
      in.page(out -> list(timeline, in, out));
    }
    return 0;
  }

  private static void list(Timeline timeline, Invocation in, Printer out) {
    boolean all = in.has("--all");
    Wording wording = in.wording();
    EntryLines lines = new EntryLines(wording, out);
    int[] count = {0};
    // Away from a terminal, a long journal is printed as it is read, so that it need not fit in
    // memory.
    timeline.forEach(
        all,
        entry -> {
          if (in.json()) {
            out.piece((count[0] == 0 ? "[" : ",") + Json.write(entry.toJson()));
          } else if (all || count[0] < SHOWN) {
            lines.show(entry);
          } else {
            out.line(TextStyle.DIM, wording.statement("Older entries: git-agent journal --all"));
            return false;
          }
          count[0]++;
          return true;
        });
    if (in.json()) {
      out.piece(count[0] == 0 ? "[]\n" : "]\n");
    } else if (count[0] == 0) {
      out.line(
          wording.statement(
              all ? "The journal is empty." : "No changes yet. --all shows reads too."));
    }
  }

  private static int diff(Invocation in) {
    EntryDiff diff =
        EntryDiff.of(
            in.agent().repo(), in.words().isEmpty() ? null : in.words().get(in.words().size() - 1));
    if (in.json()) {
      in.out().json(Json.fields(diff).put("ok", true));
      return 0;
    }
    in.page(out -> show(diff, in.wording(), out));
    diff.warnings().forEach(in.renderer()::warning);
    return 0;
  }

  private static void show(EntryDiff diff, Wording wording, Printer out) {
    out.line(TextStyle.BOLD, wording.title(diff.title()));
    diff.others().forEach(words -> out.line("  " + wording.line(words)));
    out.block(diff.files());
    if (!diff.staged().isEmpty()) {
      out.line(TextStyle.BOLD, wording.label("In the index:"));
      out.block(diff.staged());
    }
    if (diff.others().isEmpty() && diff.files().isEmpty() && diff.staged().isEmpty()) {
      out.line(wording.statement("No content differs."));
    }
  }
}
