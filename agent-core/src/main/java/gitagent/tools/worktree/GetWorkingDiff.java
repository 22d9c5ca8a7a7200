package gitagent.tools.worktree;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.diff.ChosenWork;
import gitagent.diff.PathSet;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.patch.Excerpt;
import gitagent.patch.LineCount;
import gitagent.text.Json;
import gitagent.text.Words;
import gitagent.tools.part.HunkListing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

public final class GetWorkingDiff implements Tool<GetWorkingDiff.Args> {
  record Args(
      @Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths,
      @Arg("true: only staged; false: only the rest") @Nullable Boolean staged) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "get_working_diff",
        "Diff of staged, unstaged and untracked work, with the ids that other tools take as hunks.",
        Args.class,
        Risk.READ,
        Spec.Trait.EVERYDAY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    List<String> paths = Objects.requireNonNullElse(args.paths(), List.of());
    ChosenWork selection = ChosenWork.of(repo, paths);
    Excerpt excerpt = new Excerpt();
    Map<String, List<LineCount>> parts = new LinkedHashMap<>();
    List<String> files = new ArrayList<>();
    HunkListing listing = new HunkListing();
    Map<String, List<ObjectNode>> hunks = new HashMap<>();
    Map<String, GitCommand> diffs = new LinkedHashMap<>();
    if (!Boolean.FALSE.equals(args.staged())) {
      diffs.put("staged", GitCommand.of("diff", "--cached"));
    }
    if (!Boolean.TRUE.equals(args.staged())) {
      diffs.put("unstaged", GitCommand.of("diff"));
    }
    diffs.forEach(
        (part, diff) -> {
          List<LineCount> counts = LineCount.of(repo, diff, new PathSet(paths));
          parts.put(part, counts);
          counts.forEach(count -> files.add(count.path()));
          if (!counts.isEmpty()) {
            excerpt.add(part, repo, diff, paths);
            hunks.put(part, listing.ofWork(repo, part.equals("staged"), paths));
          }
        });
    if (diffs.containsKey("unstaged")) {
      List<String> untracked = RepoPath.names(selection.untracked());
      parts.put("untracked", excerpt.addNew("untracked", repo, untracked));
      files.addAll(untracked);
      hunks.put("untracked", listing.ofUntracked(repo, selection.untracked()));
    }

    long changed = files.stream().distinct().count();
    Outcome outcome =
        Outcome.of(
                changed > 0
                    ? Words.count(changed, "file")
                        + " changed, "
                        + LineCount.total(parts.values().stream().flatMap(List::stream).toList())
                        + "."
                    : args.staged() == null
                        ? "No changes."
                        : args.staged() ? "Nothing is staged." : "Nothing is unstaged.")
            .with("file_count", changed);
    StringBuilder body = new StringBuilder();
    parts.forEach(
        (part, counts) -> {
          String diff = excerpt.text(part);
          outcome
              .data()
              .set(
                  part,
                  Json.object(
                      "files",
                      LineCount.listed(counts),
                      "diff",
                      diff,
                      "hunks",
                      hunks.getOrDefault(part, List.of())));
          if (!diff.isEmpty()) {
            body.append(body.isEmpty() ? "" : "\n")
                .append("Changes, ")
                .append(part)
                .append(":\n")
                .append(diff);
          }
        });
    return Plan.answer(
        outcome
            .showing(body.toString().stripTrailing())
            .warning(excerpt.warnings())
            .warning(listing.warnings()));
  }
}
