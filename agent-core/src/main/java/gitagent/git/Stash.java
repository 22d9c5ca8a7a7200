package gitagent.git;

/** A stash entry. Its name, such as {@code stash@{0}}, shifts as others come and go. */
public record Stash(String name, String hash, String date, String message) {
  static final GitCommand LIST =
      GitCommand.of(
          "log", "-g", "-z", "--format=%gd%n%H%n%cI%n%gs", "--ignore-missing", "refs/stash", "--");

  static Stash parse(String record) {
    String[] f = record.split("\n", 4);
    return new Stash(f[0], f[1], f[2], f[3]);
  }
}
