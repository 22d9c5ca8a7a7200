package gitagent.git;

/** What a tree or the index holds at one path: git's mode, and an object id. */
public record Blob(String mode, String id) {
  public boolean isSubmodule() {
    return mode.equals("160000");
  }

  public boolean isLink() {
    return mode.equals("120000");
  }
}
