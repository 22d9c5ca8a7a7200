package gitagent.error;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;

/** The one exception that users see: what kind it is, what caused it and what to do next. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;
  private final String message;
  private final String hint;
  private boolean ofForm;

  public Failure(ErrorCode code, String message, String hint) {
    super(message);
    this.code = code;
    this.message = message;
    this.hint = hint;
  }

  /** A failed read or write; {@code doing} completes "Could not …". */
  public static Failure io(String doing, IOException cause) {
    return caused(
        new Failure(
            ErrorCode.IO_FAILED,
            "Could not " + doing + ": " + cause.getMessage(),
            "Check the free space and the permissions there, then try again."),
        cause);
  }

  /** Any exception as a failure, so that no user meets a stack trace. */
  public static Failure from(RuntimeException thrown) {
    if (thrown instanceof Failure failure) {
      return failure;
    }
    if (thrown instanceof UncheckedIOException && thrown.getCause() instanceof IOException io) {
      return io("read or write a file", io);
    }
    if (thrown instanceof InvalidPathException path) {
      return caused(
          new Failure(
              ErrorCode.INVALID_ARGUMENTS,
              path.getInput() + " is not a valid path: " + path.getReason() + ".",
              "Give a path as git_status lists it."),
          thrown);
    }
    return caused(
        new Failure(
            ErrorCode.INTERNAL,
            "git-agent met a fault of its own: " + thrown,
            "`git-agent journal` shows what ran. Please report this."),
        thrown);
  }

  private static Failure caused(Failure failure, Exception cause) {
    failure.initCause(cause);
    return failure;
  }

  /** Marks it as the refusal of a command that we cannot guard, and not of one known to do harm. */
  public Failure forItsForm() {
    ofForm = true;
    return this;
  }

  public boolean isForItsForm() {
    return ofForm;
  }

  public ErrorCode code() {
    return code;
  }

  @Override
  public String getMessage() {
    return message;
  }

  public String hint() {
    return hint;
  }
}
