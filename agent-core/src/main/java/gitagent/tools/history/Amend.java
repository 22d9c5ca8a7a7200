package gitagent.tools.history;

import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Step;
import gitagent.diff.ChosenWork;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.ScratchObjects;
import gitagent.git.Status;
import gitagent.git.TreeListing;
import gitagent.text.Words;
import gitagent.tools.absorb.AmendOlder;
import gitagent.tools.absorb.WaitingWork;
import gitagent.tools.commit.CommitParts;
import gitagent.tools.commit.MakeCommit;
import gitagent.tools.part.ChosenParts;
import gitagent.tools.rewrite.Rewrite;
import gitagent.tools.rewrite.Signing;
import gitagent.worktree.IndexWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The plans of changing one commit. Git amends the last one itself; an older one takes a rewrite.
 */
record Amend(Context context, Commit target, @Nullable String message, @Nullable String author) {
  /** Stores the message as given, or keeps the old one. Git's clean-up would drop "#" lines. */
  GitCommand command(Signing signing) {
    GitCommand amend =
        GitCommand.of("commit", "--amend", "--allow-empty", "--cleanup=verbatim")
            .with(signing.options())
            .withIf(author != null, "--author=" + author);
    return message == null
        ? amend.with("--no-edit")
        : amend.with("--file=-").input(message.endsWith("\n") ? message : message + "\n");
  }

  Plan withIndex() {
    List<RepoPath> staged = context.repo().status().staged();
    if (staged.isEmpty()) {
      throw nothing(
          "Nothing is staged to fold into "
              + (isLast() ? "the last commit" : target.oneLine())
              + ".");
    }
    String words = words("the staged changes to " + Words.list(staged, 10));
    return isLast()
        ? ofLast(commit -> Step.of(words, new MakeCommit(null, commit)))
        : ofOlder(words, view -> WaitingWork.ofIndex(view, Set.copyOf(staged)));
  }

  /** With no paths, only the message or the author changes. */
  Plan withFiles(List<String> paths) {
    List<RepoPath> untracked = new ArrayList<>();
    Set<RepoPath> files = new TreeSet<>();
    if (!paths.isEmpty()) {
      ChosenWork chosen = ChosenWork.of(context.repo(), paths);
      untracked.addAll(chosen.untracked());
      files.addAll(untracked);
      files.addAll(chosen.changed(change -> true));
      if (files.isEmpty()) {
        throw nothing("There is no change to " + Words.list(paths, 5) + ".");
      }
    }
    String words = words(files.isEmpty() ? "" : "the changes to " + Words.list(files, 10));
    if (!isLast()) {
      return ofOlder(words, view -> WaitingWork.ofFiles(view, files));
    }
    GitCommand mention = mention(untracked);
    // The message has standard input, so a long list of files gives way to the paths as given.
    List<String> only = files.size() <= 100 ? RepoPath.names(files) : paths;
    return ofLast(
        commit ->
            Step.of(
                words,
                new MakeCommit(
                    mention,
                    only.isEmpty() ? commit.with("--only") : commit.with("--only").paths(only))));
  }

  /**
   * As {@code git commit --amend}: a new message does not keep the index out, and there need be no
   * change, since the person may go on to edit the message.
   *
   * @param take "staged"; "tracked" for every edit too; "all" for untracked files as well
   */
  Plan asGitWould(String take, boolean signoff) {
    Status status = context.repo().status();
    Set<RepoPath> files = new TreeSet<>(status.staged());
    files.addAll(take.equals("staged") ? List.of() : status.unstaged());
    List<RepoPath> untracked =
        take.equals("all") ? ChosenWork.of(context.repo(), null).untracked() : List.of();
    files.addAll(untracked);
    String words =
        files.isEmpty() && message == null && author == null
            ? "Amend " + target.oneLine() + ", with its files as they are"
            : words(files.isEmpty() ? "" : "the changes to " + Words.list(files, 10));
    GitCommand mention = mention(untracked);
    return ofLast(
        commit ->
            Step.of(
                words,
                new MakeCommit(
                    mention,
                    commit.withIf(!take.equals("staged"), "--all").withIf(signoff, "--signoff"))));
  }

  /**
   * Makes new files known to git, which commits no others. Only plumbing takes many in good time.
   */
  private static @Nullable GitCommand mention(List<RepoPath> untracked) {
    if (untracked.size() > GitCommand.MOST_PATHS) {
      return IndexWriter.update(untracked, "--add", "--replace").get(0);
    }
    return untracked.isEmpty() ? null : GitCommand.of("add", "--intent-to-add").files(untracked);
  }

  Plan withParts(ChosenParts parts) {
    String words = words(parts.words());
    return isLast()
        ? ofLast(commit -> parts.movingStep(words, CommitParts.of(parts, commit)))
        : new AmendOlder(context, target, message, author)
            .plan(parts.view(), WaitingWork.ofParts(parts), words, detail(parts.diff()));
  }

  private boolean isLast() {
    return target.hash().equals(context.repo().status().head());
  }

  private Plan ofLast(Function<GitCommand, Step> amending) {
    Rewrite rewrite = Rewrite.ofAmend(target, context);
    Step step = amending.apply(command(rewrite.signing()));
    return rewrite.plan(
        rewrite.after(step.detailed(detail(step.detail()))),
        (after, output) ->
            Outcome.of("Amended the last commit.")
                .with("replaced", target.hash())
                .with(
                    "files",
                    RepoPath.names(TreeListing.between(after, target.hash(), "HEAD").keySet())));
  }

  private Plan ofOlder(String words, Function<Repo, WaitingWork> work) {
    try (ScratchObjects objects = new ScratchObjects(context.repo())) {
      return new AmendOlder(context, target, message, author)
          .plan(objects.view(), work.apply(objects.view()), words, detail(""));
    }
  }

  private String detail(String diff) {
    return Stream.of(diff, Objects.requireNonNullElse(message, ""))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("\n\n"));
  }

  private String words(String added) {
    List<String> changes = new ArrayList<>();
    if (!added.isEmpty()) {
      changes.add("add " + added);
    }
    if (message != null) {
      changes.add("change its message");
    }
    if (author != null) {
      changes.add("make " + author + " its author");
    }
    return "Amend " + target.oneLine() + ": " + String.join("; ", changes);
  }

  private static Failure nothing(String cause) {
    return new Failure(
        ErrorCode.NOTHING_TO_COMMIT,
        cause,
        "Give a message, or the paths of changed files; git_status lists them.");
  }
}
