package gitagent.tools.inspect;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.diff.PathSet;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Mailmap;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.patch.Excerpt;
import gitagent.patch.LineCount;
import gitagent.text.Json;
import gitagent.text.Words;
import gitagent.tools.part.HunkListing;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class ShowCommit implements Tool<ShowCommit.Args> {
  record Args(
      @Arg(kind = Arg.Kind.BRANCH_FIRST) String ref,
      @Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of("show_commit", "Message and diff of a commit or stash.", Args.class, Risk.READ);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    Commit commit = repo.commit(args.ref());
    List<String> parents = commit.parents();
    List<String> paths = Objects.requireNonNullElse(args.paths(), List.of());
    List<GitCommand> diffs = new ArrayList<>();
    diffs.add(
        GitCommand.of(
            "diff",
            parents.isEmpty() ? ObjectFormat.of(repo).emptyTree().hex() : parents.get(0),
            commit.hash()));
    // A stash keeps its untracked files in a third parent.
    if (parents.size() == 3
        && repo.stashes().stream().anyMatch(stash -> stash.hash().equals(commit.hash()))) {
      diffs.add(GitCommand.of("diff", ObjectFormat.of(repo).emptyTree().hex(), parents.get(2)));
    }
    Excerpt excerpt = new Excerpt();
    List<LineCount> files = new ArrayList<>();
    for (GitCommand diff : diffs) {
      excerpt.add("", repo, diff, paths);
      files.addAll(LineCount.of(repo, diff, new PathSet(paths)));
    }
    String diff = excerpt.text("");
    HunkListing hunks = new HunkListing();
    Commit shown = Mailmap.applied(repo, List.of(commit)).get(0);
    String body =
        Stream.of(
                shown.author() + " <" + shown.email() + ">, " + commit.date(),
                commit.body(),
                diff.stripTrailing())
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("\n\n"));
    String size = Words.count(files.size(), "file") + ", " + LineCount.total(files);
    return Plan.answer(
        Outcome.of(
                commit.oneLine()
                    + " ("
                    + size
                    + (parents.size() > 1 ? ", against its first parent)" : ")"))
            .with(Json.fields(shown))
            .with("file_count", files.size())
            .with("files", LineCount.listed(files))
            .with("diff", diff)
            .with("hunks", hunks.of(repo, diffs.get(0), paths))
            .showing(body)
            .warning(excerpt.warnings())
            .warning(hunks.warnings()));
  }
}
