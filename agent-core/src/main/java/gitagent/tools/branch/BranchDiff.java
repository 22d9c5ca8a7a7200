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
import gitagent.git.Blobs;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.patch.Excerpt;
import gitagent.patch.LineCount;
import gitagent.text.Json;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shows both sides, since "compare with X" is asked from either branch. */
public final class BranchDiff implements Tool<BranchDiff.Args> {
  private static final int MOST_COMMITS = 30;

  record Args(
      @Arg(kind = Arg.Kind.REF) String branch,
      @Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths) {}

  private record Side(String name, int count, List<String> commits, List<LineCount> files) {}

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
    String base = shared.isEmpty() ? Blobs.emptyTree(repo) : shared;
    List<String> paths = Objects.requireNonNullElse(args.paths(), List.of());
    Excerpt excerpt = new Excerpt();
    Map<String, Side> sides = new LinkedHashMap<>();
    for (String part : List.of("current", "other")) {
      boolean ours = part.equals("current");
      GitCommand diff = GitCommand.of("diff", base, ours ? head : other);
      excerpt.add(part, repo, diff, paths);
      Listing commits =
          Listing.of(
              repo,
              GitCommand.of(
                  "log",
                  "-z",
                  "--format=%h %s",
                  ours ? other + ".." + head : head + ".." + other,
                  "--"),
              MOST_COMMITS);
      sides.put(
          part,
          new Side(
              ours ? repo.branch().orElse("HEAD") : args.branch(),
              commits.total(),
              commits.first(),
              LineCount.of(repo, diff, new PathSet(paths))));
    }
    Side ours = Objects.requireNonNull(sides.get("current"));
    Side theirs = Objects.requireNonNull(sides.get("other"));
    Outcome outcome =
        Outcome.of(
                ours.name()
                    + " is "
                    + Words.count(ours.count(), "commit")
                    + " ahead of "
                    + args.branch()
                    + " and "
                    + theirs.count()
                    + " behind.")
            .with("branch", args.branch())
            .with("merge_base", shared.isEmpty() ? null : shared)
            .with("ahead", ours.count())
            .with("behind", theirs.count());
    List<String> body = new ArrayList<>();
    List<String> warnings = new ArrayList<>(excerpt.warnings());
    sides.forEach(
        (part, side) -> {
          String diff = excerpt.text(part);
          outcome
              .data()
              .set(
                  part,
                  Json.object()
                      .with("name", side.name())
                      .with("commits", side.commits())
                      .with("files", LineCount.listed(side.files()))
                      .with("diff", diff));
          if (side.count() > 0) {
            body.add(
                "Only on "
                    + side.name()
                    + " ("
                    + Words.count(side.files().size(), "file")
                    + ", "
                    + LineCount.total(side.files())
                    + "):\n  "
                    + String.join("\n  ", side.commits())
                    + "\n"
                    + diff);
          }
          if (side.count() > MOST_COMMITS) {
            warnings.add(
                "Only the newest "
                    + MOST_COMMITS
                    + " commits of "
                    + side.name()
                    + " are listed; show_commit_log has the rest.");
          }
        });
    return Plan.answer(outcome.showing(String.join("\n", body).stripTrailing()).warning(warnings));
  }
}
