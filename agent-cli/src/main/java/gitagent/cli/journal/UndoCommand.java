package gitagent.cli.journal;

import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Option;
import gitagent.cli.command.Syntax;
import gitagent.contract.WorkPath;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.journal.undo.SavedFiles;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.List;

/** {@code git-agent undo [ID]}, and copying a file out of a snapshot. */
public final class UndoCommand implements Command {
  @Override
  public Syntax syntax() {
    return Syntax.of(
        "undo [ID]",
        """
        Take back the last request, agent's command or loss in this worktree.
        ID is an operation or request id from the journal, or the start of one.
        If something that the request changed has changed again, undo stops and names it;
        --force-destructive goes on, and redo then brings the newer content back.""",
        Option.flag("--with-later", "Also take back the newer requests that built on it."),
        Option.value("--path", "PATH", "Only copy this file out of the snapshot of ID."),
        Option.value("--to", "DIR", "Where to put that copy, as DIR/PATH."));
  }

  /** A word with a digit in it is meant as an id, even a mistyped one; "undo that" is a request. */
  @Override
  public boolean fits(List<String> words) {
    return words.isEmpty()
        || (words.size() == 1 && words.get(0).matches("\\p{XDigit}{3,}|(?=.*\\d)[\\w-]+"));
  }

  @Override
  public int run(Invocation in) {
    if (in.has("--path") || in.has("--to")) {
      return copy(in);
    }
    in.showNotices();
    String id = in.words().isEmpty() ? null : in.words().get(0);
    ToolCall call =
        in.has("--with-later")
            ? ToolCall.of("undo", "id", id, "with_later", true)
            : ToolCall.of("undo", "id", id);
    return in.command(id == null ? "undo" : "undo " + id, call);
  }

  private static int copy(Invocation in) {
    if (in.words().isEmpty() || !in.has("--path") || !in.has("--to")) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "Copying a file out takes an id, --path and --to.",
          "Use `git-agent undo ID --path PATH --to DIR`; `git-agent journal` shows the ids.");
    }
    Repo repo = in.agent().repo();
    List<Path> copies =
        SavedFiles.copy(
            repo,
            in.words().get(0),
            WorkPath.resolve(in.value("--path").orElseThrow(), repo.layout()),
            in.environment()
                .directory()
                .resolve(in.value("--to").orElseThrow())
                .toAbsolutePath()
                .normalize(),
            in.dryRun());
    copies.forEach(
        copy ->
            in.text().line(in.wording().label((in.dryRun() ? "Would write " : "Wrote ") + copy)));
    if (in.json()) {
      List<String> files = copies.stream().map(Path::toString).toList();
      in.out().json(Json.object("ok", true, "dry_run", in.dryRun(), "files", files));
    }
    return 0;
  }
}
