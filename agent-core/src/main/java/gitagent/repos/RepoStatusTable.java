package gitagent.repos;

import com.fasterxml.jackson.databind.node.ArrayNode;
import gitagent.error.Failure;
import gitagent.git.QuickStatus;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.text.Json;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** The state of every registered repository. One that cannot be read is a row like the rest. */
public final class RepoStatusTable {
  private static final List<String> HEADINGS =
      List.of("REPOSITORY", "BRANCH", "CHANGES", "UPSTREAM", "NOTES");

  private final List<RepoStatusRow> rows;

  private RepoStatusTable(List<RepoStatusRow> rows) {
    this.rows = rows;
  }

  public static RepoStatusTable gather(Environment environment, Cancellation cancellation) {
    List<RegisteredRepo> all = new RepoList(environment).all();
    // More threads than processors, since each spends much of its time waiting for git to start.
    ExecutorService pool =
        Executors.newFixedThreadPool(Math.min(32, 2 * Runtime.getRuntime().availableProcessors()));
    List<CompletableFuture<RepoStatusRow>> reading = new ArrayList<>();
    for (RegisteredRepo repo : all) {
      reading.add(CompletableFuture.supplyAsync(() -> read(repo, environment, cancellation), pool));
    }
    pool.shutdown();
    List<RepoStatusRow> rows = reading.stream().map(CompletableFuture::join).toList();
    cancellation.check();
    return new RepoStatusTable(rows);
  }

  private static RepoStatusRow read(
      RegisteredRepo repo, Environment environment, Cancellation cancellation) {
    if (!Files.isDirectory(repo.path())) {
      return new RepoStatusRow.Unread(
          repo, "missing", "There is no folder at " + repo.path() + ".");
    }
    try {
      QuickStatus quick = QuickStatus.at(repo.path(), environment, cancellation);
      return new RepoStatusRow.Read(repo, quick.status(), quick.operation());
    } catch (RuntimeException e) {
      return new RepoStatusRow.Unread(repo, "broken", Failure.from(e).getMessage());
    }
  }

  public ArrayNode toJson() {
    return Json.array().addAll(rows.stream().map(RepoStatusRow::toJson).toList());
  }

  public String summary() {
    if (rows.isEmpty()) {
      return "No repository is registered. Add some with `git-agent repos add PATH...`.";
    }
    long busy =
        rows.stream()
            .filter(row -> row instanceof RepoStatusRow.Read r && r.needsAttention())
            .count();
    long unread = rows.stream().filter(row -> row instanceof RepoStatusRow.Unread).count();
    return rows.size()
        + (rows.size() == 1 ? " repository, " : " repositories, ")
        + (busy == 0 ? "none" : busy)
        + " with something to commit, push, pull or finish"
        + (unread == 0 ? "." : ", " + unread + " missing or broken.");
  }

  /** Aligned columns, or nothing when no repository is registered. */
  public String table() {
    if (rows.isEmpty()) {
      return "";
    }
    List<List<String>> lines =
        Stream.concat(Stream.of(HEADINGS), rows.stream().map(RepoStatusRow::cells))
            .map(cells -> cells.stream().map(cell -> cell.replaceAll("[\n\t]", " ")).toList())
            .toList();
    int[] widths = new int[HEADINGS.size()];
    for (List<String> cells : lines) {
      Arrays.setAll(widths, i -> Math.max(widths[i], width(cells.get(i))));
    }
    List<String> table = new ArrayList<>();
    for (List<String> cells : lines) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append(cells.get(i)).append(" ".repeat(widths[i] - width(cells.get(i)) + 2));
      }
      table.add(line.toString().stripTrailing());
    }
    return String.join("\n", table);
  }

  /** A terminal gives an ideograph two columns. */
  private static int width(String cell) {
    return cell.codePoints().map(c -> Character.isIdeographic(c) ? 2 : 1).sum();
  }
}
