package gitagent.cli.web;

import gitagent.testing.Sandbox;
import java.nio.file.Path;

/** Repositories whose branches main and topic disagree. */
final class Conflicted {
  private Conflicted() {}

  /** Each script makes the files of one commit. It ends on main, and nothing is merged yet. */
  static Sandbox branches(Path directory, String base, String main, String topic) {
    Sandbox box = Sandbox.empty(directory);
    box.sh(
        String.join(
            "\n",
            base,
            "git add -A; git commit -qm Base; git switch -qc topic",
            topic,
            "git add -A; git commit -qm Topic; git switch -q main",
            main,
            "git add -A; git commit -qm Main"));
    return box;
  }

  static Sandbox merging(Path directory, String base, String main, String topic) {
    Sandbox box = branches(directory, base, main, topic);
    box.sh("! git merge topic");
    return box;
  }

  /** A merge in which the file f has these three versions, each a format of printf. */
  static Sandbox file(Path directory, String base, String main, String topic) {
    return merging(
        directory,
        "printf '" + base + "' > f",
        "printf '" + main + "' > f",
        "printf '" + topic + "' > f");
  }

  /** Three lines that are far enough apart to conflict one by one, with Windows line endings. */
  static String threeLines(String first, String second, String third) {
    String between = "1\r\n2\r\n3\r\n4\r\nfive\r\n";
    return first
        + "\r\n"
        + between
        + second
        + "\r\n"
        + between.replace("five", "six")
        + third
        + "\r\n";
  }

  static Sandbox threeConflicts(Path directory) {
    return file(
        directory,
        threeLines("a", "b", "c"),
        threeLines("my a", "my b", "my c"),
        threeLines("their a", "their b", "their c"));
  }
}
