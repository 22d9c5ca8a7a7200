package gitagent.tools.undo;

import gitagent.contract.Action;
import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.contract.Trial;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.ObjectId;
import gitagent.git.RefNames;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Stash;
import gitagent.git.TreeListing;
import gitagent.journal.snapshot.KeptObjects;
import gitagent.journal.undo.SnapshotSearch;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A listing is a read. It is registered as a write because a rescue makes a branch. */
public final class FindLostWork implements Tool<FindLostWork.Args> {
  private static final int LISTED = 50;
  private static final String LATEST = "latest";

  record Args(
      @Nullable String search,
      @Arg(value = "A listed hash, or latest", kind = Arg.Kind.REF) @Nullable String rescue,
      @Arg(kind = Arg.Kind.REF) @Nullable String branch) {
    String text() {
      return search == null ? "" : search.strip().toLowerCase(Locale.ROOT);
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "find_lost_work",
        "List lost commits, stashes and files, or rescue one onto a new branch.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.DURING_OPERATION);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    if (args.rescue() == null && args.branch() == null) {
      return Plan.answer(listing(repo, args.text()));
    }
    String wanted = Objects.requireNonNullElse(args.rescue(), LATEST);
    String hash = wanted.equalsIgnoreCase(LATEST) ? latest(repo, args.text()) : wanted;
    return rescue(repo, hash, args.branch());
  }

  private static Outcome listing(Repo repo, String search) {
    List<SnapshotSearch.Find> saved = SnapshotSearch.run(repo, search, LISTED);
    List<Lost> all = new LostSearch(repo, search).all();
    List<Lost> lost = all.stream().limit(LISTED).toList();

    List<String> lines = new ArrayList<>(lost.stream().map(Lost::line).toList());
    List<String> next = new ArrayList<>();
    if (!lost.isEmpty()) {
      next.add(
          "To put one on a new branch: git-agent tool find_lost_work '{\"rescue\": \""
              + Commit.abbreviate(lost.get(0).hash())
              + "\"}' --yes");
    }
    saved.forEach(
        find ->
            lines.add(
                find.operation()
                    + "  snapshot  "
                    + find.name()
                    + "  (before "
                    + find.tool()
                    + ")"));
    if (!saved.isEmpty()) {
      // The command's name is part of the sentence, so that the page can put a button in its place.
      next.add(
          "To bring back the first from its snapshot: `git-agent "
              + saved.get(0).restore().replaceFirst("^git-agent ", "")
              + "`. To copy a file out instead: `git-agent undo ID --path PATH --to DIR`.");
    }
    String summary =
        lines.isEmpty()
            ? "Found no lost work"
                + (search.isEmpty() ? "" : " that matches")
                + ". Edits that were never staged, stashed or committed leave no trace in git; `git-agent watch` saves them from now on."
            : "Found " + Words.count(all.size() + saved.size(), "piece") + " of lost work.";
    lines.addAll(next);
    return Outcome.of(summary)
        .with("lost", lost)
        .with("snapshots", saved)
        .with("next", next)
        .explaining(String.join("\n", lines))
        .warning(
            all.size() > LISTED || saved.size() == LISTED
                ? List.of(
                    "Only the first " + LISTED + " of each list are shown; search narrows them.")
                : List.of());
  }

  private static String latest(Repo repo, String search) {
    return new LostSearch(repo, search)
        .all().stream()
            .findFirst()
            .orElseThrow(
                () ->
                    notFound(
                        "Git has no lost work"
                            + (search.isEmpty() ? "." : " that matches " + search + ".")))
            .hash();
  }

  private static Failure notFound(String message) {
    return new Failure(
        ErrorCode.NOT_FOUND, message, "find_lost_work with no arguments lists what there is.");
  }

  private static Plan rescue(Repo own, String given, @Nullable String named) {
    Repo repo =
        own.verify(given + "^{object}").isPresent() ? own : KeptObjects.of(own.original()).view();
    String commitHash = repo.resolve(given).orElse(null);
    String hash =
        commitHash != null
            ? commitHash
            : repo.verify(given + "^{blob}")
                .orElseThrow(() -> notFound("Git has no commit or file called " + given + "."));
    String brief = Commit.abbreviate(hash);
    String branch = named == null ? "rescued/" + brief : named;
    RefNames.requireNew(own, "refs/heads/", "branch", branch);
    Action action = Action.git(GitCommand.of("branch", branch, hash));
    String what;
    String more = "";
    if (commitHash == null) {
      String file = "rescued-" + brief;
      what = "the lost file " + brief + " as " + file;
      action =
          new Rescue(
              branch,
              repo.resolve("HEAD").orElse(null),
              Map.of(RepoPath.of(file), new Blob("100644", ObjectId.of(hash))),
              "chore: rescue the lost file " + brief);
    } else {
      Commit commit = repo.commit(hash);
      what = commit.oneLine();
      if (LostSearch.kind(commit.parents(), commit.subject()) == Lost.Kind.STASH) {
        more =
            " `git stash apply "
                + Stash.abbreviate(hash, brief.length())
                + "` brings its edits back as they were.";
        if (commit.parents().size() == 3) {
          Map<RepoPath, Blob> untracked = TreeListing.below(repo, commit.parents().get(2));
          action =
              untracked.isEmpty()
                  ? action
                  : new Rescue(
                      branch,
                      hash,
                      untracked,
                      "chore: rescue the untracked files of stash " + brief);
        }
      }
    }
    Step step =
        Step.of(
                "Rescue " + what + " onto the new branch " + branch,
                new AfterBringingBack(own.original().layout(), ObjectId.of(hash), action))
            .tried(Trial.REFS_ONLY);
    Outcome outcome =
        Outcome.of("Rescued " + what + " onto " + branch + "." + more)
            .with("branch", branch)
            .with("rescued", hash);
    return Plan.of(step, (after, output) -> outcome).pinning("rescue", hash);
  }
}
