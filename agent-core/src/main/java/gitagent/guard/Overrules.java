package gitagent.guard;

import gitagent.contract.Finding;
import gitagent.error.Failure;
import gitagent.git.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The findings that a person has overruled, as one empty file for each id. */
final class Overrules {
  private final Path directory;

  Overrules(Layout layout) {
    directory = layout.agentDir().resolve("overruled-v1");
  }

  boolean has(Finding finding) {
    return Files.exists(directory.resolve(finding.id()));
  }

  /** Call it once the journal has made our folder, which only the owner may read. */
  void add(Finding finding) {
    try {
      Files.write(Files.createDirectories(directory).resolve(finding.id()), new byte[0]);
    } catch (IOException e) {
      throw Failure.io("remember the overruled finding", e);
    }
  }
}
