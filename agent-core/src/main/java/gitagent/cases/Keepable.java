package gitagent.cases;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.journal.log.TypedRequest;
import gitagent.journal.undo.RequestStates;
import java.util.Collections;
import java.util.Set;

/** A case needs a result that the person accepted, and that a scratch copy can reach again. */
final class Keepable {
  private static final Set<String> FROM_THE_JOURNAL = Set.of("undo", "redo", "rewind");

  private Keepable() {}

  static void require(TypedRequest request, Repo repo) {
    String ending = request.ending();
    if (ending.equals(TypedRequest.DRY_RUN)) {
      throw refusal("The last request was a dry run, so it has no result to keep.");
    } else if (ending.equals(ErrorCode.APPROVAL_REQUIRED.id())) {
      throw refusal("The last request was not approved, so it has no result to keep.");
    } else if (ending.equals(TypedRequest.PICKED)) {
      throw refusal(
          "You picked the last request's meaning by number, so its words alone do not give its result.");
    } else if (!ending.equals(TypedRequest.DONE)) {
      throw refusal("The last request did not succeed, so it has no result to keep.");

    } else if (!request.beyond().isEmpty()) {
      throw beyond(request.beyond().get(0));
    } else if (!Collections.disjoint(request.tools(), FROM_THE_JOURNAL)) {
      throw refusal("The last request went back in the journal, and a case has no journal.");
    } else if (request.operations().isEmpty() && request.teaches()) {
      throw refusal(
          "The last request changed what the agent knows, and a case tests what it does with that.");
    }
    RequestStates.standing(repo, request);
  }

  static Failure beyond(String step) {
    return refusal(
        "The last request went beyond this repository and its remotes, which a case may not do: "
            + step
            + ".");
  }

  private static Failure refusal(String cause) {
    return new Failure(
        ErrorCode.NOT_ALLOWED, cause, "Keep a request once it has done what you wanted.");
  }
}
