package gitagent.cli.web;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.text.Json;

/** A request that the server turns away, with the HTTP status that says so. */
final class HttpFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final Failure failure;

  HttpFailure(int status, ErrorCode code, String message, String hint) {
    this(status, new Failure(code, message, hint));
  }

  private HttpFailure(int status, Failure failure) {
    super(failure);
    this.status = status;
    this.failure = failure;
  }

  Failure failure() {
    return failure;
  }

  static HttpFailure from(RuntimeException thrown) {
    if (thrown instanceof HttpFailure refused) {
      return refused;
    }
    Failure failure = Failure.from(thrown);
    int status =
        switch (failure.code()) {
          case INVALID_ARGUMENTS -> 400;
          case NOT_ALLOWED -> 403;
          case NOT_FOUND -> 404;
          case INTERNAL, IO_FAILED, GIT_FAILED -> 500;
          default -> 409;
        };
    return new HttpFailure(status, failure);
  }

  int status() {
    return status;
  }

  /** The body of the reply. */
  ObjectNode toJson() {
    return Json.object("ok", false, "error", toJson(failure));
  }

  static ObjectNode toJson(Failure failure) {
    return Json.object(
        "code", failure.code(), "message", failure.getMessage(), "hint", failure.hint());
  }
}
