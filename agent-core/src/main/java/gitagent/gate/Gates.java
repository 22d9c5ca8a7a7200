package gitagent.gate;

import gitagent.git.FileChange;
import gitagent.git.Operation;
import gitagent.git.Patches;
import gitagent.git.PendingCommit;
import gitagent.git.Repo;
import gitagent.message.MessageRules;
import gitagent.tool.Check;
import gitagent.tool.Context;
import gitagent.tool.Intent;
import gitagent.tool.Plan;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The gates on every route to a commit, and on outgoing commits. */
public final class Gates implements Check {
  @Override
  public Plan review(Plan plan, Context context) {
    Repo repo = context.repo();
    Findings findings = new Findings();
    // The commits of a series share one content, which is read once.
    Set<PendingCommit> pending = new LinkedHashSet<>();
    for (Intent intent : plan.intents()) {
      if (intent instanceof Intent.Commits commit) {
        if (commit.message() != null) {
          MessageRules.judge(commit.message(), context);
        }
        pending.add(new PendingCommit(null, commit.index(), commit.files()));
      } else if (intent instanceof Intent.Advances advance && !advance.picked().isEmpty()) {
        inspectLog(
            Stream.concat(Stream.of("--no-walk"), advance.picked().stream()).toList(),
            repo,
            findings);
      } else if (intent instanceof Intent.Pushes push && push.commit() != null) {
        inspectLog(List.of(push.commit(), "--not", "--remotes=" + push.remote()), repo, findings);
      }
    }
    pending.forEach(commit -> Inspection.run(commit, ownWork(commit, repo), repo, findings));
    return plan.finding(findings.all());
  }

  /** The findings in the commits that these arguments of {@code git log} list. */
  static void inspectLog(List<String> revisions, Repo repo, Findings findings) {
    Inspection.run(Patches.ofLog(revisions), file -> true, repo, findings);
  }

  /** A file that a merge takes whole from the other side is in the history already. */
  private static Predicate<FileChange> ownWork(PendingCommit commit, Repo repo) {
    if (repo.operation().orElse(null) != Operation.MERGE) {
      return file -> true;
    }
    Set<String> changed = new HashSet<>();
    new PendingCommit("MERGE_HEAD", commit.index(), commit.files())
        .read(repo, List.of("-U0"), List.of(), file -> changed.add(file.path()));
    return file -> changed.contains(file.path());
  }
}
