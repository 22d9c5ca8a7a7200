package gitagent.tools.worktree;

import gitagent.contract.Context;
import gitagent.contract.NoArguments;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.diff.Listing;
import gitagent.diff.PathSet;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Operation;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.host.Background;
import gitagent.parking.Parked;
import gitagent.patch.LineCount;
import gitagent.text.Json;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One {@code git status}, and further reads only of the paths that it names. */
public final class GitStatus implements Tool<NoArguments> {
  private static final int MOST_PATHS = 1000;

  @Override
  public Spec<NoArguments> spec() {
    return Spec.of(
        "git_status",
        "Branch, changed files, conflicts and any operation under way.",
        NoArguments.class,
        Risk.READ,
        Spec.Trait.EVERYDAY);
  }

  @Override
  public Plan plan(NoArguments args, Context context) {
    Repo repo = context.repo();
    Status status = repo.shownStatus();
    Optional<String> operation = repo.operation().map(Operation::id);
    Optional<String> parked = Parked.describe(repo);
    Background<Listing> untracked = new Background<>(() -> untracked(repo));
    List<LineCount> counts = ChangedLines.of(repo);
    Map<String, Listing> lists = new LinkedHashMap<>();
    lists.put("staged", bounded(status.staged()));
    lists.put("unstaged", bounded(status.unstaged()));
    lists.put("untracked", untracked.get());
    lists.put("conflicts", bounded(status.conflicts()));

    Outcome outcome =
        Outcome.of(
                summary(status, lists)
                    + operation.map(name -> " A " + name + " is under way.").orElse("")
                    + parked.map(sentence -> " " + sentence).orElse(""))
            .with("branch", status.branch())
            .with("head_commit", status.head())
            .with("is_clean", status.isClean())
            .with("operation", operation)
            .with("parked", parked)
            .with("upstream", status.upstream())
            .with("upstream_gone", status.upstreamGone())
            .with("ahead", status.ahead())
            .with("behind", status.behind())
            .with("stash_count", status.stashCount())
            .with("lines_added", counts.stream().mapToLong(LineCount::added).sum())
            .with("lines_removed", counts.stream().mapToLong(LineCount::removed).sum());
    List<String> body = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    lists.forEach(
        (name, list) -> {
          outcome.data().set(name, Json.of(list.first()));
          list.first().forEach(path -> body.add(row(name, path)));
          if (list.total() > list.first().size()) {
            warnings.add(
                "Only "
                    + list.first().size()
                    + " of "
                    + list.total()
                    + " paths are listed under "
                    + name
                    + ". get_working_diff with a directory in paths shows that part.");
          }
        });
    return Plan.answer(outcome.explaining(String.join("\n", body)).warning(warnings));
  }

  /** Status names a new directory, so only the files in those are still to be found. */
  private static Listing untracked(Repo repo) {
    List<String> entries = repo.shownStatus().untrackedNames();
    List<String> directories = entries.stream().filter(entry -> entry.endsWith("/")).toList();
    if (directories.isEmpty()) {
      return bounded(entries);
    }
    Set<RepoPath> wanted = repo.status().directories();
    List<RepoPath> files = new ArrayList<>(repo.status().untracked());
    files.removeAll(wanted);
    List<String> first =
        new ArrayList<>(files.stream().limit(MOST_PATHS).map(RepoPath::raw).toList());
    int[] total = {files.size()};
    RawRecords.each(
        repo,
        new PathSet(directories)
            .narrow(GitCommand.of("ls-files", "-z", "--others", "--exclude-standard")),
        raw -> {
          if (RepoPath.ofRaw(raw).isWithin(wanted) && total[0]++ < MOST_PATHS) {
            first.add(raw);
          }
        });
    // One huge directory must not crowd out the entries after it.
    return total[0] > MOST_PATHS
        ? new Listing(bounded(entries).first(), total[0])
        : bounded(first.stream().sorted().map(RawRecords::text).toList());
  }

  private static Listing bounded(List<?> paths) {
    return new Listing(
        paths.stream().limit(MOST_PATHS).map(String::valueOf).toList(), paths.size());
  }

  private static String summary(Status status, Map<String, Listing> lists) {
    String head = status.head();
    String place =
        status.branch() == null && head != null
            ? "Detached at " + Commit.abbreviate(head)
            : "On " + status.branch();
    String distance =
        head == null
            ? " (no commit yet)"
            : status.ahead() + status.behind() > 0
                ? " ("
                    + status.ahead()
                    + " ahead of "
                    + status.upstream()
                    + ", "
                    + status.behind()
                    + " behind)"
                : "";
    List<String> parts = new ArrayList<>();
    lists.forEach(
        (name, list) -> {
          if (list.total() > 0) {
            parts.add(counted(name, list.total()));
          }
        });
    String stashes =
        status.stashCount() > 0 ? "; " + Words.count(status.stashCount(), "stash") : "";
    return place + distance + ": " + changes(parts) + stashes + ".";
  }

  private static String changes(List<String> parts) {
    return parts.isEmpty() ? "nothing to commit" : String.join(", ", parts);
  }

  private static String counted(String list, long total) {
    return switch (list) {
      case "staged" -> total + " staged";
      case "unstaged" -> total + " unstaged";
      case "untracked" -> total + " untracked";
      default -> Words.count(total, "conflict");
    };
  }

  private static String row(String list, String path) {
    return switch (list) {
      case "staged" -> "staged     " + path;
      case "unstaged" -> "unstaged   " + path;
      case "untracked" -> "untracked  " + path;
      default -> "conflicts  " + path;
    };
  }
}
