package gitagent.tools.rewrite;

import gitagent.contract.Action;
import gitagent.error.Failure;
import gitagent.git.GitWriter;
import java.util.List;
import java.util.stream.Stream;

/** An amend, and then the move of the branches above it. */
record AmendThenFollow(Action amend, Action follow) implements Action {
  @Override
  public List<String> commands() {
    return Stream.concat(amend.commands().stream(), follow.commands().stream()).toList();
  }

  @Override
  public List<String> typed() {
    return amend.typed();
  }

  @Override
  public String apply(GitWriter git) {
    String output = amend.apply(git);
    try {
      return output + follow.apply(git);
    } catch (Failure failure) {
      throw new Failure(
          failure.code(),
          "The commit is amended, but the branches above it did not follow. "
              + failure.getMessage(),
          "Mend that, then sync restacks them; undo takes back the amend.");
    }
  }
}
