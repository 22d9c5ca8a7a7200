package gitagent.tools.branch;

import gitagent.contract.Context;
import gitagent.contract.NoArguments;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class ListBranches implements Tool<NoArguments> {
  private static final String FORMAT =
      "--format=%(refname)%00%(symref)%00%(objectname)%00%(upstream:short)%00%(upstream:track,nobracket)%00%(subject)";

  /** {@code merged} is whether HEAD holds all of its commits. */
  private record Row(
      String name,
      boolean current,
      String commit,
      String subject,
      @Nullable String upstream,
      @Nullable String tracking,
      boolean merged) {}

  @Override
  public Spec<NoArguments> spec() {
    return Spec.of(
        "list_branches",
        "Local and remote branches, and which are merged.",
        NoArguments.class,
        Risk.READ,
        Spec.Trait.EVERYDAY);
  }

  @Override
  public Plan plan(NoArguments args, Context context) {
    Repo repo = context.repo();
    Optional<String> current = repo.branch();
    // This fails before the first commit, when nothing is merged.
    Set<String> merged =
        repo.attempt(
                GitCommand.of("for-each-ref", "--merged=HEAD", "--format=%(refname)", "refs/heads"))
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
        local.add(
            new Row(
                name,
                current.equals(Optional.of(name)),
                Commit.abbreviate(f[2]),
                f[5],
                f[3].isEmpty() ? null : f[3],
                f[4].isEmpty() ? null : f[4],
                merged.contains(f[0])));
      } else if (!line.isEmpty() && f[1].isEmpty()) {
        remote.add(f[0].substring(Branches.REMOTE.length()));
      }
    }
    int width = local.stream().mapToInt(row -> row.name().length()).max().orElse(1);
    Stream<String> lines =
        Stream.concat(
            local.stream().map(row -> line(row, width)),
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
            .with("branches", local)
            .with("remote_branches", remote)
            .showing(lines.collect(Collectors.joining("\n"))));
  }

  private static String line(Row row, int width) {
    String upstream =
        row.upstream() == null
            ? ""
            : "[" + row.upstream() + (row.tracking() == null ? "" : ": " + row.tracking()) + "] ";
    return (row.current() ? "* " : "  ")
        + row.name()
        + " ".repeat(width - row.name().length() + 2)
        + row.commit()
        + " "
        + upstream
        + row.subject();
  }
}
