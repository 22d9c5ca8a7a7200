package gitagent.tools.stash;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Result;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.contract.Trial;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Stash;
import gitagent.text.Words;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

public final class StashPop implements Tool<StashPop.Args> {
  record Args(
      @Arg(kind = Arg.Kind.REF) @Nullable String stash,
      @Arg("only one that stash_push made on this branch") @Nullable Boolean own,
      @Arg("do not drop it") boolean keep) {
    boolean onlyOwn() {
      return Boolean.TRUE.equals(own);
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "stash_pop",
        "Bring back stashed work, by default what was just stashed.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.EVERYDAY,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.REMEMBERED);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    Stash stash = choose(args, context, repo.branch().orElse("")).orElse(null);
    if (stash == null) {
      return Plan.answer(
          Outcome.of(
                  "Nothing of ours is stashed here, so nothing was popped."
                      + (repo.stashes().isEmpty()
                          ? ""
                          : " To pop another stash, name it, as in stash@{0}."))
              .with("popped", false));
    }
    ApplyStash pop = ApplyStash.of(repo, stash, args.keep());
    List<RepoPath> files = pop.files();
    return Plan.of(
        Step.of(
                "Bring back "
                    + Stashes.title(stash)
                    + ", staged as it was"
                    + (args.keep() ? ", and keep the stash" : ""),
                pop)
            .tried(Trial.WHOLE.with(files)),
        (after, output) -> {
          boolean kept = Stashes.withHash(after, stash.hash()).isPresent();
          return Outcome.of(
                  "Brought back "
                      + Words.count(files.size(), "file")
                      + " from "
                      + Stashes.title(stash)
                      + (args.keep() ? ", which is kept." : "."))
              .with("popped", true)
              .with("stash", stash.hash())
              .with("files", files)
              .with("kept", kept)
              .warning(
                  output.equals(ApplyStash.PARTLY_STAGED)
                      ? List.of(
                          "Part of what was staged no longer applies by itself, so it is not staged and the"
                              + " stash is kept. stash_drop deletes it.")
                      : List.of());
        });
  }

  private static Optional<Stash> choose(Args args, Context context, String branch) {
    Repo repo = context.repo();
    if (args.stash() != null) {
      return Optional.of(Stashes.find(repo, args.stash()));
    }
    if (args.onlyOwn()) {
      return Stashes.newestOwn(repo, branch);
    }
    String pushed = unpopped(context.history()).peek();
    return pushed == null ? Optional.of(Stashes.find(repo, null)) : Stashes.withHash(repo, pushed);
  }

  /**
   * This conversation's pushes that no pop has answered, newest first; empty text saved nothing.
   */
  private static Deque<String> unpopped(List<Result> history) {
    Deque<String> pushed = new ArrayDeque<>();
    for (Result result : history) {
      Outcome outcome = result.outcome();
      if (outcome == null) {
        continue;
      }
      String hash = outcome.data().path("stash").asText("");
      switch (result.tool()) {
        case "stash_push" -> pushed.push(hash);
        case "stash_pop", "stash_drop" -> {
          if (hash.isEmpty()) {
            pushed.poll();
          } else if (!outcome.data().path("kept").asBoolean()) {
            pushed.remove(hash);
          }
        }
        default -> {}
      }
    }
    return pushed;
  }
}
