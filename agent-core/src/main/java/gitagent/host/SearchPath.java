package gitagent.host;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Finds programs on the PATH that we were handed, which need not be this process's.
 *
 * @param directory where a name with a folder in it starts from
 */
public record SearchPath(Platform platform, Path directory, Map<String, String> variables) {
  public static SearchPath of(Environment environment) {
    return new SearchPath(Platform.CURRENT, environment.directory(), environment.variables());
  }

  /** Each once. A relative one is left out, since it would let a repository supply the program. */
  public List<Path> folders() {
    boolean windows = platform == Platform.WINDOWS;
    List<Path> folders = new ArrayList<>();
    for (String entry : variables.getOrDefault("PATH", "").split(windows ? ";" : ":", 0)) {
      try {
        Path folder = directory.getFileSystem().getPath(windows ? entry.replace("\"", "") : entry);
        if (folder.isAbsolute() && !folders.contains(folder)) {
          folders.add(folder);
        }
      } catch (InvalidPathException damaged) {
        // The system passes over such an entry too.
      }
    }
    return folders;
  }

  public Optional<Path> find(String name) {
    boolean hasFolder = name.contains("/") || (platform == Platform.WINDOWS && name.contains("\\"));
    for (Path folder : hasFolder ? List.of(directory) : folders()) {
      for (String ending : endings()) {
        Path file = FileNames.typed(folder, name + ending);
        if (Files.isRegularFile(file) && Files.isExecutable(file)) {
          return Optional.of(file);
        }
      }
    }
    return Optional.empty();
  }

  /** The bare name comes last, since npm.cmd has a script called npm beside it. */
  private List<String> endings() {
    List<String> endings = new ArrayList<>();
    if (platform == Platform.WINDOWS) {
      String listed = variables.getOrDefault("PATHEXT", ".COM;.EXE;.BAT;.CMD");
      endings.addAll(List.of(listed.toLowerCase(Locale.ROOT).split(";", 0)));
      // The others, such as .js, are documents that only a desktop can open.
      endings.retainAll(List.of(".com", ".exe", ".bat", ".cmd"));
    }
    endings.add("");
    return endings;
  }
}
