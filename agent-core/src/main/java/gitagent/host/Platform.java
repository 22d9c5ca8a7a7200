package gitagent.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The operating system. What depends on the disk instead is asked of each path, by {@link
 * FileNames}, {@link FileModes} and {@link Disk}.
 */
public enum Platform {
  LINUX,
  MACOS,
  WINDOWS,
  OTHER_UNIX;

  public static final Platform CURRENT = named(System.getProperty("os.name"));

  /** From Java's name for it. */
  public static Platform named(String name) {
    if (name.startsWith("Windows")) {
      return WINDOWS;
    }
    return name.startsWith("Mac") ? MACOS : name.equals("Linux") ? LINUX : OTHER_UNIX;
  }

  /** Sets how Java starts programs. It must come before the first one. */
  public void prepareJava() {
    if (this == LINUX && Runtime.version().feature() < 25) {
      // Java would go through a helper program, and a preview starts git dozens of times. Only
      // Linux has the direct way, and Java 25 warns of it.
      System.getProperties().putIfAbsent("jdk.lang.Process.launchMechanism", "vfork");
    } else if (this == WINDOWS) {
      // Only in this mode does Java leave the quoting of WindowsCommand as it is.
      System.setProperty("jdk.lang.Process.allowAmbiguousCommands", "true");
    }
  }

  /** A copy of the variables under the names that we look for. Windows spells PATH as "Path". */
  public Map<String, String> variables(Map<String, String> given) {
    if (this != WINDOWS) {
      return new HashMap<>(given);
    }
    Map<String, String> upper = new HashMap<>();
    given.forEach((name, value) -> upper.put(name.toUpperCase(Locale.ROOT), value));
    return upper;
  }

  /** What Java must be given so that the program gets exactly these arguments. */
  public List<String> command(List<String> argv, Path directory, Map<String, String> variables)
      throws IOException {
    return this == WINDOWS ? new WindowsCommand(directory, variables).of(argv) : argv;
  }

  /** On macOS, Java only pretends to be told of changes to files: it polls, and too slowly. */
  public boolean reportsFileChanges() {
    return this != MACOS;
  }

  /** Where a process works, which only Linux tells. */
  public Optional<Path> directoryOf(ProcessHandle process) {
    try {
      return this == LINUX
          ? Optional.of(
              Files.readSymbolicLink(Path.of("/proc", Long.toString(process.pid()), "cwd")))
          : Optional.empty();
    } catch (IOException goneOrAnothers) {
      return Optional.empty();
    }
  }
}
