package gitagent.tools.raw;

import java.util.List;
import java.util.Objects;

/** The second word of subcommands that have one. It is always passed on, so git never guesses. */
final class Subverbs {
  private Subverbs() {}

  /** The verb given or implied; empty if there is none. */
  static String of(String subcommand, List<String> rest) {
    String first = rest.isEmpty() || rest.get(0).startsWith("-") ? null : rest.get(0);
    return switch (subcommand) {
      case "stash" -> Objects.requireNonNullElse(first, "push");
      case "submodule" -> Objects.requireNonNullElse(first, "status");
      case "notes" -> Objects.requireNonNullElse(first, "list");
      case "remote", "worktree", "bisect", "sparse-checkout" ->
          Objects.requireNonNullElse(first, "");
      case "reflog" ->
          first != null && first.matches("expire|delete|drop|exists|list|write") ? first : "show";
      default -> "";
    };
  }
}
