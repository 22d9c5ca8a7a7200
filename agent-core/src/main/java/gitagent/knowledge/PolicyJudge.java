package gitagent.knowledge;

import gitagent.contract.Effect;
import gitagent.contract.RemoteUpdate;
import gitagent.contract.Risk;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Head;
import gitagent.git.ObjectId;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.StoppedRebase;
import gitagent.git.Transition;
import gitagent.knowledge.item.Policy;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Refuses what the rules on messages and branches forbid, by the commits and ref moves that a
 * rehearsal showed.
 *
 * @param refs the refs before the call
 * @param concluding the branch on which a merge, rebase or the like was under way before it; empty
 *     if none was
 * @param rebasing whether that was a rebase
 */
record PolicyJudge(Rules rules, Set<String> refs, Optional<String> concluding, boolean rebasing) {
  private static final String HEADS = "refs/heads/";
  private static final Pattern CONVENTIONAL = Pattern.compile("[a-z]+(\\([^()]+\\))?!?: \\S.*");
  private static final Pattern TYPED =
      Pattern.compile(
          "(?i)(feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert)(\\([^()]*\\))?!?: .*");
  private static final Pattern BY_GIT = Pattern.compile("(fixup|squash|amend)! .+|Revert \".+\"");

  static PolicyJudge of(Rules rules, Repo before) {
    return new PolicyJudge(
        rules,
        before.refs().keySet(),
        stoppedOn(before, before.head()),
        StoppedRebase.of(before).isPresent());
  }

  private static Optional<String> stoppedOn(Repo repo, Head head) {
    return repo.operation()
        .filter(operation -> operation != Operation.BISECT && operation != Operation.STASH_POP)
        .map(
            operation ->
                StoppedRebase.of(repo)
                    .map(StoppedRebase::branch)
                    .orElse(Objects.requireNonNullElse(head.ref(), "")));
  }

  void judge(Step step, Repo result) {
    Effect effect = step.effect();
    if (rules.fault() != null
        && (!step.pushes().isEmpty()
            || !step.messages().isEmpty()
            || (effect != null && !onlyAdvances(effect)))) {
      throw rules.fault();
    }
    for (RemoteUpdate push : step.pushes()) {
      protect(push.ref(), push.commit() == null ? "delete" : "push to");
      name(push.ref());
    }
    if (effect != null) {
      Optional.ofNullable(effect.head().to().ref())
          .filter(ref -> !ref.equals(effect.head().from().ref()))
          .ifPresent(this::name);
      effect.refs().forEach((ref, move) -> judge(ref, move, step, effect, result));
      if (concluding.isEmpty()) {
        stoppedOn(result, effect.head().to())
            .filter(ref -> isProtected(ref) && !stopsOnUpstream(ref, result))
            .ifPresent(ref -> protect(ref, "add commits to"));
      }
    }
    boolean merges =
        concluding.isPresent()
            || (effect != null
                && effect.made().stream().anyMatch(commit -> commit.parents().size() > 1));
    step.messages()
        .forEach(
            message -> subject(message.strip().lines().findFirst().orElse("").strip(), merges));
    if (effect != null) {
      newMerges(effect).forEach(commit -> subject(commit.subject(), true));
    }
  }

  /** A merge can get its message in many ways. One that is only replayed keeps the one it had. */
  private Stream<Commit> newMerges(Effect effect) {
    List<String> kept = effect.left().stream().map(Commit::subject).toList();
    return effect.made().stream()
        .filter(commit -> !rebasing && commit.parents().size() > 1)
        .filter(commit -> !kept.contains(commit.subject()));
  }

  /**
   * A pull may be what mends the policy's file, so that is let through while the file cannot be
   * read.
   */
  private static boolean onlyAdvances(Effect effect) {
    return !effect.commitsWork()
        && effect.left().isEmpty()
        && effect.refs().entrySet().stream()
            .allMatch(
                ref ->
                    !ref.getKey().startsWith(HEADS)
                        || (ref.getValue().from().isPresent() && ref.getValue().to().isPresent()));
  }

  private void judge(
      String ref, Transition<Optional<ObjectId>> move, Step step, Effect effect, Repo result) {
    if (move.to().isEmpty()) {
      protect(ref, "delete");
    } else if (move.from().isEmpty() && !ref.equals(effect.head().from().ref())) {
      name(ref);
    } else if (isProtected(ref)) {
      // A pull that stopped at conflicts has to end somehow.
      boolean concludes = concluding.equals(Optional.of(ref)) && step.messages().isEmpty();
      String to = move.to().get().hex();
      List<String> from = move.from().stream().map(ObjectId::hex).toList();
      boolean forward = from.stream().allMatch(old -> result.isAncestor(old, to));
      // In a fork the main branch tracks the fork, and follows the remote called upstream.
      boolean followsFork =
          forward && to.equals(result.refs().get(ref.replace(HEADS, "refs/remotes/upstream/")));
      if (!concludes
          && !followsFork
          && !followsUpstream(ref, from, to, forward, step, effect, result)) {
        protect(ref, !forward ? "rewrite" : effect.commitsWork() ? "commit on" : "add commits to");
      }
    }
  }

  private void subject(String subject, boolean merges) {
    if (BY_GIT.matcher(subject).matches() || (merges && subject.startsWith("Merge "))) {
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

  /**
   * Taking in its upstream, by a fast-forward, a merge or a rebase, is how a protected branch is
   * meant to move.
   */
  private static boolean followsUpstream(
      String ref,
      List<String> from,
      String to,
      boolean forward,
      Step step,
      Effect effect,
      Repo result) {
    String upstream = upstream(ref, result).orElse(null);
    if (upstream == null
        || effect.commitsWork()
        || !effect
            .made()
            .containsAll(
                result.log(
                    List.of(to), Stream.concat(from.stream(), Stream.of(upstream)).toList()))) {
      return false;
    }
    boolean takesItIn =
        result.isAncestor(upstream, to)
            && from.stream().noneMatch(old -> result.isAncestor(upstream, old));
    return effect.made().isEmpty()
        ? forward || (takesItIn && step.risk() != Risk.DESTRUCTIVE)
        : takesItIn;
  }

  /** The same for a merge or rebase that stops at conflicts, and so has moved nothing yet. */
  private static boolean stopsOnUpstream(String ref, Repo result) {
    Optional<String> upstream = upstream(ref, result);
    return upstream.isPresent()
        && (result.gitFile("rebase-merge/onto").equals(upstream)
            || result
                .gitFile("MERGE_HEAD")
                .filter(
                    heads ->
                        heads.lines().allMatch(head -> result.isAncestor(head, upstream.get())))
                .isPresent());
  }

  /** A local branch does not count, or tracking one would be a way round the protection. */
  private static Optional<String> upstream(String ref, Repo repo) {
    String name = repo.text(GitCommand.of("for-each-ref", "--format=%(upstream)", ref)).strip();
    return name.startsWith("refs/remotes/") ? repo.resolve(name) : Optional.empty();
  }

  private boolean isProtected(String ref) {
    return ref.startsWith(HEADS) && rules.policy().protects(ref.substring(HEADS.length()));
  }

  private void protect(String ref, String doing) {
    if (isProtected(ref)) {
      throw violation(
          "The policy protects "
              + ref.substring(HEADS.length())
              + ", so git-agent does not "
              + doing
              + " it.",
          "Work on another branch, and open a pull request from there.");
    }
  }

  /** The rule is for new names, not for a branch that is here or on a remote already. */
  private void name(String ref) {
    String branch = ref.replaceFirst("^" + HEADS, "");
    String broken = rules.policy().brokenPattern(branch).orElse(null);
    if (broken != null
        && ref.startsWith(HEADS)
        && !refs.contains(ref)
        && refs.stream()
            .noneMatch(known -> known.replaceFirst("^refs/remotes/[^/]+/", HEADS).equals(ref))) {
      throw violation(
          "The branch name " + branch + " does not match the policy's pattern " + broken,
          "Choose a name that does.");
    }
  }

  private static Failure violation(String cause, String next) {
    return new Failure(ErrorCode.POLICY_VIOLATION, cause, next);
  }
}
