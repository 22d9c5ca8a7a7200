package gitagent.tools.rewrite;

import gitagent.contract.Action;
import gitagent.git.GitCommand;
import gitagent.git.GitHooks;
import gitagent.git.GitWriter;
import gitagent.git.ObjectFormat;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.TreeListing;
import gitagent.tools.branch.Branches;
import gitagent.tools.history.BranchTip;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Moves a stack without checking out each of its commits. It makes the very commits that a rebase
 * would, and is used only where a rebase would merge nothing and run nothing of the user's.
 *
 * @param tips the refs as they were when it was planned
 */
record DirectCopy(
    RewritePlan plan,
    Map<String, List<TreeListing.BlobChange>> changes,
    Map<String, String> tips,
    String head)
    implements Action {
  private static final List<String> ALTERING_SETTINGS =
      List.of("notes.rewriteref", "i18n.commitencoding", "commit.cleanup");

  /** Fast-import needs a ref to commit to. This one is deleted before it is ever written. */
  private static final String UNUSED_REF = "refs/git-agent/copying";

  static Optional<Action> of(
      RewritePlan plan,
      Map<String, List<TreeListing.BlobChange>> changes,
      Signing signing,
      Repo repo) {
    boolean plain =
        !plan.branches.isEmpty()
            && !plan.commits.isEmpty()
            && plan.finalTree == null
            && signing.options().isEmpty()
            && !repo.isOn("commit.gpgsign")
            && ALTERING_SETTINGS.stream().noneMatch(repo.config()::containsKey)
            && !GitHooks.watchRebases(repo.original());
    return plain && MergeFree.isSo(plan, changes, repo)
        ? Optional.of(new DirectCopy(plan, changes, repo.refs(), new BranchTip(repo).commit()))
        : Optional.empty();
  }

  @Override
  public List<String> commands() {
    return List.of("git fast-import", "git read-tree -m -u HEAD COMMIT", "git update-ref --stdin");
  }

  @Override
  public String apply(GitWriter git) {
    Repo repo = git.repo();
    List<String> places =
        Stream.concat(Stream.of(plan.head), plan.branches.values().stream())
            .filter(RewritePlan::isNew)
            .distinct()
            .toList();
    // A rehearsal knows new commits by their loose objects.
    GitCommand load =
        GitCommand.of(
            "-c",
            "fastimport.unpackLimit=" + Integer.MAX_VALUE,
            "fast-import",
            "--quiet",
            "--date-format=raw-permissive");
    Iterator<String> ids =
        git.run(load.input(RawRecords.feed(stream(repo, places), '\n'))).lines().iterator();
    Map<String, String> made = new HashMap<>();
    places.forEach(place -> made.put(place, ids.next()));
    String tip = made.getOrDefault(plan.head, plan.head);
    List<String> updates =
        new ArrayList<>(List.of("update ORIG_HEAD " + head, "update HEAD " + tip + " " + head));
    plan.branches.forEach(
        (branch, place) -> {
          String ref = Branches.LOCAL + branch;
          updates.add(
              String.join(
                  " ",
                  "update",
                  ref,
                  made.getOrDefault(place, place),
                  tips.getOrDefault(ref, ObjectFormat.of(repo).zero().hex())));
        });
    new Action.AfterRefresh(Action.git(GitCommand.of("read-tree", "-m", "-u", head, tip)))
        .apply(git);
    return git.uninterruptible()
        .run(
            GitCommand.of("update-ref", "-m", "rewritten during rebase", "--stdin")
                .input(String.join("\n", updates) + "\n"));
  }

  /** Fast-import's input, with one char for each byte. */
  private List<String> stream(Repo repo, List<String> wanted) {
    String committer = RawRecords.lines(repo, GitCommand.of("var", "GIT_COMMITTER_IDENT")).get(0);
    // Git gives these in UTF-8 whatever a commit's own encoding is, as it does in a rebase.
    GitCommand log =
        GitCommand.of(
            "log", "-z", "--no-walk", "--stdin", "--date=raw", "--format=%H%n%an <%ae> %ad%n%B");
    Map<String, String[]> sources = new HashMap<>();
    for (String record :
        RawRecords.of(
            repo,
            log.revisions(
                plan.commits.stream().map(commit -> commit.source().hash()).toList(), List.of()))) {
      String[] fields = record.split("\n", 3);
      sources.put(fields[0], fields);
    }
    List<String> lines = new ArrayList<>();
    for (RewritePlan.NewCommit commit : plan.commits) {
      String[] source = Objects.requireNonNull(sources.get(commit.source().hash()));
      lines.addAll(
          List.of(
              "commit " + UNUSED_REF,
              "mark " + mark(commit.label()),
              "author " + source[1],
              "committer " + committer));
      lines.addAll(
          List.of(
              "data " + source[2].length(),
              source[2],
              "from " + mark(Objects.requireNonNull(commit.parent()))));
      // Removals come first, since a file may take the place of a folder.
      changes.getOrDefault(commit.source().hash(), List.of()).stream()
          .sorted(Comparator.comparing(change -> change.after().exists()))
          .map(
              change ->
                  (change.after().exists()
                          ? "M " + change.after().mode() + " " + change.to() + " "
                          : "D ")
                      + change.path().quoted())
          .forEach(lines::add);
      lines.add("");
    }
    wanted.forEach(place -> lines.add("get-mark " + mark(place)));
    lines.addAll(List.of("reset " + UNUSED_REF, "from " + ObjectFormat.of(repo).zero()));
    return lines;
  }

  private static String mark(String place) {
    return place.replace(RewritePlan.LABEL, ":");
  }
}
