package gitagent.journal.snapshot;

import gitagent.git.GitCommand;
import gitagent.git.IndexListing;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.text.Words;
import gitagent.tool.Loss;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Scope;
import gitagent.tool.Step;
import java.io.IOException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Says, before the yes, where undo's promise has a gap or a change has a hidden cost. */
public final class Caveats {
  private static final int LISTED = 10;

  private final Repo repo;
  private final Plan plan;
  private final Survey survey;
  private final List<String> warnings = new ArrayList<>();
  private final List<Loss> losses = new ArrayList<>();

  private Caveats(Repo repo, Plan plan) throws IOException {
    this.repo = repo;
    this.plan = plan;
    survey = new Survey(repo, plan);
    IndexListing.scan(repo, Set.of(), survey::see);
    survey.finish();
  }

  public static Plan add(Repo repo, Plan plan) throws IOException {
    if (!Survey.isNeeded(plan)) {
      return plan;
    }
    Caveats caveats = new Caveats(repo, plan);
    caveats.repositories();
    caveats.unsaved();
    caveats.ignored();
    List<Step> steps = new ArrayList<>(plan.steps());
    int last = steps.size() - 1;
    int touching = 0;
    while (touching < last && steps.get(touching).scope().equals(Scope.NONE)) {
      touching++;
    }
    steps.set(touching, steps.get(touching).losing(caveats.losses));
    return plan.withSteps(steps).warning(caveats.warnings);
  }

  private void repositories() {
    if (!survey.blocking.isEmpty()) {
      throw NestedRepositories.inTheWay(survey.blocking);
    }
    boolean recurses =
        !survey.submodules.isEmpty()
            && repo.attempt(GitCommand.of("config", "--bool", "submodule.recurse"))
                .out()
                .startsWith("true");
    Set<RepoPath> reached = new TreeSet<>(survey.nested);
    for (RepoPath path : survey.submodules) {
      boolean declared = survey.declared.contains(path) || path.isWithin(survey.directories);
      if (recurses && survey.edited.contains(path) && plan.risk() == Risk.DESTRUCTIVE) {
        lose(
            "any edits inside the submodule " + path + " (submodule.recurse is on)",
            "submodule " + path);
      } else if (declared && (survey.edited.contains(path) || survey.declared.contains(path))) {
        reached.add(path);
      }
    }
    if (!reached.isEmpty()) {
      warnings.add(
          "Snapshots do not look inside submodules or nested repositories, so undo restores"
              + " nothing in "
              + list(reached)
              + ".");
    }
  }

  private void unsaved() throws IOException {
    long limit = SnapshotLimits.of(repo).file();
    boolean sweeping = plan.risk() == Risk.DESTRUCTIVE && !plan.scope().trees().isEmpty();
    for (RepoPath path : survey.all()) {
      BasicFileAttributes stat = survey.clean.containsKey(path) ? null : survey.workTree.stat(path);
      if (stat == null || survey.workTree.canSave(path, stat, limit)) {
        continue;
      }
      String words =
          path
              + (stat.size() > limit
                  ? " ("
                      + SnapshotLimits.size(stat.size())
                      + ", too large to save: "
                      + SnapshotLimits.FILE_SETTING
                      + " is "
                      + SnapshotLimits.size(limit)
                      + ")"
                  : " (it cannot be read and saved)");
      if (sweeping || survey.declared.contains(path)) {
        lose(words, "unsaved " + path + " " + stat.size() + " " + stat.lastModifiedTime());
      } else {
        warnings.add("The snapshot leaves out " + words + ".");
      }
    }
  }

  private void lose(String words, String key) {
    losses.add(new Loss(words + ", which undo cannot bring back", key));
    if (losses.size() <= LISTED) {
      warnings.add("Undo cannot bring back " + words + ".");
    }
  }

  /** Git overwrites an ignored file without a word. */
  private void ignored() throws IOException {
    List<String> present = new ArrayList<>();
    for (RepoPath path : survey.checkedOut) {
      BasicFileAttributes stat = survey.clean.containsKey(path) ? null : survey.workTree.stat(path);
      if (stat != null && !stat.isDirectory() && !survey.edited.contains(path)) {
        present.add("./" + path.raw());
      }
    }
    if (present.isEmpty()) {
      return;
    }
    GitCommand check =
        GitCommand.of("check-ignore", "--no-index", "-z", "--stdin")
            .input(RawRecords.feed(present, '\0'));
    List<String> ignored =
        Arrays.stream(repo.attempt(check).out().split("\0"))
            .filter(path -> !path.isEmpty())
            .map(path -> path.substring(2))
            .toList();
    if (!ignored.isEmpty()) {
      warnings.add(
          "This can overwrite "
              + Words.count(ignored.size(), "ignored file")
              + ": "
              + Words.list(ignored, LISTED)
              + ". Undo restores what is there now.");
    }
  }

  private static String list(Collection<RepoPath> paths) {
    return Words.list(paths.stream().map(RepoPath::toString).toList(), LISTED);
  }
}
