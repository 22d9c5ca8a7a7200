package gitagent.bench;

import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Measures the figures of docs/performance.md. Arguments name the parts to run; none runs all. */
public final class Benchmark {
  private Benchmark() {}

  public static void main(String[] args) throws IOException {
    Map<String, Consumer<Path>> parts = new LinkedHashMap<>();
    parts.put("start", StartUp::measure);
    parts.put("large", LargeRepository::measure);
    parts.put("layouts", Layouts::measure);
    parts.put("changes", directory -> ManyChanges.measure(directory, ManyChanges::undoable));
    parts.put("moves", directory -> ManyChanges.measure(directory, ManyChanges::everyday));
    parts.put("repos", ManyRepositories::measure);
    parts.put("state", MuchState::measure);
    parts.put("hook", SafetyNet::hook);
    parts.put("checkpoints", SafetyNet::checkpoints);
    parts.put("entries", SafetyNet::entries);
    parts.put("restack", Restacking::measure);
    parts.put("absorb", Absorbing::measure);
    parts.put("secrets", SecretScanning::measure);
    parts.put("files", Scale.upTo(500_000, Scale::files));
    parts.put("diff", Scale.upTo(1_000, Scale::diff));
    parts.put("commits", Scale.upTo(100_000, Scale::commits));
    parts.put("conversation", Scale.upTo(1_000, Scale::conversation));
    if (!parts.keySet().containsAll(List.of(args))) {
      System.err.println("The parts are " + String.join(", ", parts.keySet()) + ".");
      System.exit(2);
    }
    for (String name : args.length == 0 ? List.copyOf(parts.keySet()) : List.of(args)) {
      Sandbox scratch = Sandbox.empty(Files.createTempDirectory("git-agent-benchmark"));
      try {
        System.out.println("\n" + name);
        parts.get(name).accept(scratch.base);
      } finally {
        scratch.at(scratch.base.getParent()).run("rm", "-rf", scratch.base.toString());
      }
    }
  }
}
