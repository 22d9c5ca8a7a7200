package gitagent.git;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;

/** Whether git would take a name for a new branch or tag. */
public final class RefNames {
  private RefNames() {}

  /** Fails unless the name is well formed and free below a prefix such as {@code refs/heads/}. */
  public static void requireNew(Repo repo, String prefix, String noun, String name) {
    if (name.equals("HEAD")
        || name.equals("@")
        || !repo.attempt(GitCommand.of("check-ref-format", prefix + name)).ok()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "\"" + name + "\" is not a valid " + noun + " name.",
          "Use letters, digits, \"-\", \"_\", \".\" and \"/\", with no spaces.");
    }
    if (repo.refs().containsKey("refs/remotes/" + name)) {
      throw new Failure(
          ErrorCode.ALREADY_EXISTS,
          name + " is a remote's branch, and a " + noun + " of that name would hide it.",
          "Use a name without the remote, such as " + name.substring(name.indexOf('/') + 1) + ".");
    }
    for (String taken : repo.names(prefix)) {
      if (taken.equals(name)) {
        throw new Failure(
            ErrorCode.ALREADY_EXISTS,
            "A " + noun + " called " + name + " already exists.",
            "Use that one, or choose another name.");
      }
      if (taken.startsWith(name + "/") || name.startsWith(taken + "/")) {
        throw new Failure(
            ErrorCode.ALREADY_EXISTS,
            "Git cannot keep a " + noun + " called " + name + " beside " + taken + ".",
            "Choose a name that is not a folder of the other.");
      }
    }
  }
}
