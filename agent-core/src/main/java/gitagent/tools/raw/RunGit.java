package gitagent.tools.raw;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.secret.Redactor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class RunGit implements Tool<RunGit.Args> {
  private static final int MOST_WORDS = 1_000;

  record Args(@Arg("argv after git, such as [\"mv\",\"a\",\"b\"]") List<String> args) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "run_git",
        "A git command that no other tool covers: rename, remotes, config, worktrees.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.OPEN_WORLD,
        Spec.Trait.DURING_OPERATION);
  }

  @Override
  public Plan plan(Args args, Context context) {
    try {
      return byRule(args, context);
    } catch (Failure refused) {
      // The usual hints name tools, which is no help to a person who typed the line.
      if (context.request().typed().startsWith("git ") && isBeyondIt(refused)) {
        throw new Failure(
                refused.code(), refused.getMessage(), byHand(GitCommand.of(args.args()).display()))
            .forItsForm();
      }
      throw refused;
    }
  }

  /** Whether a refusal is of the command's form, so that git itself might well run it. */
  public static boolean isBeyondIt(Failure refusal) {
    return refusal.isForItsForm() || refusal.code() == ErrorCode.INVALID_ARGUMENTS;
  }

  /** The refusal of a line that a person typed, with the way to run it themselves. */
  public static Failure unguarded(String cause, String line) {
    return GitLine.refusal(cause, byHand(line));
  }

  private static String byHand(String line) {
    return "Run it in your own shell, or after ! in the REPL, where /undo can take it back: "
        + Redactor.redact(line);
  }

  private static Plan byRule(Args args, Context context) {
    List<String> argv =
        args.args().stream().dropWhile(Set.of("git", "--no-pager")::contains).toList();
    if (argv.isEmpty() || argv.size() > MOST_WORDS || argv.get(0).matches("(?s)|.*\\s.*")) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "args must hold a subcommand and its arguments as 1 to "
              + MOST_WORDS
              + " separate words.",
          "For example: {\"args\": [\"log\", \"--graph\", \"--oneline\"]}.");
    }
    String name = argv.get(0);
    if (name.startsWith("-")) {
      throw GitLine.refusal(
          "git-agent cannot guard a global option such as " + name + ".",
          "Start with the subcommand.");
    }
    String verb = Subverbs.of(name, argv.subList(1, argv.size()));
    List<String> head = verb.isEmpty() ? List.of(name) : List.of(name, verb);
    List<String> rest = new ArrayList<>(argv.subList(1, argv.size()));
    if (!verb.isEmpty() && !rest.isEmpty() && rest.get(0).equals(verb)) {
      rest.remove(0);
    }
    if (name.equals("config")) {
      rest = ConfigRules.inOldWords(rest);
    }
    Rule rule = rule(String.join(" ", head));
    return rule.planner().apply(new RawCall(GitLine.parse(head, rest, rule), context));
  }

  private static Rule rule(String name) {
    return Stream.<Function<String, @Nullable Rule>>of(
            ReadRules::rule,
            RefRules::rule,
            FileRules::rule,
            HeadRules::rule,
            CommitRules::rule,
            StashRules::rule,
            RemoteRules::rule,
            PushRules::rule,
            ConfigRules::rule,
            WorktreeRules::rule,
            SubmoduleRules::rule,
            PlumbingRules::rule)
        .map(family -> family.apply(name))
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow(
            () ->
                GitLine.refusal(
                    "git-agent cannot guard git "
                        + name
                        + ": it may be an alias, run a program or reach outside the repository.",
                    "Use a built-in git command or another tool, or run it yourself."));
  }
}
