package gitagent.tools.branch;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.text.Words;
import gitagent.tools.stack.StackedBranch;
import gitagent.tools.stack.Stacks;
import gitagent.tools.stack.Trunk;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class ListBranches implements Tool<ListBranches.Args> {
  record Args(@Arg(kind = Arg.Kind.BRANCH_FIRST) @Nullable String into) {}

  private static final String FORMAT =
      "--format=%(refname)%00%(symref)%00%(objectname)%00%(upstream:short)%00%(upstream:track,nobracket)%00%(subject)";

  /**
   * One local branch.
   *
   * @param merged whether the branch named by {@code merged_into} holds all of its commits
   * @param parent the branch that it sits on; null for the main branch, or if there is none
   * @param commits how many it has above that
   */
  private record Row(
      String name,
      boolean current,
      String commit,
      String subject,
      @Nullable String upstream,
      @Nullable String tracking,
      boolean merged,
      @Nullable String parent,
      int commits,
      boolean needsRestack) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "list_branches",
        "Branches, which sits on which, and which are merged into HEAD or into.",
        Args.class,
        Risk.READ,
        Spec.Trait.EVERYDAY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    Optional<String> current = repo.branch();
    String into = args.into() == null ? "HEAD" : repo.require(args.into());
    Optional<Trunk> trunk = Trunk.find(repo);
    Optional<Stacks> stacks = trunk.map(main -> new Stacks(repo, main.name(), main.tips(repo)));
    // This fails before the first commit, when nothing is merged.
    Set<String> merged =
        repo.attempt(
                GitCommand.of(
                    "for-each-ref", "--merged=" + into, "--format=%(refname)", "refs/heads"))
            .out()
            .lines()
            .collect(Collectors.toSet());
    List<Row> local = new ArrayList<>();
    List<String> remote = new ArrayList<>();
    for (String line :
        repo.text(GitCommand.of("for-each-ref", FORMAT, "refs/heads", "refs/remotes"))
            .split("\n", -1)) {
      String[] f = line.split("\0", 6);
      if (f[0].startsWith(Branches.LOCAL)) {
        String name = f[0].substring(Branches.LOCAL.length());
        Optional<StackedBranch> place = stacks.flatMap(all -> all.find(name));
        local.add(
            new Row(
                name,
                current.equals(Optional.of(name)),
                Commit.abbreviate(f[2]),
                f[5],
                f[3].isEmpty() ? null : f[3],
                f[4].isEmpty() ? null : f[4],
                merged.contains(f[0]),
                place
                    .flatMap(
                        branch ->
                            Optional.ofNullable(branch.parent()).or(() -> trunk.map(Trunk::name)))
                    .orElse(null),
                place.map(branch -> branch.own().size()).orElse(0),
                place.filter(branch -> branch.behind() && !branch.isBackup()).isPresent()));
      } else if (!line.isEmpty() && f[1].isEmpty()) {
        remote.add(f[0].substring(Branches.REMOTE.length()));
      }
    }
    String mergedInto = args.into() != null ? args.into() : current.orElse("HEAD");
    Map<Row, String> labels = new LinkedHashMap<>();
    Set<String> names = local.stream().map(Row::name).collect(Collectors.toSet());
    local.stream()
        .filter(row -> !names.contains(row.parent()))
        .forEach(root -> draw(root, "", "", local, labels));
    int width = labels.values().stream().mapToInt(String::length).max().orElse(1);
    Stream<String> lines =
        Stream.concat(
            labels.entrySet().stream()
                .map(row -> line(row.getKey(), row.getValue(), width, args.into())),
            remote.stream().map(name -> "  remotes/" + name));
    String summary =
        local.isEmpty() && remote.isEmpty()
            ? "No branches yet"
                + current.map(name -> "; the first commit will make " + name).orElse("")
                + "."
            : Words.count(local.size(), "local branch") + " and " + remote.size() + " remote.";
    return Plan.answer(
        Outcome.of(summary)
            .with("current", current)
            .with("merged_into", mergedInto)
            .with("base", trunk.map(Trunk::name))
            .with("branches", local)
            .with("remote_branches", remote)
            .explaining(lines.collect(Collectors.joining("\n"))));
  }

  /** Labels a branch with the lines of the tree before its name, and then those that sit on it. */
  private static void draw(
      Row row, String lead, String below, List<Row> all, Map<Row, String> labels) {
    labels.put(row, lead + row.name());
    List<Row> above = all.stream().filter(other -> row.name().equals(other.parent())).toList();
    for (int at = 0; at < above.size(); at++) {
      boolean last = at == above.size() - 1;
      draw(above.get(at), below + (last ? "└ " : "├ "), below + (last ? "  " : "│ "), all, labels);
    }
  }

  private static String line(Row row, String label, int width, @Nullable String into) {
    String upstream =
        row.upstream() == null
            ? ""
            : "[" + row.upstream() + (row.tracking() == null ? "" : ": " + row.tracking()) + "] ";
    String line =
        (row.current() ? "* " : "  ")
            + label
            + " ".repeat(width - label.length() + 2)
            + row.commit()
            + " "
            + upstream
            + row.subject();
    if (row.needsRestack()) {
      line += " (behind " + row.parent() + ": sync restacks it)";
    }
    if (into != null && row.merged() && !into.equals(row.name())) {
      line += " (merged into " + into + ")";
    }
    return line;
  }
}
