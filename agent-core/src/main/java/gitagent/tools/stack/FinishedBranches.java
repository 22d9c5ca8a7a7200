package gitagent.tools.stack;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Context;
import gitagent.contract.Step;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.host.Exit;
import gitagent.text.Json;
import gitagent.text.Words;
import gitagent.tools.branch.Branches;
import gitagent.tools.branch.LocalBranch;
import gitagent.tools.remote.Upstream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The local branches whose work is over, each with the evidence for that. */
final class FinishedBranches {
  enum Reason {
    MERGED,
    SQUASH_MERGED,
    GONE
  }

  /**
   * One such branch.
   *
   * @param merged its commits that the main branch has under other ids
   */
  record Verdict(LocalBranch branch, Reason reason, String evidence, Set<Commit> merged) {
    ObjectNode toJson() {
      return Json.object(
          "name", branch.name(), "commit", branch.tip(), "reason", reason, "evidence", evidence);
    }
  }

  final List<Verdict> all = new ArrayList<>();
  final List<String> warnings = new ArrayList<>();

  /** The fetch that brings the commits which the evidence names, if the remote answered. */
  final Optional<Step> fetch;

  private final Repo repo;

  /** The tips of the main branch, under the names that people know them by. */
  private final Map<String, String> tips = new LinkedHashMap<>();

  private final Map<String, Optional<Set<String>>> remoteBranches = new HashMap<>();

  FinishedBranches(Context context, Trunk trunk) {
    repo = context.repo();
    trunk.localTip(repo).ifPresent(tip -> tips.put(trunk.name(), tip));
    fetch = trunk.upstream().flatMap(upstream -> look(upstream, trunk));
    Stacks stacks = new Stacks(repo, trunk.name(), List.copyOf(tips.values()));
    Predicate<String> lasting = Trunk.lastingBranches(context).or(trunk.name()::equals);
    Map<String, String> holders = new HashMap<>();
    tips.forEach(
        (name, tip) ->
            LocalBranch.all(repo, List.of("--merged=" + tip))
                .forEach(branch -> holders.putIfAbsent(branch.name(), name)));
    for (LocalBranch branch : LocalBranch.all(repo, List.of())) {
      String holder = holders.get(branch.name());
      if (lasting.test(branch.name())) {
        continue;
      }
      if (holder != null) {
        all.add(
            new Verdict(
                branch,
                Reason.MERGED,
                "merged: " + holder + " holds its tip " + Commit.abbreviate(branch.tip()),
                Set.of()));
      } else {
        squashed(branch, stacks).or(() -> gone(branch)).ifPresent(all::add);
      }
    }
  }

  /** Cleaning up must work with no network too, from what the last fetch saw. */
  private Optional<Step> look(Upstream upstream, Trunk trunk) {
    try {
      String tip = upstream.peek(repo.original());
      tips.put(upstream.name(), tip);
      return Optional.of(upstream.fetching(repo, trunk.tracking(repo), tip));
    } catch (Failure unreachable) {
      repo.cancellation().check();
      warnings.add("This goes by the last fetch. " + unreachable.getMessage());
      remoteBranches.put(upstream.remote(), Optional.empty());
      Optional.ofNullable(repo.refs().get(trunk.tracking(repo)))
          .ifPresent(tip -> tips.put(upstream.name(), tip));
      return Optional.empty();
    }
  }

  private Optional<Verdict> squashed(LocalBranch branch, Stacks stacks) {
    List<Commit> line = stacks.lineFrom(branch.tip());
    Collections.reverse(line);
    Set<String> searched = new HashSet<>();
    for (Map.Entry<String, String> tip : tips.entrySet()) {
      if (line.isEmpty() || !searched.add(tip.getValue())) {
        continue;
      }
      try (MergedCommits search = new MergedCommits(repo, tip.getValue())) {
        Map<Commit, String> merged = search.in(line, Set.of(branch.tip()));
        if (merged.size() == line.size()) {
          List<String> copies =
              merged.values().stream().distinct().map(Commit::abbreviate).toList();
          return Optional.of(
              new Verdict(
                  branch,
                  Reason.SQUASH_MERGED,
                  (copies.size() == 1 ? "squash-merged: " : "merged as copies: ")
                      + tip.getKey()
                      + " has the changes of its "
                      + Words.count(line.size(), "commit")
                      + " in "
                      + Words.list(copies, 5),
                  merged.keySet()));
        }
      }
    }
    return Optional.empty();
  }

  /** Our fetch never prunes, so the remote is asked. */
  Optional<Verdict> gone(LocalBranch branch) {
    return Upstream.of(repo, branch.name())
        .filter(upstream -> branch.upstream().startsWith(Branches.REMOTE))
        .filter(
            upstream ->
                remoteBranches
                    .computeIfAbsent(upstream.remote(), this::list)
                    .map(names -> !names.contains(upstream.ref()))
                    .orElse(!repo.refs().containsKey(branch.upstream())))
        .map(
            upstream ->
                new Verdict(
                    branch,
                    Reason.GONE,
                    "gone: "
                        + upstream.remote()
                        + " no longer has "
                        + upstream.branch()
                        + ", and the main branch lacks some of its changes",
                    Set.of()));
  }

  private Optional<Set<String>> list(String remote) {
    Exit<String> listed =
        repo.original().attempt(GitCommand.of("ls-remote", "--heads", "--", remote));
    return listed.ok()
        ? Optional.of(
            listed
                .out()
                .lines()
                .map(line -> line.substring(line.indexOf('\t') + 1))
                .collect(Collectors.toSet()))
        : Optional.empty();
  }
}
