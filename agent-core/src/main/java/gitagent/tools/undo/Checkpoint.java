package gitagent.tools.undo;

import gitagent.contract.Action;
import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.contract.Trial;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.journal.Checkpoints;
import gitagent.journal.checkpoint.Holdings;
import gitagent.text.Words;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** It counts as a read, since it changes nothing that the user owns. */
public final class Checkpoint implements Tool<Checkpoint.Args> {
  private static final int NAME_CHARS = 200;
  private static final int LISTED = 20;

  record Args(@Nullable String name) {}

  private record Save(Caller caller, String name) implements Action {
    @Override
    public List<String> commands() {
      return List.of();
    }

    @Override
    public String apply(GitWriter git) {
      return Checkpoints.of(git.repo()).take(caller, name);
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "checkpoint",
        "Save the whole state, for rewind.",
        Args.class,
        Risk.READ,
        Spec.Trait.DURING_OPERATION);
  }

  @Override
  public Plan plan(Args args, Context context) {
    String name = Objects.requireNonNullElse(args.name(), "").strip();
    if (name.length() > NAME_CHARS || name.chars().anyMatch(Character::isISOControl)) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "A checkpoint's name is one line of at most " + NAME_CHARS + " characters.",
          "Give a short one, such as before-refactor.");
    }
    Step step =
        Step.of(
                "Save a checkpoint" + (name.isEmpty() ? "" : " called \"" + name + "\""),
                new Save(context.caller(), name))
            .rated(Risk.READ)
            .tried(Trial.IMPOSSIBLE);
    return Plan.of(step, (repo, id) -> outcome(Checkpoints.of(repo).holdings(), id, name));
  }

  private static Outcome outcome(Holdings holdings, String id, String name) {
    String call = name.isEmpty() ? id : GitCommand.quote(name);
    return Outcome.of(
            "Saved the checkpoint "
                + (name.isEmpty() ? id : "\"" + name + "\" (" + id + ")")
                + ": "
                + Words.count(holdings.files(), "file")
                + ", the index, branches, tags and stashes. To come back: `git-agent rewind "
                + call
                + "`.")
        .with("id", id)
        .with("name", name.isEmpty() ? null : name)
        .with("files", holdings.files())
        .with("left_out", holdings.leftOut())
        .explaining(
            holdings.leftOut().isEmpty()
                ? ""
                : "Left out: " + Words.list(holdings.leftOut(), LISTED) + ".");
  }
}
