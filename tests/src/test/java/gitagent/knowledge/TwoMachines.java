package gitagent.knowledge;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test of a sync two machines that have not synced yet. */
abstract class TwoMachines {
  @TempDir Path directory;
  Machine laptop;
  Machine desktop;

  @BeforeEach
  void twoMachines() {
    laptop = Machine.named("laptop", directory);
    desktop = Machine.named("desktop", directory);
  }
}
