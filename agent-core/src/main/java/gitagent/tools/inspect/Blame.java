package gitagent.tools.inspect;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.diff.Listing;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.text.Json;
import gitagent.text.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

public final class Blame implements Tool<Blame.Args> {
  private static final int BUDGET = 20_000;

  record Args(@Arg(kind = Arg.Kind.PATH) String path, @Arg("as 10-20") @Nullable String lines) {}

  /** Consecutive lines from one commit, which is null for uncommitted ones. */
  private record Run(
      long firstLine,
      long lastLine,
      @Nullable String commit,
      String author,
      String date,
      String subject) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of("blame", "Who last changed each line of a file.", Args.class, Risk.READ);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    String path = args.path();
    repo.require("HEAD");
    if (!Listing.of(repo, GitCommand.of("ls-files", "-z").paths(List.of(path)), 1)
        .first()
        .contains(path)) {
      throw new Failure(
          ErrorCode.NOT_FOUND, path + " is not a file that git tracks.", "Name a committed file.");
    }
    Window window = ReadFile.onDisk(repo, path, args.lines(), BUDGET);
    List<Run> runs = window.last() < window.first() ? List.of() : runs(repo, path, window);
    String[] text = window.text().split("\r?\n", -1);
    int width = runs.stream().mapToInt(run -> run.author().length()).max().orElse(1);
    List<String> body = new ArrayList<>();
    for (Run run : runs) {
      for (long line = run.firstLine(); line <= run.lastLine(); line++) {
        body.add(
            String.format(
                "%-7s %s %s%s %4d  %s",
                run.commit() == null ? "" : Commit.abbreviate(run.commit()),
                run.date(),
                run.author(),
                " ".repeat(width - run.author().length()),
                line,
                text[(int) (line - window.first())]));
      }
    }
    String summary =
        runs.isEmpty()
            ? path + (window.binary() ? " is binary." : " has no lines to show.")
            : Words.count(body.size(), "line")
                + " of "
                + path
                + ", by "
                + Words.list(runs.stream().map(Run::author).distinct().toList(), 5)
                + ".";
    // The text stays in one piece, since a secret may span the lines of several commits.
    return Plan.answer(
        Outcome.of(summary)
            .with("blame", runs)
            .with(
                "file",
                Json.object("path", path, "first_line", window.first(), "content", window.text()))
            .showing(String.join("\n", body))
            .warning(window.warnings()));
  }

  private static List<Run> runs(Repo repo, String path, Window window) {
    GitCommand blame =
        GitCommand.of(
            "blame",
            "--incremental",
            "--no-textconv",
            "-L",
            window.first() + "," + window.last(),
            "--",
            path);
    Map<String, Map<String, String>> commits = new HashMap<>();
    List<Run> runs = new ArrayList<>();
    String[] header = null;
    for (String line : repo.text(blame).lines().toList()) {
      if (header == null) {
        header = line.split(" ", 4);
        continue;
      }
      // A commit's details come once, and "filename" ends each entry.
      Map<String, String> details = commits.computeIfAbsent(header[0], hash -> new HashMap<>());
      String[] field = line.split(" ", 2);
      details.put(field[0], field.length > 1 ? field[1] : "");
      if (field[0].equals("filename")) {
        runs.add(run(header, details));
        header = null;
      }
    }
    runs.sort(Comparator.comparingLong(Run::firstLine));
    return runs;
  }

  private static Run run(String[] header, Map<String, String> details) {
    long first = Long.parseLong(header[2]);
    boolean committed = !header[0].matches("0+");
    long zone = Long.parseLong(details.getOrDefault("author-tz", "0"));
    Instant local =
        Instant.ofEpochSecond(
            Long.parseLong(details.getOrDefault("author-time", "0"))
                + zone / 100 * 3600
                + zone % 100 * 60);
    return new Run(
        first,
        first + Long.parseLong(header[3]) - 1,
        committed ? header[0] : null,
        committed ? details.getOrDefault("author", "") : "(uncommitted)",
        local.toString().substring(0, 10),
        committed ? details.getOrDefault("summary", "") : "");
  }
}
