package gitagent.cli.journal;

import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Syntax;
import gitagent.cli.render.TextStyle;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.journal.Watcher;
import gitagent.journal.checkpoint.Holdings;
import gitagent.journal.log.JournalEntry;
import gitagent.text.Words;

/** {@code git-agent watch}. */
public final class WatchCommand implements Command {
  @Override
  public Syntax syntax() {
    return Syntax.of(
        "watch",
        """
        Save a checkpoint whenever the repository has changed, until Ctrl-C.
        It prints each change as a journal entry; with --json, one object a line.""");
  }

  @Override
  public int run(Invocation in) {
    Repo repo = in.agent().repo().fresh(in.cancellation());
    if (in.dryRun()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "watch has no dry run, since it changes nothing of yours.",
          "Run it without --dry-run.");
    }
    in.showNotices();
    Watcher.run(
        repo,
        new Watcher.Listener() {
          @Override
          public void started(Holdings holdings) {
            in.text()
                .line(
                    "Watching "
                        + Words.count(holdings.files(), "file")
                        + " in "
                        + repo.root()
                        + ". Ctrl-C stops.");
            if (!holdings.leftOut().isEmpty()) {
              in.text()
                  .line(TextStyle.DIM, "Left out: " + Words.list(holdings.leftOut(), 10) + ".");
            }
          }

          @Override
          public void recorded(JournalEntry entry) {
            if (in.json()) {
              in.out().json(entry.toJson());
            } else {
              new EntryLines(in.wording(), in.out()).show(entry);
            }
          }

          @Override
          public void failed(Failure failure) {
            in.renderer().failure(failure);
          }
        });
    return 0;
  }
}
