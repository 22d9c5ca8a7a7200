package gitagent.tools.bisect;

import gitagent.host.Exit;
import java.nio.file.Path;

/** What tells a good commit from a bad one, by its exit code. */
public interface CommitJudge {
  /** Runs it in a checkout, or fails if it cannot be started. */
  Exit<String> run(Path checkout);
}
