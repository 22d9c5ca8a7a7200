package gitagent.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gitagent.contract.Action;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Registry;
import gitagent.contract.Result;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.guard.Consent;
import gitagent.guard.Guard;
import gitagent.interpret.phrasebook.Phrasebook;
import gitagent.llm.ToolCall;
import gitagent.loop.Conversation;
import gitagent.testing.Driver;
import gitagent.testing.Sandbox;
import java.util.List;
import java.util.stream.Stream;

/**
 * The real guard and journal, with one extra tool that runs a shell script. It tests what the
 * journal promises to any tool, apart from what today's tools happen to do.
 */
final class Rig {
  record Args(String script) {}

  final Sandbox box;
  final Driver driver;
  private final Conversation conversation;

  private boolean dies;

  Rig(Sandbox box) {
    this.box = box;
    driver = Driver.script(box).level(Consent.Level.WRITES);
    conversation =
        new Conversation(
            box.repo(),
            driver.agent.settings(),
            new Registry(List.of(new Script())),
            new Phrasebook(),
            new Guard(List.of()),
            driver.conversation.caller());
  }

  Result attempt(String script) {

    return conversation.call(ToolCall.of("script", "script", script), Driver.script(box).channel());
  }

  /** Gives the operation's id. */
  String change(String script) {
    Result result = attempt(script);
    assertThat(result.error()).isNull();
    assertThat(result.warnings()).noneMatch(warning -> warning.contains("could not record"));
    return result.operation();
  }

  /** Runs the script and then stops as a killed process would, with the end unrecorded. */
  void cutOff(String script) {
    dies = true;
    assertThatThrownBy(() -> attempt(script)).isInstanceOf(VirtualMachineError.class);
    dies = false;
  }

  /** Checks that undo restores the state before the change, and gives the state that it undid. */
  String undoes(String script) {
    String before = state(box);
    change(script);
    String after = state(box);
    assertThat(after).isNotEqualTo(before);
    driver.ok("undo");
    assertThat(difference(state(box), before)).isEmpty();
    return after;
  }

  /** As {@link #undoes}, and redo restores the result. */
  void roundTrip(String script) {
    String after = undoes(script);
    driver.ok("redo");
    assertThat(difference(state(box), after)).isEmpty();
  }

  /** The sandbox's state, with the rest of the config and the bytes of an operation's files. */
  static String state(Sandbox box) {
    return box.state()
        + "\n"
        + box.sh(
            """
            git config --local --list | sort
            git rev-parse -q --verify HEAD || true
            cd "$(git rev-parse --git-dir)"
            find MERGE_HEAD MERGE_MSG rebase-merge sequencer git-agent-work -type f \\
              -exec cksum {} + 2>/dev/null | sort
            """);
  }

  /** The lines that only one of two states has, for a failure that can be read. */
  static List<String> difference(String actual, String expected) {
    List<String> got = actual.lines().toList();
    List<String> wanted = expected.lines().toList();
    List<String> lines =
        Stream.concat(
                got.stream().filter(line -> !wanted.contains(line)).map(line -> "+ " + line),
                wanted.stream().filter(line -> !got.contains(line)).map(line -> "- " + line))
            .toList();
    return lines.isEmpty() && !actual.equals(expected) ? List.of(actual, expected) : lines;
  }

  /** Drops every object that no ref or stash reaches. */
  static void prune(Sandbox box) {
    box.sh(
        """
        git reflog expire --expire=now --expire-unreachable=now HEAD \\
          $(git for-each-ref --format='%(refname)' refs/heads)
        git gc -q --prune=now
        """);
  }

  private final class Script implements Tool<Args> {
    @Override
    public Spec<Args> spec() {
      return Spec.of("script", "", Args.class, Risk.WRITE, Spec.Trait.DURING_OPERATION);
    }

    @Override
    public Plan plan(Args args, Context context) {
      Action action =
          new Action() {
            @Override
            public List<String> commands() {
              return List.of(args.script());
            }

            @Override
            public String apply(GitWriter git) {
              if (git.repo().layout().original() != null) {
                // As an alias it gets the shadow's settings. What it does beside the repository
                // fails there.
                return git.attempt(GitCommand.of("-c", "alias.script=!" + args.script(), "script"))
                    .out();
              }
              String output = box.sh(args.script());
              if (dies) {
                throw new InternalError("cut off");
              }
              return output;
            }
          };
      return Plan.of(Step.of("Run it", action), (repo, output) -> Outcome.of(""));
    }
  }
}
