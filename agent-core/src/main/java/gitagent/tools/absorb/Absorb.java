package gitagent.tools.absorb;

import gitagent.contract.Action;
import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.diff.ChosenWork;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.ScratchObjects;
import gitagent.git.TreeListing;
import gitagent.parking.Carry;
import gitagent.tools.part.SetVersions;
import gitagent.tools.rewrite.Rewrite;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

public final class Absorb implements Tool<Absorb.Args> {
  private static final int MOST_FILES = 300;

  record Args(
      @Arg(kind = Arg.Kind.PATH) @Nullable List<String> paths,
      @Arg(value = "allows all commits after it, pushed or not", kind = Arg.Kind.COMMIT)
          @Nullable String base) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "absorb",
        "Fold each edit into the commit of this branch that it belongs to.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    Carry.refuseUnfinished(repo);
    AbsorbRange range = AbsorbRange.of(repo, args.base());
    ChosenWork chosen = ChosenWork.of(repo, args.paths());
    boolean staged = !chosen.changed(change -> change.index() != '.').isEmpty();
    Set<RepoPath> paths =
        new TreeSet<>(
            chosen.changed(change -> !change.submodule() && (!staged || change.index() != '.')));
    if (paths.isEmpty() || paths.size() > MOST_FILES) {
      throw paths.isEmpty()
          ? new Failure(
              ErrorCode.NOTHING_TO_COMMIT,
              "No tracked file has an edit to absorb.",
              "amend_commit adds a new file to a commit.")
          : new Failure(
              ErrorCode.TOO_LARGE,
              "absorb takes at most " + MOST_FILES + " files at a time.",
              "Name some of them in paths.");
    }
    Folding folding = new Folding(repo, range.line());
    Placements placements = new Placements(range);
    try (ScratchObjects objects = new ScratchObjects(repo)) {
      WaitingWork work =
          staged
              ? WaitingWork.ofIndex(objects.view(), paths)
              : WaitingWork.ofFiles(objects.view(), paths);
      HistoryReader reader = new HistoryReader(objects.view(), range.line());
      for (TreeListing.BlobChange change : work.changes().values()) {
        FileHistory file = reader.read(change);
        folding.add(file, placements.place(file));
      }
    }
    Outcome done = placements.outcome();
    if (placements.first().isEmpty()) {
      return Plan.answer(done.explaining(placements.listing()));
    }
    Rewrite rewrite = folding.rewrite(placements.first().get(), null, null, context);
    Action staging =
        staged
            ? Action.git()
            : new SetVersions(
                GitCommand.of("add", "--patch"), folding.plan.blobs, folding.atHead(), Map.of());
    Step step =
        rewrite.step("Absorb " + placements.words(), "rebase").explained(placements.listing());
    return rewrite.plan(TakeInWork.around(step, staging, folding), done);
  }
}
