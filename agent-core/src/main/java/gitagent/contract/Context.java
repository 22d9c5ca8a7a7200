package gitagent.contract;

import gitagent.git.Repo;
import gitagent.llm.Model;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a tool may look at.
 *
 * @param model counts toward the conversation's cost, and redacts what it is sent
 * @param history the results so far in this conversation, oldest first
 */
public record Context(
    Repo repo,
    Caller caller,
    Request request,
    @Nullable Model model,
    Registry registry,
    List<Result> history) {

  public Context remembering(List<Result> results) {
    return new Context(repo, caller, request, model, registry, results);
  }

  public Context at(Repo other) {
    return new Context(other, caller, request, model, registry, history);
  }

  /** For calls that our own code wrote. */
  public Context trusted() {
    return with(request.forced(), true);
  }

  /** For an undo that is to be planned in spite of newer work. */
  public Context forced() {
    return with(true, request.trusted());
  }

  private Context with(boolean forced, boolean trusted) {
    return new Context(
        repo,
        caller,
        new Request(
            request.id(), request.text(), request.typed(), forced, trusted, request.language()),
        model,
        registry,
        history);
  }
}
