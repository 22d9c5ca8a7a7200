package gitagent.guard.gate;

import gitagent.contract.Finding;
import gitagent.git.Repo;
import gitagent.host.Environment;
import gitagent.patch.Patch;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Prints what the gates find in the whole history of a repository. */
public final class FalseAlarms {
  private FalseAlarms() {}

  /** Every finding, however many there are. */
  public static List<Finding> in(Repo repo) {
    Findings findings = new Findings(Set.of(), Integer.MAX_VALUE);
    Gates.inspectLog(List.of("HEAD"), repo, findings);
    return findings.all();
  }

  public static void main(String[] args) {
    Repo repo =
        Repo.open(new Environment(System.getenv(), Path.of(args[0]).toAbsolutePath(), false));
    long[] read = new long[2];
    Patch.ofLog(List.of("HEAD"))
        .read(
            repo,
            List.of("-U0"),
            List.of(),
            file -> {
              read[0]++;
              read[1] += file.added();
            });
    List<Finding> findings = in(repo);
    findings.forEach(finding -> System.out.println(finding.words()));
    System.out.printf(
        "%d findings in %d file changes, %d added lines%n", findings.size(), read[0], read[1]);
  }
}
