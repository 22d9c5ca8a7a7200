package gitagent.tools.absorb;

import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.patch.Weave;
import gitagent.text.Words;
import gitagent.tools.history.BranchTip;
import gitagent.tools.rewrite.Rewrite;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The plan of folding work into one older commit. An edit of lines that a later commit wrote cannot
 * go there.
 */
public record AmendOlder(
    Context context, Commit target, @Nullable String message, @Nullable String author) {
  /** The view must be the one that holds the work's objects. */
  public Plan plan(Repo view, WaitingWork work, String words, String detail) {
    List<Commit> line = new BranchTip(context.repo()).oldestFirstFrom(target, "amend");
    Folding folding = new Folding(context.repo(), line);
    HistoryReader reader = new HistoryReader(view, line);
    work.changes().values().forEach(change -> fold(reader.read(change), line, folding));
    Rewrite rewrite = folding.rewrite(1, message, author, context);
    Step step =
        rewrite
            .step(
                words + "; replay the " + Words.count(line.size() - 1, "commit") + " after it",
                "rebase")
            .detailed(detail);
    return rewrite.plan(
        TakeInWork.around(step, work.staging(), folding),
        (after, output) ->
            Outcome.of("Amended " + target.oneLine() + ".")
                .with("replaced", target.hash())
                .with("amended", after.require("HEAD~" + (line.size() - 1)))
                .with("files", work.changes().keySet()));
  }

  private void fold(FileHistory file, List<Commit> line, Folding folding) {
    if (file.lastChange() <= 1) {
      folding.addWhole(file, 1);
      return;
    }
    int needed = file.weave() == null ? file.lastChange() : file.firstPresent();
    Weave weave = file.weave();
    if (weave != null) {
      EditHomes homes = new EditHomes(weave, line.size());
      needed = file.stretches().stream().map(homes::earliest).reduce(needed, Math::max);
    }
    if (needed > 1) {
      throw new Failure(
          ErrorCode.CONFLICTS,
          "The change to "
              + file.change().path()
              + " builds on "
              + line.get(needed - 1).oneLine()
              + ", which comes after "
              + target.oneLine()
              + ". Nothing was changed.",
          "Fold it into that commit, choose other lines, or let absorb place each edit.");
    }
    folding.add(file, file.edits().stream().collect(Collectors.toMap(edit -> edit, edit -> 1)));
    if (!file.change().before().mode().equals(file.change().after().mode())) {
      folding.addMode(file, 1);
    }
  }
}
