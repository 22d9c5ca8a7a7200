package gitagent.guard;

import gitagent.contract.Effect;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.text.Words;
import java.util.List;
import java.util.Optional;

/** Names the branches that still hold the old commits after a rewrite, whichever tool made it. */
final class BranchesLeftBehind {
  private BranchesLeftBehind() {}

  static Optional<String> warning(Effect effect, Repo result) {
    if (effect.left().isEmpty()
        || result.operation().isPresent()
        || effect.head().to().ref() == null) {
      return Optional.empty();
    }
    Commit oldest = effect.left().get(effect.left().size() - 1);
    List<String> left =
        result
            .text(
                GitCommand.of(
                    "for-each-ref",
                    "--format=%(refname)",
                    "--contains=" + oldest.hash(),
                    "refs/heads"))
            .lines()
            .filter(ref -> !effect.refs().containsKey(ref))
            .map(ref -> ref.substring("refs/heads/".length()))
            .toList();
    return left.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Left where "
                + (left.size() == 1 ? "it is" : "they are")
                + ", on the old commits: "
                + Words.list(left, 10)
                + ". sync restacks those that sit on this branch.");
  }
}
