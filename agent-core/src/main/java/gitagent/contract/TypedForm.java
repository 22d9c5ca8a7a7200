package gitagent.contract;

import gitagent.text.ShellWord;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A command as a person would type it. Ours spell out every default, so that no setting can change
 * what was shown, and all that would bury the few words that matter.
 */
public final class TypedForm {
  private static final Pattern PLUMBING =
      Pattern.compile(
          "(?s)git (update-index|update-ref|read-tree|checkout-index|commit-tree|fast-import|stash store)\\b.*");

  /** Options that only restate git's default, or shape the output that we read. */
  private static final Pattern NOISE =
      Pattern.compile(
          "-q|--quiet|--porcelain|--commit|--ff|--overlay|--no-(edit|autostash|autosquash|squash|update-refs"
              + "|rebase-merges|fork-point|rerere-autoupdate|reference|prune|follow-tags|recurse-submodules)"
              + "|--(cleanup=(whitespace|verbatim|strip)|recurse-submodules=check|file=-|pathspec-file-nul)");

  private static final Pattern FULL_HASH =
      Pattern.compile("(?<![\\w/.-])(\\p{XDigit}{7})(\\p{XDigit}{57}|\\p{XDigit}{33})(?![\\w/-])");

  private TypedForm() {}

  public static List<String> withoutPlumbing(List<String> commands) {
    return commands.stream()
        .filter(command -> !PLUMBING.matcher(command).matches())
        .map(TypedForm::of)
        .toList();
  }

  /** Shortens a command in the form of {@link GitCommand#display}. Texts and paths stay whole. */
  public static String of(String command) {
    if (!command.startsWith("git ")) {
      return command;
    }
    List<String> words = ShellWord.split(command).stream().map(ShellWord::typed).toList();
    int first = 1;
    while (first + 2 < words.size() && words.get(first).equals("-c")) {
      first += 2;
    }
    String subcommand = words.get(first);
    int paths = words.contains("--") ? words.indexOf("--") : words.size();
    List<String> kept = new ArrayList<>(List.of("git", subcommand));
    for (int at = first + 1; at < paths; at++) {
      String word = words.get(at);
      if (words.get(at - 1).matches("-m|--message")) {
        kept.add(word);
      } else if (!NOISE.matcher(word).matches() && !isImplied(word, subcommand, words)) {
        kept.add(shortened(word, subcommand));
      }
    }
    List<String> rest = words.subList(Math.min(paths + 1, words.size()), words.size());
    // Only where a revision could stand too does git need to be told that paths follow.
    if (!rest.isEmpty()
        && (subcommand.matches("checkout|reset|bisect|stash|log|diff|show")
            || rest.stream().anyMatch(path -> path.matches("(?s)'?-.*")))) {
      kept.add("--");
    }
    kept.addAll(rest);
    return String.join(" ", kept);
  }

  private static boolean isImplied(String option, String subcommand, List<String> words) {
    return switch (option) {
      case "--allow-empty" -> words.contains("--amend");
      case "--merge" -> subcommand.equals("rebase");
      case "--no-commit" -> words.contains("--squash");
      case "--only" -> words.contains("--") || !words.contains("--amend");
      default -> false;
    };
  }

  private static String shortened(String word, String subcommand) {
    if (subcommand.equals("push")) {
      return word.replaceFirst("^--force-with-lease=.*", "--force-with-lease")
          .replaceFirst("^refs/(?:heads|tags)/(.+):refs/(?:heads|tags)/\\1$", "$1")
          .replaceAll("(^|:)refs/heads/", "$1");
    }
    return FULL_HASH.matcher(word).replaceAll("$1");
  }
}
