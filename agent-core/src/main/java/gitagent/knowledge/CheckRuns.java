package gitagent.knowledge;

import gitagent.contract.Action;
import gitagent.contract.Step;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The checks that one request runs as steps of a workflow. The policy does not run such a check
 * again on the content that it has just passed.
 */
final class CheckRuns {
  private final Set<Path> planned = new HashSet<>();
  private final Map<Path, List<?>> passedOn = new HashMap<>();

  private String request = "";

  /** Starts a rehearsal. What has passed counts only within its own request. */
  void begin(String requestId) {
    if (!request.equals(requestId)) {
      request = requestId;
      passedOn.clear();
    }
    planned.clear();
    planned.addAll(passedOn.keySet());
  }

  /** Makes a step note what it passes on, if it runs a check just as the policy would. */
  Step watching(Step step, List<String> checks) {
    if (!(step.action() instanceof Script script)
        || script.quiet()
        || !checks.contains(script.name())
        || !script.args().isEmpty()
        || script.readsInputs()) {
      return step;
    }
    planned.add(script.file());
    return step.wrapped("", new Noted(script));
  }

  /** Makes the step of a check conditional, if the request has run that script before it. */
  Step unlessPassed(Step step) {
    if (!(step.action() instanceof Script script)
        || !script.quiet()
        || !planned.contains(script.file())) {
      return step;
    }
    return script
        .step(
            "Repeat the check " + script.name() + " only if anything changes after it has passed",
            new Repeated(script))
        .detailed("");
  }

  /** HEAD, the index and every file that differs from them: all that a commit is made from. */
  private static List<?> content(Repo stale) {
    Repo repo = stale.fresh();
    WorkTree tree = new WorkTree(repo.root());
    List<Object> content = new ArrayList<>();
    content.add(repo.head());
    content.add(RawRecords.of(repo, GitCommand.of("ls-files", "-z", "--stage")));
    GitCommand differing =
        GitCommand.of("ls-files", "-z", "--modified", "--others", "--exclude-standard");
    try {
      for (RepoPath path : RawRecords.paths(repo, differing)) {
        content.add(List.of(path, tree.read(path, repo.layout().format())));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return content;
  }

  private final class Noted implements Action {
    private final Script script;

    Noted(Script script) {
      this.script = script;
    }

    @Override
    public List<String> commands() {
      return script.commands();
    }

    @Override
    public String apply(GitWriter git) {
      passedOn.remove(script.file());
      String output = script.apply(git);
      passedOn.put(script.file(), content(git.repo()));
      return output;
    }
  }

  private final class Repeated implements Action {
    private final Script script;

    Repeated(Script script) {
      this.script = script;
    }

    @Override
    public List<String> commands() {
      return List.of();
    }

    @Override
    public String apply(GitWriter git) {
      return content(git.repo()).equals(passedOn.get(script.file())) ? "" : script.apply(git);
    }
  }
}
