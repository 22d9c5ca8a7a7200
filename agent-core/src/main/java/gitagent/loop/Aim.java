package gitagent.loop;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Result;
import gitagent.contract.Risk;
import gitagent.tools.raw.ReadRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a call set out to do, in the same terms for a typed tool and for {@code run_git}.
 *
 * @param action such as "merge" or "branch delete"; empty if the call was too broken to tell
 * @param targets the branches, commits and paths that it named
 */
record Aim(String action, List<String> targets, boolean changes) {
  private static final String RUN_GIT = "run_git";

  /** The arguments of typed tools that say what is acted on, as opposed to how. */
  private static final List<String> TARGETS =
      List.of(
          "name", "target", "onto", "ref", "hash", "path", "paths", "remote", "branch", "tag",
          "stash");

  /** The git commands that do a typed tool's job. */
  private static final Map<String, List<String>> TWINS =
      Map.ofEntries(
          Map.entry("stage_files", List.of("add")),
          Map.entry("unstage_files", List.of("restore", "reset")),
          Map.entry("discard_changes", List.of("restore", "checkout")),
          Map.entry("clean_untracked", List.of("clean")),
          Map.entry("create_branch", List.of("branch", "switch", "checkout")),
          Map.entry("switch_branch", List.of("switch", "checkout")),
          Map.entry("delete_branch", List.of("branch delete")),
          Map.entry("commit_changes", List.of("commit")),
          Map.entry("amend_commit", List.of("commit amend")),
          Map.entry("stash_push", List.of("stash", "stash push", "stash save")),
          Map.entry("stash_pop", List.of("stash pop", "stash apply")),
          Map.entry("stash_drop", List.of("stash drop")),
          Map.entry("merge_branch", List.of("merge")),
          Map.entry("rebase_branch", List.of("rebase")),
          Map.entry("rollback_to_commit", List.of("reset")),
          Map.entry("force_reset", List.of("reset")),
          Map.entry("revert_commit", List.of("revert")),
          Map.entry("cherry_pick", List.of("cherry-pick")),
          Map.entry("create_tag", List.of("tag")));

  private static final Set<String> WITH_VERB =
      Set.of("stash", "remote", "worktree", "submodule", "notes", "bisect", "reflog");

  /** Subcommands that list when they are given no name, or one of {@link #LISTING}. */
  private static final Set<String> LISTS = Set.of("branch", "tag", "remote", "reflog", "config");

  private static final String LISTING =
      "-l|--list|--(no-)?(contains|merged).*|--points-at.*|--get.*|get|list|show|get-url";

  static Aim of(Result result) {
    if (!result.tool().equals(RUN_GIT)) {
      List<String> targets =
          TARGETS.stream().flatMap(name -> strings(result.args().path(name))).toList();
      return new Aim(result.tool(), targets, result.risk() != Risk.READ);
    }
    List<String> argv =
        strings(result.args().path("args"))
            .dropWhile(Set.of("git", "--no-pager")::contains)
            .toList();
    if (argv.size() == 1) {
      // A model may send the whole command as one word, and then correct itself.
      argv = Stream.of(argv.get(0).split("\\s+", -1)).dropWhile("git"::equals).toList();
    }
    return argv.isEmpty() || argv.get(0).startsWith("-")
        ? new Aim("", List.of(), true)
        : ofGit(argv.get(0), argv.subList(1, argv.size()), result);
  }

  private static Aim ofGit(String subcommand, List<String> rest, Result result) {
    List<String> targets = new ArrayList<>();
    String action = subcommand;
    for (int i = 0; i < rest.size(); i++) {
      String word = rest.get(i);
      if (word.matches("--(abort|quit|continue|skip)")) {
        return new Aim(
            word.matches("--(abort|quit)") ? "abort_operation" : "continue_operation",
            List.of(),
            true);
      } else if (word.matches("-[dD]|--delete|--amend")) {
        action = subcommand + (word.equals("--amend") ? " amend" : " delete");
      } else if (word.matches("-[a-z]?m|--message") && !subcommand.equals("branch")) {
        i++;
      } else if (i == 0 && WITH_VERB.contains(subcommand) && !word.startsWith("-")) {
        action = subcommand + " " + word;
      } else if (!word.startsWith("-")) {
        targets.add(word);
      }
    }
    // A call that failed before it was planned carries run_git's usual risk, which says nothing.
    boolean reads =
        ReadRules.includes(action)
            || subcommand.equals("ls-remote")
            || (LISTS.contains(subcommand)
                && ((action.equals(subcommand) && targets.isEmpty())
                    || rest.stream().anyMatch(word -> word.matches(LISTING))));
    return new Aim(action, targets, result.risk() != Risk.READ && !reads);
  }

  private static Stream<String> strings(JsonNode node) {
    return node.isArray()
        ? node.valueStream().map(JsonNode::asText)
        : node.isTextual() ? Stream.of(node.asText()) : Stream.empty();
  }

  /**
   * Whether a call that succeeded did what this one failed to do.
   *
   * @param misnamed whether this one may have failed for a wrong name, so that a like one will do
   */
  boolean isMetBy(Aim later, boolean misnamed) {
    if (action.isEmpty()) {
      return !later.action.contains("_") || later.changes;
    }
    boolean same = action.equals(later.action);
    // A typed tool that finds nothing left to do ends as a read, but git's listing is no change.
    boolean done =
        same
            ? later.changes || !LISTS.contains(action)
            : (later.changes && isTwin(later.action)) || (misnamed && isSlip(action, later.action));
    return done
        && (covers(targets, later.targets, misnamed) || covers(later.targets, targets, misnamed));
  }

  /** Whether a call that succeeded carried this one through after it had stopped at conflicts. */
  boolean isFinishedBy(Aim later) {
    if (later.action.equals("continue_operation")) {
      // Conflicts also refuse a new stash, which nothing makes afterwards.
      return !action.matches("stash([_ ](push|save))?");
    }
    // A commit concludes a merge, but in the middle of a rebase it finishes nothing.
    return action.matches("merge(_branch)?") && later.action.matches("commit(_changes)?");
  }

  private boolean isTwin(String other) {
    return TWINS.getOrDefault(action, List.of()).contains(other)
        || TWINS.getOrDefault(other, List.of()).contains(action)
        || Stream.of("switch_branch", "stash_push", "stash_pop")
            .anyMatch(
                tool -> TWINS.getOrDefault(tool, List.of()).containsAll(List.of(action, other)));
  }

  private static boolean covers(List<String> all, List<String> some, boolean roughly) {
    return some.stream()
        .allMatch(
            one -> all.contains(one) || (roughly && all.stream().anyMatch(it -> alike(it, one))));
  }

  /** Such as "mian" and "main", "login" and "feature/login", or "fix" and "fix-2". */
  private static boolean alike(String first, String second) {
    String a = first.toLowerCase(Locale.ROOT).replace("master", "main");
    String b = second.toLowerCase(Locale.ROOT).replace("master", "main");
    return Math.min(a.length(), b.length()) >= 3
        && (a.contains(b) || b.contains(a) || isSlip(a, b));
  }

  /** Whether one letter was added, dropped or changed, or two were swapped. */
  private static boolean isSlip(String a, String b) {
    int at = Arrays.mismatch(a.toCharArray(), b.toCharArray());
    if (at < 0 || at == Math.min(a.length(), b.length())) {
      return Math.abs(a.length() - b.length()) <= 1;
    }
    String x = a.substring(at + 1);
    String y = b.substring(at + 1);
    return x.equals(y)
        || x.equals(b.substring(at))
        || y.equals(a.substring(at))
        || (x.indexOf(b.charAt(at)) == 0 && y.equals(a.charAt(at) + x.substring(1)));
  }
}
