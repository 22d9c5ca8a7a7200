package gitagent.knowledge.schedule;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.host.Exit;
import gitagent.host.Program;
import gitagent.host.SearchPath;
import gitagent.knowledge.disk.StateHome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Our region of the user's crontab. Every other line stays as it is. */
public record Crontab(Environment environment) {
  private static final String BEGIN = "# BEGIN git-agent automations";
  private static final String END = "# END git-agent automations";

  /** Cron starts with almost no environment, and these find Java, the state and the time zone. */
  private static final List<String> PASSED_ON =
      List.of(
          "JAVA_HOME",
          "XDG_DATA_HOME",
          "XDG_STATE_HOME",
          "XDG_CONFIG_HOME",
          "XDG_CACHE_HOME",
          "TZ");

  /** The line that {@link #install} adds. */
  public String line(String launcher) {
    return entry(launcher).line();
  }

  private CronEntry entry(String launcher) {
    String path =
        SearchPath.of(environment).folders().stream()
            .filter(Files::isDirectory)
            .map(Path::toString)
            .collect(Collectors.joining(":"));
    Map<String, String> variables = new LinkedHashMap<>(Map.of("PATH", path));
    PASSED_ON.forEach(name -> environment.get(name).ifPresent(value -> variables.put(name, value)));
    return new CronEntry(variables, launcher, log(), log().resolveSibling("automations.env"));
  }

  public Path log() {
    return StateHome.of(environment).directory().resolve("automations.log");
  }

  public void install(String launcher) {
    CronEntry entry = entry(launcher);
    String table = without(read()) + BEGIN + "\n" + entry.line() + "\n" + END + "\n";
    // Taking the lock also makes the folder that the log goes to.
    StateHome.of(environment)
        .locked(
            () -> {
              entry.saveVariables();
              return true;
            });
    write(table);
  }

  /** Gives whether there was anything to remove. */
  public boolean uninstall() {
    String table = read();
    boolean installed = table.lines().anyMatch(BEGIN::equals);
    if (installed) {
      write(without(table));
    }
    return installed;
  }

  /**
   * Removes our lines from the table. They are recognised by their content, so that a missing end
   * marker cannot cost the user the lines after it.
   */
  private static String without(String table) {
    StringBuilder kept = new StringBuilder();
    boolean ours = false;
    for (String line : table.isEmpty() ? List.<String>of() : List.of(table.split("\n", 0))) {
      if (!line.equals(BEGIN)
          && !line.equals(END)
          && !(ours && line.contains(" automations run-due"))) {
        kept.append(line).append('\n');
      }
      ours = line.equals(BEGIN);
    }
    return kept.toString();
  }

  private String read() {
    Exit<String> listed =
        program("-l").stream(
            null, out -> new String(out.readAllBytes(), ISO_8859_1), new Cancellation());
    // Only "no crontab" counts as an empty table. Treating another failure that way would
    // overwrite the user's table.
    if (!listed.ok()
        && !(listed.err() + listed.out()).matches("(?is)\\s*|.*no (crontab|such file).*")) {
      throw failed(listed);
    }
    return listed.ok() ? listed.out() : "";
  }

  private void write(String table) {
    int ours = table.contains(BEGIN) ? table.lastIndexOf(BEGIN) : table.length();
    // The user's lines go back byte for byte, whatever their encoding.
    Program.Feed feed =
        in -> {
          in.write(table.substring(0, ours).getBytes(ISO_8859_1));
          in.write(table.substring(ours).getBytes(UTF_8));
        };
    Exit<String> written = program("-").run(feed, new Cancellation());
    if (!written.ok()) {
      throw failed(written);
    }
  }

  private Program program(String argument) {
    Path crontab =
        SearchPath.of(environment)
            .find("crontab")
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.NOT_FOUND,
                        "There is no crontab program on PATH.",
                        "Install cron, or have your own scheduler run `git-agent automations run-due` every few minutes."));
    Map<String, String> variables = new HashMap<>(environment.variables());
    variables.put("LC_ALL", "C");
    return new Program(
        List.of(crontab.toString(), argument),
        environment.directory(),
        variables,
        Duration.ofSeconds(30));
  }

  private static Failure failed(Exit<String> exit) {
    return new Failure(
        ErrorCode.IO_FAILED,
        "crontab failed: " + exit.err().strip(),
        "Mend what it reports, then try again.");
  }
}
