package gitagent.tools.conflict;

import gitagent.testing.Sandbox;
import java.nio.file.Path;

/** A repository in which main and topic have changed the same files. Topic is checked out. */
final class Clash {
  /** Three conflicts, the first two of them alike, and one clean change on each side. */
  static final String BASE = text("old", "old", "third", "top", "bottom");

  static final String MAIN = text("main", "main", "main 3", "TOP", "bottom");
  static final String TOPIC = text("topic", "topic", "topic 3", "top", "BOTTOM");

  private Clash() {}

  static String text(String first, String second, String third, String top, String bottom) {
    return "%s\n1\n2\n3\n4\n%s\n5\n6\n7\n8\n%s\n9\n10\n11\n12\n%s\n13\n14\n15\n16\n%s\n"
        .formatted(top, first, second, third, bottom);
  }

  /** With both clean changes. */
  static String merged(String first, String second, String third) {
    return text(first, second, third, "TOP", "BOTTOM");
  }

  /** Each version is made by a shell command, and then git runs the command that stops. */
  static Sandbox of(Path directory, String base, String onMain, String onTopic, String stop) {
    Sandbox box = Sandbox.empty(directory);
    box.sh(
        """
        %s; git add -A; git commit -qm first; git branch topic
        %s; git add -A; git commit -qm 'on main'
        git switch -q topic; %s; git add -A; git commit -qm 'on topic'
        %s || true
        """
            .formatted(base, onMain, onTopic, stop));
    return box;
  }

  static Sandbox ofThree(Path directory, String stop) {
    return of(directory, file(BASE), file(MAIN), file(TOPIC), stop);
  }

  /** The command that writes "file", with the escapes of printf. */
  static String file(String text) {
    return "printf '" + text + "' >file";
  }
}
