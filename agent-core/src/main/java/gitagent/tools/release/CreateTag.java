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
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

public final class CreateTag implements Tool<CreateTag.Args> {
  record Args(
      @Arg(kind = Arg.Kind.REF) String name,
      @Arg(kind = Arg.Kind.REF) @Nullable String ref,
      @Nullable String message) {
    String target() {
      return Objects.requireNonNullElse(ref, "HEAD");
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "create_tag", "Tag a commit; annotated if there is a message.", Args.class, Risk.WRITE);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    RefNames.requireNew(repo, "refs/tags/", "tag", args.name());
    Commit commit = repo.commit(args.target());
    return Plan.of(
        step(args, repo, commit.hash(), "\"" + commit.oneLine() + "\""),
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

  private static Step step(Args args, Repo repo, String target, String described) {
    // A signed tag needs a message, and there is no editor to ask for one.
    Optional<String> message =
        Optional.ofNullable(args.message())
            .filter(text -> !text.isBlank())
            .or(() -> repo.isOn("tag.gpgsign") ? Optional.of(args.name()) : Optional.empty());
    GitCommand tag =
        GitCommand.of("tag")
            .with(
                message
                    .map(text -> List.of("--cleanup=whitespace", "--message", text))
                    .orElse(List.of()));
    return Step.git("Tag " + described + " as " + args.name(), tag.with(args.name(), target))
        .tried(Trial.REFS_ONLY);
  }
}
