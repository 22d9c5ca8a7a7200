package gitagent.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.text.Words;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The repository's template for pull requests, from where GitHub and GitLab look for one.
 *
 * @param path null if there is none, and the text is then empty
 */
public record PullRequestTemplate(@Nullable String path, String text, List<String> warnings) {
  private static final int LARGEST = 20_000;
  private static final String ENDING = "(\\.(md|markdown|txt))?";
  private static final String FOLDER =
      "((\\.github/|docs/)?pull_request_template|\\.gitlab/merge_request_templates)/";

  /** In the order of preference. The last is any of several, among which a person chooses. */
  private static final List<Pattern> PLACES =
      Stream.of(
              "\\.github/pull_request_template" + ENDING,
              "pull_request_template" + ENDING,
              "docs/pull_request_template" + ENDING,
              FOLDER + "(default|pull_request_template)" + ENDING,
              FOLDER + "[^/]+\\.(md|markdown|txt)")
          .map(place -> Pattern.compile(place, Pattern.CASE_INSENSITIVE))
          .toList();

  /** The one in the work tree, or else the base's, which a branch that is older than it lacks. */
  public static PullRequestTemplate find(Repo repo, String base) {
    WorkTree workTree = new WorkTree(repo.root());
    List<String> present = new ArrayList<>();
    GitCommand files =
        GitCommand.of(
            "ls-files",
            "-z",
            "--cached",
            "--others",
            "--exclude-standard",
            "--",
            ":(icase)*request_template*");
    try {
      for (String path : choose(repo.records(files))) {
        // A link could lead to any file of the machine, and the text may go to a model.
        BasicFileAttributes stat = workTree.stat(RepoPath.of(path));
        if (stat != null && stat.isRegularFile()) {
          present.add(path);
        }
      }
      if (!present.isEmpty()) {
        try (InputStream in = Files.newInputStream(repo.root().resolve(present.get(0)))) {
          return of(present, in.readNBytes(LARGEST + 1));
        }
      }
    } catch (IOException e) {
      throw Failure.io("read the template for pull requests", e);
    }
    List<String> committed = new ArrayList<>();
    repo.each(
        GitCommand.of("ls-tree", "-r", "-z", base),
        record -> {
          if (record.startsWith("100")
              && record.toLowerCase(Locale.ROOT).contains("request_template")) {
            committed.add(record.split("\t", 2)[1]);
          }
        });
    List<String> chosen = choose(committed);
    return chosen.isEmpty()
        ? new PullRequestTemplate(null, "", List.of())
        : of(
            chosen,
            repo.stream(
                    GitCommand.of("cat-file", "blob", base + ":" + chosen.get(0)),
                    out -> out.readNBytes(LARGEST + 1))
                .out());
  }

  /** The paths in the best place that has any. */
  private static List<String> choose(List<String> paths) {
    return PLACES.stream()
        .map(place -> paths.stream().filter(place.asMatchPredicate()).distinct().sorted().toList())
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private static PullRequestTemplate of(List<String> paths, byte[] bytes) {
    String path = paths.get(0);
    if (bytes.length > LARGEST) {
      return new PullRequestTemplate(
          null,
          "",
          List.of(path + " is larger than " + LARGEST + " bytes, so it is not followed."));
    }
    String decoded = new String(bytes, UTF_8);
    // UTF-16 without a byte order mark is valid UTF-8, and only its NULs give it away.
    if (decoded.contains("\0") || !Arrays.equals(decoded.getBytes(UTF_8), bytes)) {
      return new PullRequestTemplate(
          null, "", List.of(path + " is not UTF-8 text, so it is not followed. Save it as UTF-8."));
    }
    String text =
        decoded
            .replaceFirst("^\uFEFF", "")
            .replaceAll("\r\n?", "\n")
            // Front matter is for the forge, and is no part of the text.
            .replaceFirst("(?s)\\A---\n\\w+:.*?\n---\n", "");
    return new PullRequestTemplate(
        path,
        text.strip(),
        paths.size() == 1
            ? List.of()
            : List.of(
                "This follows "
                    + path
                    + ". There is also "
                    + Words.list(paths.subList(1, paths.size()), 10)
                    + "."));
  }
}
