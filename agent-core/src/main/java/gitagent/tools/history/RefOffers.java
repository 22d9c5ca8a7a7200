package gitagent.tools.history;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.tools.branch.Branches;
import gitagent.tools.branch.DeleteBranch;
import gitagent.tools.remote.Upstream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The calls that are worth offering for one branch, remote branch or tag. Each spells the name so
 * that its tool cannot take it for another ref of that name. The tools still decide.
 *
 * @param obstacle why the offers are fewer than usual
 */
public record RefOffers(List<Offer> offers, @Nullable Obstacle obstacle) {
  private static final String TAGS = "refs/tags/";

  public enum Kind {
    SWITCH,
    DETACH,
    MERGE,
    DELETE,
    DELETE_UNMERGED,
    DELETE_ON_REMOTE,
    FORGET
  }

  public enum Obstacle {
    OPERATION,
    CURRENT,
    OTHER_WORKTREE,
    MERGED
  }

  public record Offer(Kind kind, String tool, Map<String, Object> args) {}

  /** The ref is spelled in full. */
  public static RefOffers of(Repo repo, String ref) {
    if (!repo.refs().containsKey(ref) || !ref.matches("refs/(heads|remotes|tags)/.+")) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "No commit, branch or tag is called " + ref + ".",
          "It may have been deleted or renamed just now.");
    } else if (repo.operation().isPresent()) {
      return new RefOffers(List.of(), Obstacle.OPERATION);
    } else if (ref.equals(repo.head().ref())) {
      return new RefOffers(List.of(), Obstacle.CURRENT);
    }
    String name = ref.split("/", 3)[2];
    // The short name is better where it is safe, since it goes into a merge's message.
    String spelling = isUnique(repo, name) ? name : ref;
    boolean local = ref.startsWith(Branches.LOCAL);
    boolean busy = local && !Branches.field(repo, name, "worktreepath").isEmpty();
    boolean merged = repo.isAncestor(ref, "HEAD");
    List<Offer> offers = new ArrayList<>();
    if (!merged) {
      offers.add(new Offer(Kind.MERGE, "merge_branch", Map.of("target", spelling)));
    }
    if (ref.startsWith(TAGS)) {
      // Given the short name, the tool would prefer a remote's branch to the tag.
      offers.add(switching(Kind.DETACH, ref));
      offers.add(git(Kind.DELETE, "tag", "--delete", name));
    } else if (!local) {
      offers.addAll(ofRemoteBranch(repo, ref, name, spelling));
    } else if (!busy && !name.startsWith("-")) {
      boolean force = !DeleteBranch.isMerged(repo, name);
      offers.add(switching(Kind.SWITCH, name));
      offers.add(
          new Offer(
              force ? Kind.DELETE_UNMERGED : Kind.DELETE,
              "delete_branch",
              Map.of("name", name, "force", force)));
    }
    offers.sort(Comparator.comparing(Offer::kind));
    return new RefOffers(offers, busy ? Obstacle.OTHER_WORKTREE : merged ? Obstacle.MERGED : null);
  }

  private static List<Offer> ofRemoteBranch(Repo repo, String ref, String name, String spelling) {
    Offer forget = git(Kind.FORGET, "branch", "--delete", "--remotes", name);
    Upstream source = Upstream.feeding(repo, ref).orElse(null);
    if (source == null) {
      return List.of(switching(Kind.DETACH, ref), forget);
    }
    boolean tracks =
        spelling.equals(source.name())
            && !repo.refs().containsKey(Branches.LOCAL + source.branch());
    return List.of(
        switching(tracks ? Kind.SWITCH : Kind.DETACH, spelling),
        git(Kind.DELETE_ON_REMOTE, "push", source.remote(), "--delete", source.ref()),
        forget);
  }

  /** Whether git reads the short name neither as an option nor as one of several refs. */
  private static boolean isUnique(Repo repo, String name) {
    return !name.startsWith("-")
        && Stream.of("refs/", TAGS, Branches.LOCAL, Branches.REMOTE)
                .filter(prefix -> repo.refs().containsKey(prefix + name))
                .count()
            == 1;
  }

  private static Offer switching(Kind kind, String name) {
    return new Offer(kind, "switch_branch", Map.of("name", name));
  }

  private static Offer git(Kind kind, String... args) {
    return new Offer(kind, "run_git", Map.of("args", List.of(args)));
  }
}
