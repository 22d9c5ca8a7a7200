package gitagent.host;

import gitagent.error.Failure;
import java.time.Duration;
import java.util.OptionalInt;

/** Hears what goes on beneath the results, for a front end to show. Any thread may call it. */
public interface Trace {
  Trace NONE = new Trace() {};

  /** A program has ended. It has no exit code if it could not start or had to be stopped. */
  default void ran(Program program, Duration time, OptionalInt exitCode) {}

  /** A request or a call has failed. One failure may be reported at several levels. */
  default void failed(Failure failure) {}
}
