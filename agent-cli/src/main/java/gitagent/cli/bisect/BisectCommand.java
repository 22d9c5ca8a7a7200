package gitagent.cli.bisect;

import gitagent.cli.command.Command;
import gitagent.cli.command.CommandLine;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Option;
import gitagent.cli.command.Syntax;
import gitagent.cli.render.TextStyle;
import gitagent.contract.Outcome;
import gitagent.contract.Request;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.llm.ToolCall;
import gitagent.llm.Usage;
import gitagent.loop.RequestReport;
import gitagent.tools.bisect.BisectEnds;
import gitagent.tools.bisect.BisectSearch;
import gitagent.tools.bisect.TypedCommand;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@code git-agent bisect}. A search by a typed command changes nothing in the repository, and is
 * no tool, so that no model, client or workflow can choose a command to run.
 */
public final class BisectCommand implements Command {
  private static final Set<String> VERBS = Set.of("good", "bad", "skip", "reset");
  private static final String EXAMPLE = "For example: git-agent bisect --good v1.0 -- make test";

  @Override
  public Syntax syntax() {
    return Syntax.of(
        "bisect --good REF [--bad REF] [-- COMMAND...] | bisect good|bad|skip|reset",
        """
        Find the first bad commit, away from your work tree.
        COMMAND runs in a scratch checkout of each commit. Exit code 0 means good, 125 skips
        the commit, and any other below 128 means bad. Every word after -- is the command's.
        Without one, the commits are checked out here, and you say good, bad or skip.""",
        Option.value("--good", "REF", "A commit that still worked."),
        Option.value("--bad", "REF", "A commit that has the fault (default HEAD)."));
  }

  @Override
  public boolean fits(List<String> words) {
    return words.isEmpty() || (words.size() == 1 && VERBS.contains(words.get(0)));
  }

  /** Unlike a path, a command's last word may well be --verbose or --dry-run. */
  @Override
  public CommandLine parse(List<String> args) {
    int end = args.indexOf(CommandLine.PATHS);
    CommandLine line = CommandLine.parse(end < 0 ? args : args.subList(0, end), syntax().options());
    if (!line.words().isEmpty() && (end >= 0 || line.has("--good") || line.has("--bad"))) {
      throw usage("bisect takes its commits after --good and --bad, and its command after --.");
    }
    Map<String, List<String>> options = new HashMap<>(line.options());
    if (end >= 0) {
      options.put(CommandLine.PATHS, args.subList(end + 1, args.size()));
    }
    return new CommandLine(line.words(), options);
  }

  @Override
  public int run(Invocation in) {
    String good = in.value("--good").orElse(null);
    String bad = in.value("--bad").orElse(null);
    if (in.line().values("--good").size() > 1 || in.line().values("--bad").size() > 1) {
      throw usage("bisect takes one good commit and one bad commit.");
    } else if (in.has(CommandLine.PATHS)) {
      List<String> command = in.line().values(CommandLine.PATHS);
      if (good == null || command.isEmpty() || command.get(0).isEmpty()) {
        throw usage(
            good == null
                ? "bisect needs --good, a commit that still worked."
                : "No command follows --.");
      }
      return search(in, good, bad, command);
    }
    String verb = String.join("", in.words());
    boolean underWay = in.agent().repo().operation().equals(Optional.of(Operation.BISECT));
    if (verb.isEmpty() && good == null && !underWay) {
      throw usage("bisect needs --good, a commit that still worked.");
    }
    in.showNotices();
    // With no bisect to end, abort_operation would end something else. The tool refuses instead.
    ToolCall call =
        verb.equals("reset")
            ? ToolCall.of(underWay ? "abort_operation" : "bisect")
            : ToolCall.of("bisect", "good", good, "bad", bad, "mark", verb.isEmpty() ? null : verb);
    return in.command(("bisect " + verb).strip(), call);
  }

  private static int search(Invocation in, String good, @Nullable String bad, List<String> words) {
    Repo repo = in.agent().repo().fresh(in.cancellation());
    BisectEnds ends = BisectEnds.of(repo, good, bad);
    TypedCommand command = new TypedCommand(repo, words);
    String plan = BisectSearch.words(repo, ends, "`" + command.display() + "`") + ".";
    Outcome outcome;
    if (in.dryRun()) {
      outcome = Outcome.of(plan);
    } else {
      in.err().line(TextStyle.DIM, plan);
      BisectSearch search =
          new BisectSearch(repo, ends, command, tested -> in.err().line("  " + tested.words()));
      outcome = search.run().outcome(repo);
    }
    Result result = ends.result(outcome).inDryRun(in.dryRun());
    in.renderer().finished(result);
    return in.finish(
        new RequestReport(
            Request.newId(), List.of(result), "", null, List.of(), Usage.NONE, List.of()));
  }

  private static Failure usage(String message) {
    return new Failure(ErrorCode.INVALID_ARGUMENTS, message, EXAMPLE);
  }
}
