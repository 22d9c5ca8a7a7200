package gitagent.tools.raw;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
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
        "Run a git command that no other tool covers: rename, remotes, config, worktrees.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.OPEN_WORLD,
        Spec.Trait.DURING_OPERATION);
  }

  @Override
  public Plan plan(Args args, Context context) {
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
          "run_git takes no global option such as " + name + ".", "Start with the subcommand.");
    }
    String verb = Subverbs.of(name, argv.subList(1, argv.size()));
    List<String> head = verb.isEmpty() ? List.of(name) : List.of(name, verb);
    List<String> rest = new ArrayList<>(argv.subList(1, argv.size()));
    if (!verb.isEmpty() && !rest.isEmpty() && rest.get(0).equals(verb)) {
      rest.remove(0);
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
                    "git "
                        + name
                        + " is not on run_git's list: it may be an alias, run a program or reach"
                        + " outside the repository.",
                    "Use a built-in git command or another tool, or run it yourself."));
  }
}
