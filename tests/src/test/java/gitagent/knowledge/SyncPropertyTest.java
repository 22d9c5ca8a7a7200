package gitagent.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.host.Exit;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Three machines change, purge, sync, accept and reject at random. {@code -Dsync.runs} asks for
 * more.
 */
@Tag("slow")
class SyncPropertyTest {
  private static final int STEPS = 40;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("sync.runs", 3));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aSyncNeverMovesMainNorReturnsWhatWasPurgedAndTheMachinesConverge(
      long seed, @TempDir Path directory) {
    Random random = new Random(seed);
    List<Machine> machines =
        Stream.of("a", "b", "c").map(name -> Machine.named(name, directory)).toList();
    Map<Machine, Set<String>> purged = new HashMap<>();
    for (int step = 0; step < STEPS; step++) {
      Machine machine = machines.get(random.nextInt(3));
      Items items = machine.items();
      String name = "m" + random.nextInt(4);
      String word = "word" + step + ".";
      switch (random.nextInt(12)) {
        case 0, 1, 2 ->
            attempt(
                items,
                "memory/" + name + ".md",
                "---\ntopic: t" + random.nextInt(5) + "\n---\n" + name + word + "\n");
        case 3 ->
            attempt(
                items,
                "policy.yaml",
                "commit: {max_subject: "
                    + (50 + random.nextInt(3))
                    + "}\nbranches: {protected: ["
                    + name
                    + "]}\n");
        case 4 -> items.run("state", "forget", name);
        case 5 -> items.run("state", "rollback", "--force-destructive");
        case 6 -> {
          Set<String> words = wordsOf(machine, name);
          if (random.nextBoolean() && items.run("state", "forget", name, "--purge").ok()) {
            purged.computeIfAbsent(machine, same -> new HashSet<>()).addAll(words);
          }
        }
        default -> {
          String before = machine.files();
          machine.sync();
          assertThat(machine.files()).isEqualTo(before);
          decide(
              machine, () -> List.of("accept", "accept", "reject", "diff").get(random.nextInt(4)));
        }
      }
    }
    for (int round = 0; round < 4; round++) {
      for (Machine machine : machines) {
        machine.sync("--all");
        decide(machine, () -> "accept");
      }
    }
    for (Machine machine : machines) {
      JsonNode last = machine.sync("--all");
      assertThat(List.of(last.path("sent"), last.path("candidates")))
          .as("%s", last)
          .allMatch(JsonNode::isEmpty);
      assertThat(machine.files()).isEqualTo(machines.get(0).files());
      assertThat(purged.getOrDefault(machine, Set.of()))
          .noneMatch(historyOf(machine)::contains)
          .noneMatch(Machine.everythingIn(machine.remote())::contains);
    }
  }

  /** A change may be refused as invalid, as a person's would be. */
  private static void attempt(Items items, String path, String text) {
    Exit<String> proposed =
        items.run(
            "state", "propose", "--from", items.folder(path, text), "--reason", "Random", "--json");
    if (proposed.ok()) {
      items.ok(
          "state", "accept", Json.parse(proposed.out()).path("id").asText(), "--force-destructive");
    }
  }

  private static void decide(Machine machine, Supplier<String> answer) {
    // Candidates of one second are listed by their ids, which a seed does not fix.
    for (JsonNode candidate :
        machine.candidates().stream()
            .sorted(Comparator.comparing(one -> one.path("groups").toString()))
            .toList()) {
      Exit<String> exit =
          machine
              .items()
              .run("state", answer.get(), candidate.path("id").asText(), "--force-destructive");
      assertThat(exit.err()).doesNotContain("fault of its own");
    }
  }

  private static String historyOf(Machine machine) {
    return machine.items().show().path("main").isNull()
        ? ""
        : machine.items().git("log", "-p", "main");
  }

  private static Set<String> wordsOf(Machine machine, String name) {
    return Pattern.compile(name + "word\\d+\\.")
        .matcher(historyOf(machine))
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }
}
