package gitagent.error;

import java.util.Locale;

/** The published error codes, each with the exit code that it gives. */
public enum ErrorCode {
  UNKNOWN_TOOL(2),
  INVALID_ARGUMENTS(2),
  INVALID_SETTINGS(2),
  NOT_A_REPOSITORY(2),
  APPROVAL_REQUIRED(3),
  AMBIGUOUS(4),
  NOTHING_TO_UNDO(4),
  INTERRUPTED(130),
  DIRTY_WORKTREE(1),
  CONFLICTS(1),
  OPERATION_IN_PROGRESS(1),
  NO_OPERATION(1),
  NOTHING_TO_COMMIT(1),
  BAD_MESSAGE(1),
  SECRET_DETECTED(1),
  LARGE_FILE(1),
  CONFLICT_MARKERS(1),
  POLICY_VIOLATION(1),
  NOT_ALLOWED(1),
  NOT_FOUND(1),
  ALREADY_EXISTS(1),
  NOT_MERGED(1),
  CHANGED_SINCE(1),
  GIT_FAILED(1),
  SCRIPT_FAILED(1),
  SNAPSHOT_FAILED(1),
  INVALID_STATE(1),
  MODEL_FAILED(1),
  CONTEXT_OVERFLOW(1),
  TURN_LIMIT(1),
  TIMED_OUT(1),
  BUSY(1),
  TOO_LARGE(1),
  SKIPPED(1),
  IO_FAILED(1),
  INTERNAL(1);

  private final int exit;

  ErrorCode(int exit) {
    this.exit = exit;
  }

  public int exit() {
    return exit;
  }

  /** The name in JSON. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
