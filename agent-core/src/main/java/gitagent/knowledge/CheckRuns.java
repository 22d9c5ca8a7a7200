package gitagent.knowledge;

import gitagent.contract.Action;
import gitagent.contract.Step;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.knowledge.disk.StateHome;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The checks that one request runs as steps of a workflow. The policy does not run such a check
 * again on the content that it has just passed.
 */
final class CheckRuns {
  private static final Pattern READS_THE_INDEX =
      Pattern.compile("(?i)stage|cached|index|ls-files|commit|hook");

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

  /**
   * HEAD's commit and every file that differs from it. A check is given the work tree, so staging
   * changes nothing for it, unless its text suggests that it looks at what is staged.
   */
  private static List<?> content(Repo stale, Script script) {
    Repo repo = stale.fresh();
    WorkTree tree = new WorkTree(repo.root());
    String head = repo.resolve("HEAD").orElse(repo.layout().format().emptyTree().hex());
    List<Object> content = new ArrayList<>(List.of(head));
    if (READS_THE_INDEX.matcher(StateHome.read(script.file()).orElse("")).find()) {
      content.add(RawRecords.of(repo, GitCommand.of("ls-files", "-z", "--stage")));
    }
    Set<RepoPath> differing = new TreeSet<>(Comparator.comparing(RepoPath::raw));
    differing.addAll(
        RawRecords.paths(
            repo, GitCommand.of("ls-files", "-z", "--modified", "--others", "--exclude-standard")));
    differing.addAll(
        RawRecords.paths(repo, GitCommand.of("diff-index", "-z", "--cached", "--name-only", head)));
    try {
      for (RepoPath path : differing) {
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
      passedOn.put(script.file(), content(git.repo(), script));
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
      return content(git.repo(), script).equals(passedOn.get(script.file()))
          ? ""
          : script.apply(git);
    }
  }
}
