package gitagent.state;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.state.item.Policy;
import gitagent.tool.Intent;
import gitagent.tool.Plan;
import gitagent.tool.Risk;
import gitagent.tool.Step;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses what the rules on messages and branches forbid, by what each step means. */
record Judge(Rules rules, Repo repo) {
  private static final String HEADS = "refs/heads/";
  private static final Pattern CONVENTIONAL = Pattern.compile("[a-z]+(\\([^()]+\\))?!?: \\S.*");
  private static final Pattern TYPED =
      Pattern.compile(
          "(?i)(feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert)(\\([^()]*\\))?!?: .*");
  private static final Pattern BY_GIT = Pattern.compile("(fixup|squash|amend)! .+|Revert \".+\"");

  void judge(Plan plan) {
    for (Intent intent : plan.intents()) {
      // A pull may be what mends the policy's file.
      if (rules.fault() != null && !(intent instanceof Intent.Advances)) {
        throw rules.fault();
      }
      if (intent instanceof Intent.Commits commit) {
        commit(commit.message());
      } else if (intent instanceof Intent.Advances advance) {
        move(advance.branch(), plan, "add commits to");
      } else if (intent instanceof Intent.Rewrites rewrite) {
        move(rewrite.branch(), plan, "rewrite");
      } else if (intent instanceof Intent.DeletesBranch deletion) {
        protect(deletion.name(), "delete");
      } else if (intent instanceof Intent.CreatesBranch creation) {
        name(creation.name());
      } else if (intent instanceof Intent.Pushes push && push.ref().startsWith(HEADS)) {
        String branch = push.ref().substring(HEADS.length());
        protect(branch, push.commit() == null ? "delete" : "push to");
        name(branch);
      }
    }
  }

  private void commit(@Nullable String message) {
    boolean concludes = repo.operation().isPresent();
    // A pull that stopped at conflicts has to end somehow.
    if (!rules.policy().protectedBranches().isEmpty() && !(concludes && message == null)) {
      repo.branch().ifPresent(branch -> protect(branch, "commit on"));
    }
    String subject =
        message == null ? null : message.strip().lines().findFirst().orElse("").strip();
    if (subject == null
        || BY_GIT.matcher(subject).matches()
        || (concludes && subject.startsWith("Merge "))) {
      return;
    }
    String convention = rules.policy().convention();
    if (Policy.CONVENTIONAL.equals(convention) && !CONVENTIONAL.matcher(subject).matches()) {
      throw violation(
          "The policy asks for Conventional Commits, and \"" + subject + "\" is not one.",
          "Start the message with a type, as in \"fix(parser): handle empty input\".");
    }
    if (Policy.PLAIN.equals(convention) && TYPED.matcher(subject).matches()) {
      throw violation(
          "The policy asks for plain subjects, and \"" + subject + "\" has a type prefix.",
          "Leave it out, as in \"Handle empty input\".");
    }
    Integer most = rules.policy().maxSubject();
    int length = subject.codePointCount(0, subject.length());
    if (most != null && length > most) {
      throw violation(
          "The subject has "
              + length
              + " characters, and the policy's max_subject is "
              + most
              + ".",
          "Shorten the first line, and put the rest in the body.");
    }
  }

  private void move(String branch, Plan plan, String doing) {
    if (rules.policy().protects(branch) && !followsUpstream(branch, plan)) {
      protect(branch, doing);
    }
  }

  /** A pull, or a merge of the upstream, is how a protected branch is meant to move. */
  private boolean followsUpstream(String branch, Plan plan) {
    String tip = repo.resolve(branch + "@{upstream}").orElse(null);
    for (Step step : plan.steps()) {
      for (String command : step.action().commands()) {
        if ((step.risk() == Risk.READ && command.startsWith("git fetch "))
            || (tip != null
                && command.startsWith("git merge ")
                && merged(command).equals(Set.of(tip)))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Every commit that a merge names, since it can take several at once. */
  private Set<String> merged(String command) {
    return Stream.of(
            command
                .replaceFirst(" -m ('[^']*'(\\\\''[^']*')*|\\S+)", "")
                .replace("'", "")
                .split(" ", -1))
        .skip(2)
        .filter(word -> word.equals("-") || !(word.isEmpty() || word.startsWith("-")))
        .flatMap(word -> repo.resolve(word.equals("-") ? "@{-1}" : word).stream())
        .collect(Collectors.toSet());
  }

  private void protect(String branch, String doing) {
    if (rules.policy().protects(branch)) {
      throw violation(
          "The policy protects " + branch + ", so git-agent does not " + doing + " it.",
          "Work on another branch, and open a pull request from there.");
    }
  }

  /** The rule is for new names, not for a branch that is here or on a remote already. */
  private void name(String branch) {
    String broken = rules.policy().brokenPattern(branch).orElse(null);
    if (broken != null
        && !repo.refs().containsKey(HEADS + branch)
        && repo.names("refs/remotes/").stream()
            .noneMatch(name -> name.substring(name.indexOf('/') + 1).equals(branch))) {
      throw violation(
          "The branch name " + branch + " does not match the policy's pattern " + broken,
          "Choose a name that does.");
    }
  }

  private static Failure violation(String cause, String next) {
    return new Failure(ErrorCode.POLICY_VIOLATION, cause, next);
  }
}
