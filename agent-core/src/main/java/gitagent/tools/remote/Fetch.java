package gitagent.tools.remote;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.git.Repo;
import gitagent.git.Status;
import gitagent.text.Words;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class Fetch implements Tool<Fetch.Args> {
  record Args(@Arg(kind = Arg.Kind.REF) @Nullable String remote) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "fetch",
        "Get a remote's new commits without merging.",
        Args.class,
        Risk.READ,
        Spec.Trait.OPEN_WORLD);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    String remote =
        Remotes.choose(repo, args.remote(), "branch." + repo.branch().orElse("") + ".remote");
    List<String> remotes = args.remote() == null ? withOthers(repo, remote) : List.of(remote);
    Map<String, String> before = repo.refs();
    return Plan.of(
        remotes.stream().map(each -> Remotes.fetching(repo, each)).toList(),
        (after, output) -> {
          List<String> updated =
              after.refs().entrySet().stream()
                  .filter(
                      ref ->
                          !ref.getValue().equals(before.get(ref.getKey()))
                              && !ref.getKey().endsWith("/HEAD"))
                  .map(ref -> ref.getKey().replaceFirst("refs/(remotes|tags)/", ""))
                  .toList();
          Status status = after.status();
          String behind =
              status.behind() == 0
                  ? ""
                  : " "
                      + status.branch()
                      + " is "
                      + Words.count(status.behind(), "commit")
                      + " behind "
                      + status.upstream()
                      + ".";
          // Zero would say "up to date" of a branch that has nothing to be compared with.
          boolean compared = status.upstream() != null && !status.upstreamGone();
          return Outcome.of(
                  (updated.isEmpty()
                          ? "Nothing new on " + Words.list(remotes, 10)
                          : "Fetched " + Words.list(updated, 10))
                      + "."
                      + behind)
              .with("remote", remote)
              .with("updated", updated)
              .with("upstream", status.upstream())
              .with("ahead", compared ? status.ahead() : null)
              .with("behind", compared ? status.behind() : null);
        });
  }

  /** With fetch.all, a fetch that names no remote is of all that have not opted out. */
  private static List<String> withOthers(Repo repo, String usual) {
    Stream<String> others =
        repo.remotes().stream()
            .filter(other -> repo.isOn("fetch.all"))
            .filter(other -> !repo.isOn("remote." + other + ".skipfetchall"))
            .filter(other -> !repo.isOn("remote." + other + ".skipdefaultupdate"));
    return Stream.concat(Stream.of(usual), others).distinct().toList();
  }
}
