package gitagent.cli.state;

import gitagent.GitAgent;
import gitagent.cases.CaseResult;
import gitagent.cases.KeptCase;
import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.knowledge.review.StateChange;
import gitagent.knowledge.review.VersionLookup;
import gitagent.llm.Usage;
import gitagent.replay.CaseEvidence;
import gitagent.replay.VersionBisection;
import gitagent.text.Words;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jline.utils.AttributedString;

/** Shows cases and their results to a person. */
final class CasePrinter {
  private CasePrinter() {}

  static void list(List<KeptCase> cases, Printer screen) {
    grid(
        cases.stream()
            .map(
                kept ->
                    List.of(
                        new Printer.Span(TextStyle.YELLOW, kept.name()),
                        new Printer.Span(
                            TextStyle.DIM,
                            Instant.parse(kept.request().time())
                                .atZone(ZoneId.systemDefault())
                                .toLocalDate()
                                .toString()),
                        new Printer.Span(TextStyle.PLAIN, kept.request().title())))
            .toList(),
        screen);
  }

  /** A row for each case and a column for each version, and below them why a case failed. */
  static void table(
      List<VersionLookup.Items> versions, Map<KeptCase, List<CaseResult>> results, Printer screen) {
    List<List<Printer.Span>> rows = new ArrayList<>();
    rows.add(
        row(
            "",
            versions.stream()
                .map(
                    items ->
                        new Printer.Span(
                            TextStyle.BOLD,
                            items.name() + (items.candidate() ? " (candidate)" : "")))));
    results.forEach(
        (kept, runs) -> rows.add(row(kept.name(), runs.stream().map(CasePrinter::cell))));
    if (results.size() > 1) {
      rows.add(
          row("", IntStream.range(0, versions.size()).mapToObj(at -> sum(column(results, at)))));
    }
    grid(rows, screen);
    results.forEach(
        (kept, runs) -> {
          for (int at = 0; at < runs.size(); at++) {
            if (!runs.get(at).passed()) {
              screen.line("");
              screen.line(kept.name() + " fails under " + versions.get(at).name() + ":");
              runs.get(at).why().forEach(why -> screen.line("  " + why));
            }
          }
        });
    for (int at = 0; at < versions.size(); at++) {
      List<String> notRun =
          column(results, at).stream().flatMap(run -> run.notRun().stream()).distinct().toList();
      if (!notRun.isEmpty()) {
        screen.line("");
        screen.line(TextStyle.DIM, "Recorded and not run under " + versions.get(at).name() + ":");
        notRun.forEach(step -> screen.line(TextStyle.DIM, "  " + step));
      }
    }
  }

  static void conclusion(KeptCase kept, VersionBisection.Conclusion found, Printer screen) {
    grid(
        found.runs().stream().map(run -> row(run.name(), Stream.of(cell(run.result())))).toList(),
        screen);
    screen.line("");
    StateChange version = found.version();
    if (version != null) {
      screen.line("This version broke " + kept.name() + ":");
      StateChangePrinter.summary(version, screen);
      found.why().forEach(screen::line);
      screen.line("`" + revert(version) + "` takes it back and keeps the later ones.");
    } else if (found.result() == VersionBisection.Verdict.PASSES) {
      screen.line(kept.name() + " passes under the active version, so nothing has broken it.");
    } else {
      screen.line(
          kept.name() + " never passed: it fails under every version and under the empty state.");
      found.why().forEach(why -> screen.line("  " + why));
      screen.line("The cause lies elsewhere, such as in the model, a hook or a purged item.");
    }
  }

  /** What the cases say of a change under review. It is silent in a project that has none. */
  static void evidence(GitAgent agent, StateChange change, Printer screen) {
    CaseEvidence evidence = CaseEvidence.of(agent, change);
    if (evidence.problem() != null) {
      screen.labelled(TextStyle.YELLOW, "warning: ", evidence.problem());
    }
    if (evidence.results().isEmpty()) {
      return;
    }
    screen.line("");
    screen.line(TextStyle.CYAN, "cases");
    List<String> notRun = new ArrayList<>();
    for (CaseEvidence.Row row : evidence.results()) {
      CaseResult result = row.result();
      CaseResult active = row.active();
      if (result == null) {
        notRun.add(row.name());
        continue;
      }
      screen.line(
          new Printer.Span(TextStyle.PLAIN, "  " + row.name() + ": "),
          cell(result),
          new Printer.Span(
              TextStyle.DIM, active == null ? "" : " (active: " + cell(active).text() + ")"));
      result.why().forEach(why -> screen.line("    " + why));
      result
          .notRun()
          .forEach(step -> screen.line(TextStyle.DIM, "    Recorded and not run: " + step));
    }
    if (!notRun.isEmpty()) {
      screen.line(
          "  Not run on this change: "
              + Words.list(notRun, 5)
              + ". Run `"
              + evidence.command()
              + "`.");
    }
  }

  static String revert(StateChange version) {
    return "git-agent state revert " + version.shortId();
  }

  static List<CaseResult> column(Map<KeptCase, List<CaseResult>> results, int at) {
    return results.values().stream().map(runs -> runs.get(at)).toList();
  }

  static Usage total(List<CaseResult> results) {
    return results.stream().map(CaseResult::usage).reduce(Usage.NONE, Usage::plus);
  }

  private static Printer.Span cell(CaseResult result) {
    return result.passed()
        ? new Printer.Span(TextStyle.GREEN, "passed, " + cost(result.usage()))
        : new Printer.Span(TextStyle.RED, "failed, " + cost(result.usage()));
  }

  private static Printer.Span sum(List<CaseResult> results) {
    long passed = results.stream().filter(CaseResult::passed).count();
    return new Printer.Span(
        TextStyle.BOLD, passed + " of " + results.size() + ", " + cost(total(results)));
  }

  private static String cost(Usage usage) {
    return Words.count(usage.calls(), "model call")
        + ", "
        + Words.count(usage.inputTokens() + usage.outputTokens(), "token");
  }

  private static List<Printer.Span> row(String label, Stream<Printer.Span> cells) {
    return Stream.concat(Stream.of(new Printer.Span(TextStyle.PLAIN, label)), cells).toList();
  }

  private static void grid(List<List<Printer.Span>> rows, Printer screen) {
    for (List<Printer.Span> row : rows) {
      Printer.Span[] cells = row.toArray(Printer.Span[]::new);
      for (int at = 0; at < cells.length - 1; at++) {
        int column = at;
        int widest = rows.stream().mapToInt(other -> width(other.get(column))).max().orElse(0);
        cells[at] =
            new Printer.Span(
                cells[at].style(), cells[at].text() + " ".repeat(widest + 3 - width(cells[at])));
      }
      screen.line(cells);
    }
  }

  private static int width(Printer.Span cell) {
    return new AttributedString(cell.text()).columnLength();
  }
}
