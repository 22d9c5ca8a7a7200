package gitagent.tools.branch;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.diff.Listing;
import gitagent.diff.PathSet;
import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.patch.Excerpt;
import gitagent.patch.LineCount;
import gitagent.text.Json;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows both sides, since "compare with X" is asked from either branch. */
public final class BranchDiff implements Tool<BranchDiff.Args> {
  private static final int MOST_COMMITS = 30;

  record Args(
      @Arg(kind = Arg.Kind.BRANCH_FIRST) String branch,
      @Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths) {}

  /** What one side added, under its field in the result. */
  private record Side(String field, String name, Listing commits, List<LineCount> files) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "branch_diff",
        "What HEAD and another branch or tag each added since they parted.",
        Args.class,
        Risk.READ);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    String head = repo.require("HEAD");
    String other = repo.require(args.branch());
    String shared = repo.attempt(GitCommand.of("merge-base", head, other)).out().strip();
    String base = shared.isEmpty() ? ObjectFormat.of(repo).emptyTree().hex() : shared;
    List<String> paths = Objects.requireNonNullElse(args.paths(), List.of());
    Excerpt excerpt = new Excerpt();
    List<Side> sides = new ArrayList<>();
    for (String field : List.of("current", "other")) {
      boolean ours = field.equals("current");
      GitCommand diff = GitCommand.of("diff", base, ours ? head : other);
      excerpt.add(field, repo, diff, paths);
      String range = ours ? other + ".." + head : head + ".." + other;
      sides.add(
          new Side(
              field,
              ours ? repo.branch().orElse("HEAD") : args.branch(),
              Listing.of(
                  repo, GitCommand.of("log", "-z", "--format=%h %s", range, "--"), MOST_COMMITS),
              LineCount.of(repo, diff, new PathSet(paths))));
    }
    int ahead = sides.get(0).commits().total();
    int behind = sides.get(1).commits().total();
    Outcome outcome =
        Outcome.of(
                sides.get(0).name()
                    + " is "
                    + Words.count(ahead, "commit")
                    + " ahead of "
                    + args.branch()
                    + " and "
                    + behind
                    + " behind.")
            .with("branch", args.branch())
            .with("merge_base", shared.isEmpty() ? null : shared)
            .with("ahead", ahead)
            .with("behind", behind);
    List<String> body = new ArrayList<>();
    List<String> warnings = new ArrayList<>(excerpt.warnings());
    for (Side side : sides) {
      String diff = excerpt.text(side.field());
      outcome =
          outcome.with(
              side.field(),
              Json.object()
                  .with("name", side.name())
                  .with("commits", side.commits().first())
                  .with("files", LineCount.listed(side.files()))
                  .with("diff", diff));
      if (side.commits().total() > 0) {
        body.add(
            heading(side) + "\n  " + String.join("\n  ", side.commits().first()) + "\n" + diff);
      }
      if (side.commits().total() > MOST_COMMITS) {
        warnings.add(
            "Only the newest "
                + MOST_COMMITS
                + " commits of "
                + side.name()
                + " are listed; show_commit_log has the rest.");
      }
    }
    return Plan.answer(
        outcome
            .showing(String.join("\n", body).stripTrailing())
            .owning(sides.stream().map(BranchDiff::heading).collect(Collectors.joining("\n")))
            .warning(warnings));
  }

  private static String heading(Side side) {
    String files = Words.count(side.files().size(), "file");
    return "Only on " + side.name() + " (" + files + ", " + LineCount.total(side.files()) + "):";
  }
}
