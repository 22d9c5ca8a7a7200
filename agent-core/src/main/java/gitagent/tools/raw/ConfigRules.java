package gitagent.tools.raw;

import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.secret.Redactor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** git config. Many keys name a program, so only listed ones can be set. */
final class ConfigRules {
  /** Not agent.*, with which a model could approve itself or choose where keys go. */
  private static final Pattern SETTABLE =
      Pattern.compile(
          """
          user\\.(name|email) | pull\\.(rebase|ff) | push\\.(default|autosetupremote)
          | fetch\\.prune | merge\\.(ff|conflictstyle) | rebase\\.(autosquash|autostash)
          | core\\.(autocrlf|eol|safecrlf|filemode|ignorecase|quotepath|whitespace|longpaths)
          | diff\\.(algorithm|renames|colormoved) | color\\.\\w+ | init\\.defaultbranch
          | rerere\\.enabled | (branch|tag)\\.sort | log\\.(date|decorate) | commit\\.verbose
          | branch\\..+\\.(description|rebase)
          """,
          Pattern.COMMENTS | Pattern.CASE_INSENSITIVE);

  private static final Pattern SECRET =
      Pattern.compile(
          "header|passw|smtppass|token|secret|apikey|cookie|credential|auth\\b",
          Pattern.CASE_INSENSITIVE);

  private ConfigRules() {}

  /** Turns the verbs of git 2.46, such as {@code config get}, into options that every git knows. */
  static List<String> inOldWords(List<String> words) {
    String verb = words.isEmpty() ? "" : words.get(0);
    if (!verb.matches("get|list|set|unset")) {
      return words;
    }
    List<String> rest = new ArrayList<>(words.subList(1, words.size()));
    if (verb.equals("set")) {
      if (rest.stream().filter(word -> !word.startsWith("--")).count() != 2) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "git config set needs a key and a value.",
            "Correct args.");
      }
      return rest;
    }
    String reach = rest.remove("--all") ? "-all" : "";
    if (verb.equals("get") && rest.remove("--regexp")) {
      rest.remove("--show-names");
      reach = "-regexp";
    }
    rest.add(0, "--" + verb + reach);
    return rest;
  }

  static @Nullable Rule rule(String name) {
    String options =
        "--local --get --get-all --get-regexp -l|--list --show-origin --show-scope --bool --unset"
            + " --unset-all";
    return name.equals("config")
        ? new Rule(options, "--global --system --blob -f -e --edit", false, ConfigRules::plan)
        : null;
  }

  private static Plan plan(RawCall run) {
    GitLine line = run.line();
    line.atMostOneOf("--get", "--get-all", "--get-regexp", "--list", "--unset", "--unset-all");
    List<String> words = line.all();
    boolean unsets = line.has("--unset", "--unset-all");
    if (line.has("--list", "--get-regexp")) {
      return run.read(line.start("-z").with("--").with(words), text -> masked(text, line));
    } else if (words.isEmpty() || words.size() > 2 || !words.get(0).contains(".")) {
      throw line.usage("a key such as user.email, and perhaps a value");
    }
    String key = words.get(0);
    if (!unsets && (words.size() == 1 || line.has("--get", "--get-all"))) {
      if (SECRET.matcher(key).find()) {
        throw GitLine.refusal(key + " may hold a credential.", "Read it yourself with git config.");
      }
      return run.read(line.start().with("--").with(words), Redactor::redact);
    }
    if (!SETTABLE.matcher(key).matches()) {
      throw GitLine.refusal(
          key
              + " is not on the list of keys that run_git sets: others can run a program, reach"
              + " outside the repository or weaken a check.",
          "Set it yourself with git config.");
    }
    Step step =
        Step.git(
                (unsets ? "Unset " : "Set ") + key + " for this repository",
                // GIT_CONFIG in the environment would otherwise choose the file.
                (line.has("--local") ? line.start() : line.start("--local")).with("--").with(words))
            .explained(
                run.repo()
                    .config(key.toLowerCase(Locale.ROOT))
                    .map(old -> "It is " + old + " now.")
                    .orElse(""));
    return run.changeRefs(step);
  }

  /** Each record is a key, a line break and its value; a scope or origin is a record before it. */
  private static String masked(String records, GitLine line) {
    int labels = (line.has("--show-origin") ? 1 : 0) + (line.has("--show-scope") ? 1 : 0);
    StringBuilder text = new StringBuilder();
    List<String> all = Pattern.compile("\0").splitAsStream(records).toList();
    for (int i = 0; i < all.size(); i++) {
      String[] pair = all.get(i).split("\n", 2);
      text.append(pair[0]);
      if (pair.length == 2) {
        text.append('=').append(SECRET.matcher(pair[0]).find() ? "[redacted]" : pair[1]);
      }
      text.append(i % (labels + 1) == labels ? '\n' : '\t');
    }
    return Redactor.redact(text.toString());
  }
}
