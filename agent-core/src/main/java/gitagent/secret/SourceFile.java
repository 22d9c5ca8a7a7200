package gitagent.secret;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What a path says about how to read the values in its file. */
final class SourceFile {
  private static final Set<String> CODE =
      Set.of(
          "c cc cpp cjs cs dart go h hpp java js jsx kt lua mjs php pl pm py pyi rb rs scala swift ts tsx vue"
              .split(" "));
  private static final Set<String> TEST_FOLDERS =
      Set.of("test tests __tests__ spec testdata fixtures".split(" "));

  private static final List<String> PAGES =
      List.of(".md", ".mdx", ".rst", ".txt", ".adoc", ".html");

  private SourceFile() {}

  static boolean isCode(String path) {
    return CODE.contains(path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
  }

  /** Whether its values are mostly made up, as those of a test or of a manual's page are. */
  static boolean holdsExamples(String path) {
    String rooted = "/" + path;
    boolean manual = rooted.contains("/docs/") || rooted.contains("/doc/");
    return isTest(path) || (manual && Assignments.endsWithAny(path, PAGES));
  }

  /**
   * Whether it is a test's code or data. Other files in a folder called "test" are not, since that
   * is also the name of a deployment with real passwords.
   */
  private static boolean isTest(String path) {
    String[] parts = path.split("/", -1);
    boolean code = isCode(path);
    for (int i = 0; i < parts.length - 1; i++) {
      if (TEST_FOLDERS.contains(parts[i]) && (code || !parts[i].equals("test"))) {
        return true;
      }
    }
    String name = parts[parts.length - 1];
    String stem = name.substring(0, Math.max(0, name.lastIndexOf('.')));
    return code
        && (stem.startsWith("test_")
            || stem.equals("tests")
            || stem.endsWith("_test")
            || stem.endsWith("_spec")
            || stem.endsWith(".test")
            || stem.endsWith(".spec")
            || stem.endsWith("Test")
            || stem.endsWith("Tests"));
  }
}
