package gitagent.tools.release;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.contract.Trial;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.RefNames;
import gitagent.git.Repo;
import gitagent.tools.remote.LatestTip;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

public final class CreateTag implements Tool<CreateTag.Args> {
  record Args(
      @Arg(kind = Arg.Kind.REF) String name,
      @Arg(kind = Arg.Kind.COMMIT) @Nullable String ref,
      @Nullable String message) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "create_tag",
        "Tag a commit; annotated if there is a message.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.OPEN_WORLD);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    RefNames.requireNew(repo, "refs/tags/", "tag", args.name());
    LatestTip latest = LatestTip.of(repo, Objects.requireNonNullElse(args.ref(), "HEAD"));
    return latest.before(plan(args, repo.commit(latest.revision()), repo));
  }

  private static Plan plan(Args args, Commit commit, Repo repo) {
    String message = Objects.requireNonNullElse(args.message(), "");
    // A signed tag needs a message, and there is no editor to ask for one.
    message = message.isBlank() && repo.isOn("tag.gpgsign") ? args.name() : message;
    GitCommand tag =
        GitCommand.of("tag")
            .withIf(!message.isBlank(), "--cleanup=whitespace", "--message", message)
            .with(args.name(), commit.hash());
    return Plan.of(
        Step.git("Tag \"" + commit.oneLine() + "\" as " + args.name(), tag).tried(Trial.REFS_ONLY),
        (after, output) ->
            Outcome.of(
                    "Tagged "
                        + Commit.abbreviate(commit.hash())
                        + " as "
                        + args.name()
                        + ". The tag is not pushed yet.")
                .with("tag", args.name())
                .with("commit", commit.hash())
                .with("pushed", false));
  }
}
