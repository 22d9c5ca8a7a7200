package gitagent.tools.state;

import gitagent.contract.Context;
import gitagent.contract.NoArguments;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.contract.Trial;
import gitagent.git.RepoPath;
import gitagent.knowledge.review.ProjectState;
import gitagent.knowledge.review.Sharing;
import gitagent.text.Words;
import java.util.List;

/** {@code state share}. It writes in the work tree, so it passes the guard and can be undone. */
public final class ShareState implements Tool<NoArguments> {
  @Override
  public Spec<NoArguments> spec() {
    return Spec.of(
        "share_state",
        "Write this project's items to .git-agent/.",
        NoArguments.class,
        Risk.WRITE,
        Spec.Trait.UNLISTED);
  }

  @Override
  public Plan plan(NoArguments args, Context context) {
    Sharing sharing = Sharing.plan(ProjectState.of(context));
    List<String> paths = sharing.paths();
    if (paths.isEmpty()) {
      return Plan.answer(
          Outcome.of("This project has no accepted item that .git-agent/ lacks.")
              .with("files", paths));
    }
    String files = Words.count(paths.size(), "file");
    return Plan.of(
        Step.of("Update " + files + " in .git-agent/", sharing)
            .tried(Trial.IMPOSSIBLE.with(paths.stream().map(RepoPath::of).toList())),
        (repo, output) ->
            Outcome.of("Updated " + files + " in .git-agent/. Commit that folder to share it.")
                .with("files", paths));
  }
}
