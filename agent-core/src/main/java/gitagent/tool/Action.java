package gitagent.tool;

import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import java.util.List;
import java.util.stream.Collectors;

/** A change as a value. It can act only once the guard hands it the writer. */
public interface Action {
  /** What it runs, as a person would type it. */
  List<String> commands();

  /** Makes the change and gives its output, or fails. */
  String apply(GitWriter git);

  static Action git(GitCommand... commands) {
    return new RunGit(List.of(commands));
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
