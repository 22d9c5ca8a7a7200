package gitagent.cli.commit;

import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Option;
import gitagent.cli.command.Syntax;
import gitagent.contract.Result;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.guard.Approver;
import gitagent.guard.Channel;
import gitagent.guard.Events;
import gitagent.guard.RememberingApprover;
import gitagent.llm.ToolCall;
import gitagent.loop.RequestReport;
import gitagent.tools.rewrite.Trailers;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code git-agent commit}. */
public final class CommitCommand implements Command {
  @Override
  public Syntax syntax() {
    return Syntax.of(
        "commit [-a] [-s] [--amend] [--print] [--split]",
        """
        Write a message from the diff, review it, and commit.
        It takes what is staged, or all changes if nothing is.
        Answer y, n, e to edit the message in git's editor, or r and a hint to have it written again.""",
        Option.flag("--stage", "Take everything, staged or not."),
        Option.flag("--all", "Take every change to a tracked file, staged or not.").or("-a"),
        Option.flag("--amend", "Change the last commit, keeping its message."),
        Option.flag("--signoff", "Add a Signed-off-by line.").or("-s"),
        Option.flag("--print", "Print only the message, and commit nothing."),
        Option.flag("--split", "Make a series of commits, by file and by hunk."),
        Option.value("--message", "TEXT", "Use this message.").or("-m"));
  }

  @Override
  public int run(Invocation in) {
    if (Stream.of("--print", "--split", "--message").filter(in::has).count() > 1) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "--print, --split and --message do not go together.",
          "Give one of them. `git-agent commit --split --dry-run` shows a series without making it.");
    }
    for (String own : List.of("--print", "--split")) {
      if (in.has(own) && (in.has("--amend") || in.has("--signoff"))) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            own + " does not go with --amend or --signoff.",
            "Leave out " + own + ". --dry-run shows the commit without making it.");
      }
    }
    if (!in.has("--message") && !in.has("--amend")) {
      in.agent().settings().prepareModel();
    }
    if (in.has("--print")) {
      return print(in);
    }
    in.showNotices();
    return in.has("--split") ? split(in) : commit(in);
  }

  private static int print(Invocation in) {
    RequestReport ending = generate(in, "");
    if (ending.error() != null) {
      return in.fail(ending.error());
    }
    if (in.json()) {
      in.out().json(ending.results().get(0).toJson());
    } else {
      messageOf(ending).lines().forEach(in.out()::line);
    }
    return 0;
  }

  private static int commit(Invocation in) {
    // As in git, each -m is a paragraph.
    String typed = String.join("\n\n", in.line().values("--message"));
    String message = in.has("--message") ? typed : null;
    if (message != null && in.has("--amend")) {
      Repo repo = in.agent().repo();
      message = Trailers.kept(repo, message, List.of(repo.commit("HEAD")));
    }
    CommitPrompt prompt =
        new CommitPrompt(
            in, in.has("--amend") ? CommitPrompt.Kind.AMEND : CommitPrompt.Kind.COMMIT);
    Channel channel = in.channel(new RememberingApprover(prompt), prompt);
    while (true) {
      prompt.reset();
      RequestReport ending = show(in, channel, call(in, message), typed);
      if (prompt.nextStep() == CommitPrompt.NextStep.NONE) {
        return in.finish(ending);
      } else if (prompt.nextStep() == CommitPrompt.NextStep.EDIT) {
        String edited =
            prompt.words().isEmpty()
                ? new MessageEditor(in).edit(shown(prompt, in))
                : prompt.words();
        if (!edited.isBlank()) {
          typed = edited;
          message = edited;
        } else if (!prompt.message().isEmpty()) {
          message = prompt.message();
        }
      } else {
        RequestReport again =
            generate(in, hint(in, prompt) + "\nWrite something other than: " + prompt.message());
        if (again.error() != null) {
          in.renderer().failure(again.error());
        }
        message = again.error() == null ? messageOf(again) : prompt.message();
      }
    }
  }

  private static ToolCall call(Invocation in, @Nullable String message) {
    Boolean signoff = in.has("--signoff") ? true : null;
    if (in.has("--amend")) {
      String take = in.has("--stage") ? "all" : in.has("--all") ? "tracked" : "staged";
      return ToolCall.of("amend_commit", "message", message, "take", take, "signoff", signoff);
    }
    return ToolCall.of(
        "commit_changes",
        "message",
        message,
        "all",
        in.has("--stage"),
        "tracked",
        tracked(in),
        "signoff",
        signoff);
  }

  /** Null, which leaves the argument out, unless {@code -a} decides what is taken. */
  private static @Nullable Boolean tracked(Invocation in) {
    return (in.has("--all") && !in.has("--stage")) ? true : null;
  }

  private static String shown(CommitPrompt prompt, Invocation in) {
    return (prompt.message().isEmpty() && in.has("--amend"))
        ? in.agent().repo().commit("HEAD").message()
        : prompt.message();
  }

  private static int split(Invocation in) {
    CommitPrompt prompt = new CommitPrompt(in, CommitPrompt.Kind.SERIES);
    Channel channel = in.channel(new RememberingApprover(prompt), prompt);
    String hint = "";
    while (true) {
      prompt.reset();
      RequestReport ending =
          show(
              in,
              channel,
              ToolCall.of(
                  "split_commit", "all", in.has("--stage"), "tracked", tracked(in), "hint", hint),
              "");
      if (prompt.nextStep() == CommitPrompt.NextStep.NONE) {
        return in.finish(ending);
      }
      hint = hint(in, prompt);
    }
  }

  private static RequestReport show(Invocation in, Channel channel, ToolCall call, String typed) {
    in.console().spinner().start(in.wording().label("Reading the change"));
    return in.conversation().command(List.of(call), "commit", typed, channel);
  }

  private static String hint(Invocation in, CommitPrompt prompt) {
    if (in.agent().settings().model() == null) {
      in.renderer()
          .notice("Without a model the result comes from the diff alone, so it stays the same.");
      return "";
    }
    return prompt.words().isEmpty()
        ? in.ask(in.wording().label("Hint (Enter for none):") + " ").orElse("")
        : prompt.words();
  }

  private static RequestReport generate(Invocation in, String hint) {
    in.console().spinner().start(in.wording().label("Writing the message"));
    ToolCall call =
        ToolCall.of(
            "generate_commit_message",
            "all",
            in.has("--stage"),
            "tracked",
            tracked(in),
            "hint",
            hint);
    RequestReport ending =
        in.conversation()
            .command(List.of(call), "commit", "", in.channel(Approver.NOBODY, Events.NONE));
    in.console().spinner().stop();
    for (Result result : ending.results()) {
      result.warnings().forEach(in.renderer()::warning);
    }
    return ending;
  }

  private static String messageOf(RequestReport ending) {
    return Objects.requireNonNull(ending.results().get(0).outcome())
        .data()
        .path("message")
        .asText();
  }
}
