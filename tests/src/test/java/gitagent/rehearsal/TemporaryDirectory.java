package gitagent.rehearsal;

import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Gives the launcher a temporary directory of its own, to see what it leaves there. */
public final class TemporaryDirectory {
  private final Sandbox box;
  private final Path directory;

  public TemporaryDirectory(Sandbox box) {
    this.box = box;
    directory = box.base.resolve("temporary");
    box.run("mkdir", directory.toString());
    box.variables.put("GIT_AGENT_JAVA_OPTS", "-Djava.io.tmpdir=" + directory);
  }

  /** Starts the launcher, with its output in the file "output" of the sandbox. */
  public Process start(String... args) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(Stream.of(Sandbox.launcher()), Stream.of(args)).toList())
            .directory(box.root.toFile())
            .redirectErrorStream(true)
            .redirectOutput(box.base.resolve("output").toFile());
    builder.environment().clear();
    builder.environment().putAll(box.variables);
    Process process = builder.start();
    process.getOutputStream().close();
    return process;
  }

  List<String> contents() {
    return List.of(directory.toFile().list());
  }

  public List<String> shadows() {
    return contents().stream().filter(name -> name.startsWith("git-agent-")).toList();
  }

  /** Whatever cleans up after a killed process needs a moment to do so. */
  public List<String> shadowsOnceSettled() throws InterruptedException {
    for (int waits = 0; waits < 500 && !shadows().isEmpty(); waits++) {
      Thread.sleep(10);
    }
    return shadows();
  }
}
