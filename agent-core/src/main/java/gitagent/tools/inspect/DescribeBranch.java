package gitagent.tools.inspect;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.host.Exit;
import gitagent.message.PullRequestTemplate;
import gitagent.message.PullRequestText;
import gitagent.patch.Patch;
import gitagent.text.Words;
import gitagent.tools.stack.Stacks;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class DescribeBranch implements Tool<DescribeBranch.Args> {
  private static final int MOST_COMMITS = 250;

  record Args(@Arg(kind = Arg.Kind.BRANCH_FIRST) @Nullable String base) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "describe_branch", "Write a pull request's title and text.", Args.class, Risk.READ);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    String head = repo.require("HEAD");
    String name = args.base() != null ? args.base() : Stacks.baseOf(repo);
    String base = repo.require(name);
    String branch = repo.branch().orElse("HEAD");
    Exit<String> fork = repo.attempt(GitCommand.of("merge-base", base, head));
    List<Commit> commits =
        repo.log(
            List.of(
                "--no-merges",
                "--topo-order",
                "--reverse",
                "-" + MOST_COMMITS,
                base + ".." + head));
    if (!fork.ok() || commits.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          branch
              + (fork.ok() ? " has no commits beyond " : " has no commit in common with ")
              + name
              + ", so there is nothing to describe.",
          "Switch to the branch that has the work, or give another base.");
    }
    PullRequestTemplate template = PullRequestTemplate.find(repo, base);
    PullRequestText text =
        PullRequestText.write(
            context, commits, Patch.between(fork.out().strip(), head), template.text());
    return Plan.answer(
        Outcome.of(
                "A pull request from "
                    + branch
                    + " into "
                    + name
                    + ", with "
                    + Words.count(commits.size(), "commit")
                    + ":")
            .with("title", text.title())
            .with("body", text.body())
            .with("base", name)
            .with("branch", repo.branch())
            .with("commits", commits.size())
            .with("template", template.path())
            .showing(text.title() + "\n\n" + text.body())
            .warning(template.warnings())
            .warning(text.warnings())
            .warning(
                commits.size() < MOST_COMMITS
                    ? List.of()
                    : List.of("Only the newest " + MOST_COMMITS + " commits are described."))
            .warning(
                repo.status().hasTrackedChanges()
                    ? List.of("Uncommitted changes are not described.")
                    : List.of()));
  }
}
