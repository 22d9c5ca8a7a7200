package gitagent.message;

import java.util.Arrays;
import java.util.Locale;
import java.util.Set;

/** What a file is for, judged by its path. */
public enum FileRole {
  LOCK("chore"),
  GENERATED("chore"),
  BUILD("build"),
  CI("ci"),
  TEST("test"),
  DOCS("docs"),
  CONFIG("chore"),
  CODE("feat");

  private static final Set<String> LOCKS =
      Set.of(
          "package-lock.json",
          "npm-shrinkwrap.json",
          "pnpm-lock.yaml",
          "go.sum",
          "packages.lock.json",
          "package.resolved");
  private static final Set<String> BUILDS =
      Set.of(
          "pom.xml",
          "package.json",
          "cargo.toml",
          "go.mod",
          "pyproject.toml",
          "setup.py",
          "requirements.txt",
          "gemfile",
          "makefile",
          "cmakelists.txt",
          "dockerfile");

  private final String type;

  FileRole(String type) {
    this.type = type;
  }

  /** Its usual type in Conventional Commits. */
  String type() {
    return type;
  }

  /** Whether a program wrote it, so that its lines say nothing about the change. */
  public boolean isMachineMade() {
    return this == LOCK || this == GENERATED;
  }

  public static FileRole of(String path) {
    String lower = "/" + path.toLowerCase(Locale.ROOT);
    String name = lower.substring(lower.lastIndexOf('/') + 1);
    if (LOCKS.contains(name) || ends(name, ".lock", ".lockb", ".lockfile", ".lock.hcl")) {
      return LOCK;
    } else if (ends(
            name,
            ".min.js",
            ".min.css",
            ".js.map",
            ".css.map",
            ".pb.go",
            "_pb2.py",
            ".g.dart",
            ".snap")
        || holds(lower, ".generated.", "/generated/", "/node_modules/", "/dist/", "/vendor/")) {
      return GENERATED;
    } else if (BUILDS.contains(name) || ends(name, ".gradle", ".gradle.kts")) {
      return BUILD;
    } else if (holds(
        lower, "/.github/workflows/", "/.ci/", "/.circleci/", "/.gitlab-ci", "/jenkinsfile")) {
      return CI;
    } else if (holds(
        lower,
        "/test/",
        "/tests/",
        "/__tests__/",
        "/spec/",
        "/test_",
        "_test.",
        ".test.",
        ".spec.")) {
      return TEST;
    } else if (ends(name, ".md", ".rst", ".adoc", ".txt")
        || holds(lower, "/docs/", "/doc/", "/readme", "/license")) {
      return DOCS;
    }
    return name.startsWith(".")
            || ends(name, ".ini", ".toml", ".yaml", ".yml", ".cfg", ".conf", ".properties")
        ? CONFIG
        : CODE;
  }

  private static boolean ends(String name, String... endings) {
    return Arrays.stream(endings).anyMatch(name::endsWith);
  }

  private static boolean holds(String path, String... parts) {
    return Arrays.stream(parts).anyMatch(path::contains);
  }
}
