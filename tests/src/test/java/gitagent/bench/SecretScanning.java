package gitagent.bench;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.guard.gate.FalseAlarms;
import gitagent.host.Cancellation;
import gitagent.host.Exit;
import gitagent.host.Program;
import gitagent.secret.TokenCorpus;
import gitagent.secret.TokenCorpus.Sample;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What the gates catch of made-up tokens, and what they report in the folders that TREES lists.
 * Gitleaks reads the same commits if it is on PATH. With LIST set, each miss and report is named.
 */
final class SecretScanning {
  private static final int EACH = 3;
  private static final boolean LIST = System.getenv("LIST") != null;

  private SecretScanning() {}

  static void measure(Path directory) {
    Sandbox box = Sandbox.empty(directory.resolve("corpus"));
    corpus(box, Long.parseLong(System.getenv().getOrDefault("SEED", "2")));
    int count = 0;
    for (String tree : System.getenv().getOrDefault("TREES", "").split(File.pathSeparator, -1)) {
      if (!tree.isEmpty()) {
        tree(Sandbox.empty(directory.resolve("tree" + count++)), Path.of(tree).toAbsolutePath());
      }
    }
  }

  private static void corpus(Sandbox box, long seed) {
    List<Sample> samples = new TokenCorpus(seed).samples(EACH);
    for (int i = 0; i < samples.size(); i++) {
      box.write(path(samples, i), samples.get(i).line() + "\n");
    }
    Map<String, Predicate<Sample>> rows = new LinkedHashMap<>();
    rows.put("marked, named", sample -> sample.marked() && sample.place().named());
    rows.put("marked, unnamed", sample -> sample.marked() && !sample.place().named());
    rows.put("bare, named", sample -> !sample.marked() && sample.place().named());
    rows.put("bare, unnamed", sample -> !sample.marked() && !sample.place().named());
    rows.put("all", sample -> true);
    samples.stream()
        .map(Sample::place)
        .distinct()
        .forEach(
            place -> rows.put(place.pattern().strip(), sample -> sample.place().equals(place)));
    Map<String, Set<String>> reports = reports(box, box.root);
    System.out.printf(
        "  %d formats, seed %d%n", samples.stream().map(Sample::format).distinct().count(), seed);
    rows.forEach(
        (row, belongs) -> {
          System.out.printf("  %-46s %5d tokens", row, samples.stream().filter(belongs).count());
          reports.forEach(
              (scanner, lines) ->
                  System.out.printf(
                      "  %s %5d",
                      scanner, those(samples, lines, true).stream().filter(belongs).count()));
          System.out.println();
        });
    if (LIST) {
      reports.forEach(
          (scanner, lines) ->
              those(samples, lines, false).stream()
                  .filter(sample -> sample.marked() || sample.place().named())
                  .collect(
                      Collectors.groupingBy(
                          Sample::format, LinkedHashMap::new, Collectors.counting()))
                  .forEach(
                      (format, count) ->
                          System.out.printf("    %s misses %d of %s%n", scanner, count, format)));
    }
  }

  private static String path(List<Sample> samples, int number) {
    return number / 100 + "/" + number + "-" + samples.get(number).place().file();
  }

  private static List<Sample> those(List<Sample> samples, Set<String> lines, boolean reported) {
    return IntStream.range(0, samples.size())
        .filter(i -> lines.contains(path(samples, i) + ":1") == reported)
        .mapToObj(samples::get)
        .toList();
  }

  private static void tree(Sandbox box, Path tree) {
    reports(box, tree)
        .forEach(
            (scanner, lines) -> {
              System.out.printf("  %-46s %s reports %d lines%n", tree, scanner, lines.size());
              if (LIST) {
                lines.forEach(line -> System.out.println("    " + line));
              }
            });
  }

  /** Commits a folder, and gives the lines that each scanner reports, as "path:number". */
  private static Map<String, Set<String>> reports(Sandbox box, Path folder) {
    box.git("--work-tree=" + folder, "add", "-Af", "--", ".", ":!*.pyc");
    box.git("commit", "-qm", "Import the tree");
    Map<String, Set<String>> reports = new LinkedHashMap<>();
    reports.put(
        "git-agent",
        FalseAlarms.in(box.repo()).stream()
            .filter(finding -> finding.code() == ErrorCode.SECRET_DETECTED)
            .map(finding -> finding.words().split(" in commit ", 2)[0])
            .collect(Collectors.toCollection(TreeSet::new)));
    if (box.attempt("", List.of("sh", "-c", "command -v gitleaks")).ok()) {
      List<String> argv =
          List.of("gitleaks", "git", "--exit-code=0", "--report-path=../gitleaks.json");
      Exit<String> exit =
          new Program(argv, box.root, box.variables, Duration.ofMinutes(30))
              .run(null, new Cancellation());
      if (!exit.ok()) {
        throw new AssertionError("gitleaks failed: " + exit.err());
      }
      Set<String> lines = new TreeSet<>();
      Map<String, Integer> first = new HashMap<>();
      for (JsonNode leak : Json.parse(box.read("../gitleaks.json"))) {
        // The gates report a value once for each file, so the same is done here.
        first.merge(
            leak.path("File").asText() + "\0" + leak.path("Secret").asText(),
            leak.path("StartLine").asInt(),
            Math::min);
      }
      first.forEach((leak, line) -> lines.add(leak.substring(0, leak.indexOf('\0')) + ":" + line));
      reports.put("gitleaks", lines);
    }
    return reports;
  }
}
