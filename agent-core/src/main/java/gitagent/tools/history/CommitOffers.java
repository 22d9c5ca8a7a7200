package gitagent.tools.history;

import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.git.ShallowClone;
import gitagent.tools.branch.Branches;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is worth offering for a commit, by where it stands to HEAD. The tools still decide.
 *
 * @param obstacle why the offers are fewer than usual
 * @param newer how many commits follow it up to HEAD, if it can be rewritten
 * @param earlier the nearest commits that it can move before, nearest first
 * @param later the nearest commits that it can move after, nearest first
 * @param branches the other local branches
 */
public record CommitOffers(
    Set<Offer> offers,
    @Nullable Obstacle obstacle,
    int newer,
    List<Neighbour> earlier,
    List<Neighbour> later,
    List<String> branches) {
  private static final int NEIGHBOURS = 20;

  public enum Offer {
    REWORD,
    SQUASH_INTO_PARENT,
    SQUASH_WITH_NEWER,
    MOVE,
    REVERT,
    CHERRY_PICK,
    BRANCH,
    TAG
  }

  public enum Obstacle {
    OPERATION,
    SHALLOW,
    OTHER_BRANCH,
    MERGE
  }

  public record Neighbour(String hash, String subject) {}

  public static CommitOffers of(Repo repo, Commit commit) {
    if (repo.operation().isPresent()) {
      return only(EnumSet.noneOf(Offer.class), Obstacle.OPERATION);
    }
    Set<Offer> offers = EnumSet.of(Offer.BRANCH, Offer.TAG);
    if (ShallowClone.lacksParents(repo, commit)) {
      return only(offers, Obstacle.SHALLOW);
    }
    String head = repo.resolve("HEAD").orElse(null);
    if (head == null) {
      return only(offers, Obstacle.OTHER_BRANCH);
    } else if (!repo.isAncestor(commit.hash(), head)) {
      offers.add(Offer.CHERRY_PICK);
      return only(offers, Obstacle.OTHER_BRANCH);
    }
    offers.add(Offer.REVERT);
    String above = commit.hash() + ".." + head;
    if (commit.parents().size() > 1 || !repo.log(List.of("-1", "--merges", above)).isEmpty()) {
      // The last commit is amended, which needs no merge to be rebuilt.
      if (commit.hash().equals(head)) {
        offers.add(Offer.REWORD);
      }
      return only(offers, Obstacle.MERGE);
    }
    return withRewrites(repo, commit, above, offers);
  }

  /** For a commit from which a line with no merge leads to HEAD. */
  private static CommitOffers withRewrites(
      Repo repo, Commit commit, String above, Set<Offer> offers) {
    int newer =
        Integer.parseInt(repo.text(GitCommand.of("rev-list", "--count", above, "--")).strip());
    List<Commit> later =
        repo.log(List.of("--reverse", "--skip=" + Math.max(0, newer - NEIGHBOURS), above));
    List<Commit> older =
        repo.log(List.of("--first-parent", "--skip=1", "-" + NEIGHBOURS, commit.hash()));
    offers.add(Offer.REWORD);
    if (newer > 0) {
      offers.add(Offer.SQUASH_WITH_NEWER);
    }
    if (!older.isEmpty()) {
      offers.add(Offer.MOVE);
      Commit parent = older.get(0);
      if (parent.parents().size() < 2 && !ShallowClone.lacksParents(repo, parent)) {
        offers.add(Offer.SQUASH_INTO_PARENT);
      }
    }
    String current = repo.branch().orElse("");
    return new CommitOffers(
        offers,
        null,
        newer,
        neighbours(older.stream().takeWhile(each -> each.parents().size() == 1)),
        neighbours(later.stream()),
        repo.names(Branches.LOCAL).stream().filter(name -> !name.equals(current)).toList());
  }

  private static List<Neighbour> neighbours(Stream<Commit> commits) {
    return commits.map(commit -> new Neighbour(commit.hash(), commit.subject())).toList();
  }

  private static CommitOffers only(Set<Offer> offers, Obstacle obstacle) {
    return new CommitOffers(offers, obstacle, 0, List.of(), List.of(), List.of());
  }
}
