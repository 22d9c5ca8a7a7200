package gitagent.tools.conflict;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Step;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.parking.LineEndings;
import gitagent.text.Words;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class ResolveConflict implements Tool<ResolveConflict.Args> {
  /** How much of a file is searched for markers here. The commit gate reads the rest. */
  private static final int MOST_SEARCHED = 16 << 20;

  record Args(
      @Arg(kind = Arg.Kind.PATH) String path,
      @Arg(oneOf = {"ours", "theirs"}) @Nullable String side,
      @Arg("the whole file") @Nullable String content) {
    Args {
      if (side != null && content != null) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "side and content exclude each other.",
            "Give one of them, or neither.");
      }
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "resolve_conflict",
        "Resolve a file by side or content; with neither, stage it as it is.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.DURING_OPERATION,
        Spec.Trait.CAN_DESTROY);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    String path = args.path();
    Conflict conflict =
        Conflict.all(repo).stream()
            .filter(each -> each.path().equals(path))
            .findFirst()
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.NOT_FOUND,
                        path + " is not in conflict.",
                        "show_conflicts lists the files that are."));
    Step step;
    if (args.side() != null) {
      step = bySide(repo, conflict, args.side());
    } else if (args.content() != null) {
      step = new Proposal(context, conflict).step(args.content());
    } else {
      VersionText.of(repo, path, MOST_SEARCHED)
          .ifPresent(file -> Proposal.refuseMarkers(file.text(), conflict, repo));
      boolean exists = Files.exists(repo.root().resolve(path), LinkOption.NOFOLLOW_LINKS);
      step =
          Step.git(
              "Mark " + path + " resolved, " + (exists ? "as it is now" : "as deleted"),
              stage(path));
    }
    return Plan.of(step, (after, output) -> report(after, path));
  }

  /** Stages a file or its absence. Unlike {@code git add}, it does not mind ignore rules. */
  static GitCommand stage(String path) {
    return GitCommand.of("update-index", "--add", "--remove", "--", path);
  }

  private static Step bySide(Repo repo, Conflict conflict, String side) {
    boolean ours = side.equals("ours");
    Blob blob = ours ? conflict.ours() : conflict.theirs();
    Sides sides = Sides.of(repo);
    String path = conflict.path();
    String whose = side + " (" + (ours ? sides.ours() : sides.theirs()) + ")";
    boolean directory = Files.isDirectory(repo.root().resolve(path), LinkOption.NOFOLLOW_LINKS);
    if (blob == null) {
      // A directory here is a submodule's, and its files are not ours to remove.
      return Step.git(
          "Resolve " + path + " by deleting it, as in " + whose,
          directory
              ? GitCommand.of("update-index", "--force-remove", "--", path)
              : GitCommand.of("rm", "-q", "-f").paths(List.of(path)));
    }
    String words = "Resolve " + path + " by taking the whole file from " + whose;
    if (blob.isSubmodule()) {
      return Step.git(
          words, GitCommand.of("update-index", "--cacheinfo", blob.mode(), blob.id().hex(), path));
    }
    if (directory) {
      throw new Failure(
          ErrorCode.DIRTY_WORKTREE,
          "A directory stands at " + path + ".",
          "Move it away, then try again.");
    }
    VersionText taken = VersionText.of(repo, blob, ShowConflicts.MOST_BYTES * 8);
    Optional<VersionText> current = VersionText.of(repo, path, ShowConflicts.MOST_BYTES * 8);
    boolean readable =
        Stream.concat(Stream.of(taken), current.stream()).noneMatch(e -> e.binary() || e.cut());
    String before = current.map(VersionText::text).orElse("");
    return Step.git(
            words, GitCommand.of("checkout", "-q", "--" + side).paths(List.of(path)), stage(path))
        .detailed(
            readable
                ? Proposal.diff(repo, path, before, LineEndings.like(before, taken.text()))
                : "");
  }

  private static Outcome report(Repo after, String path) {
    List<RepoPath> left = after.status().conflicts();
    String next =
        !left.isEmpty()
            ? " Still in conflict: " + Words.list(left, 10) + "."
            : " No conflicts are left"
                + (after.operation().isPresent() ? "; continue_operation goes on." : ".");
    return Outcome.of("Resolved " + path + "." + next).with("path", path).with("remaining", left);
  }
}
