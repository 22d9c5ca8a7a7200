package gitagent.contract;

import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import java.util.List;
import java.util.stream.Collectors;

/** A change as a value. It can act only once the guard hands it the writer. */
public interface Action {
  /** What it runs, in full. */
  List<String> commands();

  /** What a person would type to the same end, for a preview. */
  default List<String> typed() {
    return TypedForm.withoutPlumbing(commands());
  }

  /** Makes the change and gives its output, or fails. */
  String apply(GitWriter git);

  static Action git(GitCommand... commands) {
    return new RunGit(List.of(commands));
  }

  /** Does more before or after another action, and shows that one's commands. */
  interface Around extends Action {
    Action action();

    @Override
    default List<String> commands() {
      return action().commands();
    }

    @Override
    default List<String> typed() {
      return action().typed();
    }
  }

  /** An action that goes through plumbing, with the everyday commands that it stands for. */
  record Like(List<GitCommand> everyday, Action action) implements Around {
    @Override
    public List<String> typed() {
      return everyday.stream().map(GitCommand::display).map(TypedForm::of).toList();
    }

    @Override
    public String apply(GitWriter git) {
      return action.apply(git);
    }
  }

  /**
   * For commands that write tracked files whatever they hold. Git would rewrite even those that
   * were only touched, and so change their line endings and permissions. A refreshed index keeps it
   * off them.
   */
  record AfterRefresh(Action action) implements Around {

    @Override
    public String apply(GitWriter git) {
      git.attempt(GitCommand.of("update-index", "-q", "--unmerged", "--refresh"));
      return action.apply(git);
    }
  }

  /** A command in the caller's own words, whose refusal by git is published as git_failed. */
  record Verbatim(Action action) implements Around {
    /** Plumbing is shown if that is what was asked for. */
    @Override
    public List<String> typed() {
      List<String> everyday = action.typed();
      return everyday.isEmpty() ? commands() : everyday;
    }

    @Override
    public String apply(GitWriter git) {
      return action.apply(git);
    }
  }

  /** Actions in order, up to the first failure. */
  record InTurn(List<Action> actions) implements Action {
    @Override
    public List<String> commands() {
      return actions.stream().flatMap(action -> action.commands().stream()).toList();
    }

    @Override
    public String apply(GitWriter git) {
      return actions.stream().map(action -> action.apply(git)).collect(Collectors.joining());
    }
  }

  /** Git commands in order, up to the first failure. */
  record RunGit(List<GitCommand> all) implements Action {
    @Override
    public List<String> commands() {
      return all.stream().map(GitCommand::display).toList();
    }

    @Override
    public String apply(GitWriter git) {
      return all.stream().map(git::run).collect(Collectors.joining());
    }
  }
}
