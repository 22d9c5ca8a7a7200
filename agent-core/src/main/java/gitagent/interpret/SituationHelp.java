package gitagent.interpret;

import gitagent.contract.Context;
import gitagent.git.Operation;
import gitagent.git.Reflog;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.host.FileNames;
import gitagent.text.Prompts;
import gitagent.text.wording.Language;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A few things that the person can type now, in words that are read exactly. */
public final class SituationHelp implements Interpreter {
  private static final int MOST = 6;
  private static final int COLUMN = 36;
  private static final Pattern SLOT = Pattern.compile("\\{(\\w+)}");

  /** Any other name might need quotes, or be taken for the end of a clause. */
  private static final Pattern PLAIN_NAME = Pattern.compile("\\w[\\w./-]*");

  /** The heading's key, and then the keys of the suggestions, the most useful first. */
  private record Situation(String heading, List<String> suggestions) {}

  @Override
  public Interpretation interpret(String request, Context context) {
    return request.strip().matches("(?i)help|帮助")
        ? new Interpretation.Remark(
            of(context.repo(), context.request().language() == Language.CHINESE))
        : new Interpretation.Unclear("That does not ask for help.");
  }

  /**
   * One thing to ask for.
   *
   * @param key its name in {@code help.properties}
   */
  public record Suggestion(String key, String request, String does) {}

  /** A heading, then one indented line for each suggestion: its words, and what they do. */
  public static String of(Repo repo, boolean chinese) {
    Function<String, Optional<String>> sentence = sentences(repo, chinese);
    Situation situation = situation(repo);
    List<String> lines = new ArrayList<>(List.of(sentence.apply(situation.heading).orElseThrow()));
    suggestions(situation, sentence).forEach(suggestion -> lines.add(inColumns(suggestion)));
    lines.add(sentence.apply("more").orElseThrow());
    return String.join("\n", lines);
  }

  /** The most useful first. */
  public static List<Suggestion> suggestions(Repo repo, boolean chinese) {
    return suggestions(situation(repo), sentences(repo, chinese));
  }

  private static List<Suggestion> suggestions(
      Situation situation, Function<String, Optional<String>> sentence) {
    return situation.suggestions.stream()
        .flatMap(
            key ->
                sentence
                    .apply(key)
                    .map(text -> text.split(" \\| ", 2))
                    .map(parts -> new Suggestion(key, parts[0], parts[1]))
                    .stream())
        .limit(MOST)
        .toList();
  }

  private static Function<String, Optional<String>> sentences(Repo repo, boolean chinese) {
    Properties sentences = Prompts.properties("help.properties");
    Map<String, String> names = names(repo);
    return key -> filled(sentences.getProperty((chinese ? "zh." : "en.") + key), names);
  }

  private static Situation situation(Repo repo) {
    Status status = repo.shownStatus();
    Operation operation = repo.operation().orElse(null);
    if (!status.conflicts().isEmpty()) {
      return new Situation(
          "conflicts",
          List.of(
              "show_conflicts",
              "mine",
              "theirs",
              "walk",
              operation == null || operation == Operation.BISECT ? "status" : "abort"));
    } else if (operation == Operation.BISECT) {
      return new Situation("bisecting", List.of("good", "bad", "untestable", "end_bisect"));
    } else if (operation != null) {
      return new Situation(
          "stopped",
          List.of("continue", operation == Operation.REBASE ? "skip" : "status", "abort"));
    } else if (status.head() == null) {
      return new Situation(
          "unborn", status.isClean() ? List.of("status") : List.of("status", "stage", "commit"));
    } else if (status.branch() == null) {
      return new Situation(
          "detached", List.of("create", status.isClean() ? "switch" : "stash", "status", "log"));
    }
    return new Situation("branch", onBranch(repo));
  }

  private static List<String> onBranch(Repo repo) {
    Status status = repo.shownStatus();
    List<String> keys = new ArrayList<>();
    if (!status.isClean()) {
      keys.addAll(
          List.of(
              "diff", "stage", status.staged().isEmpty() ? "commit" : "commit_staged", "stash"));
    } else if (status.stashCount() > 0) {
      keys.add("pop");
    }
    if (status.behind() > 0 && status.ahead() > 0 && isRewritten(repo)) {
      // A pull would bring the old commits back, and a rebase would then drop their new versions.
      keys.addAll(List.of("force_push", "unpushed"));
    } else if (status.behind() > 0) {
      keys.add(status.ahead() > 0 ? "pull_rebase" : "pull");
    } else if (status.ahead() > 0
        || (status.upstream() == null && repo.config("remote.origin.url").isPresent())) {
      keys.addAll(List.of("push", "unpushed"));
    }
    keys.addAll(status.isClean() ? List.of("log", "create", "switch", "branches") : List.of("log"));
    return keys;
  }

  private static boolean isRewritten(Repo repo) {
    return repo.resolve("@{upstream}")
        .filter(tip -> Reflog.onceHeld(repo, repo.branch().orElseThrow(), List.of(tip)))
        .isPresent();
  }

  private static Map<String, String> names(Repo repo) {
    Status status = repo.shownStatus();
    List<String> branches = repo.names("refs/heads/");
    Map<String, String> names = new HashMap<>();
    repo.branch().ifPresent(branch -> names.put("branch", branch));
    Optional.ofNullable(status.upstream()).ifPresent(upstream -> names.put("upstream", upstream));
    repo.operation().ifPresent(operation -> names.put("operation", operation.id()));
    Stream<RepoPath> paths =
        status.conflicts().isEmpty()
            ? Stream.concat(status.unstaged().stream(), status.untracked().stream())
            : status.conflicts().stream();
    // From a subdirectory, a path from the root could also name another file.
    Path here = repo.environment().directory();
    paths
        .map(RepoPath::toString)
        .filter(PLAIN_NAME.asMatchPredicate())
        .filter(
            path -> repo.layout().prefix().isEmpty() || !Files.exists(FileNames.typed(here, path)))
        .findFirst()
        .ifPresent(path -> names.put("path", path));
    branches.stream()
        .filter(PLAIN_NAME.asMatchPredicate())
        .filter(branch -> !branch.equals(status.branch()))
        .min(Comparator.comparing(branch -> !branch.matches("main|master")))
        .ifPresent(branch -> names.put("other", branch));
    Stream.iterate(1, number -> number + 1)
        .map(number -> number == 1 ? "my-work" : "my-work-" + number)
        .filter(name -> !branches.contains(name))
        .findFirst()
        .ifPresent(name -> names.put("new", name));
    return names;
  }

  /** Empty if the sentence needs a name that this repository does not have. */
  private static Optional<String> filled(String sentence, Map<String, String> names) {
    return SLOT.matcher(sentence).results().allMatch(slot -> names.containsKey(slot.group(1)))
        ? Optional.of(
            SLOT.matcher(sentence)
                .replaceAll(slot -> Matcher.quoteReplacement(names.get(slot.group(1)))))
        : Optional.empty();
  }

  /** A Chinese character is two columns wide. */
  private static String inColumns(Suggestion suggestion) {
    int width =
        suggestion.request().codePoints().map(c -> Character.isIdeographic(c) ? 2 : 1).sum();
    return "  "
        + suggestion.request()
        + " ".repeat(Math.max(2, COLUMN - width))
        + suggestion.does();
  }
}
