package gitagent.tools.absorb;

import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.tools.history.BranchTip;
import gitagent.tools.stack.Trunk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The commits that edits can belong to.
 *
 * @param line oldest first, up to HEAD
 * @param spared why a commit may not be rewritten, by its version
 */
record AbsorbRange(List<Commit> line, Map<Integer, String> spared) {
  private static final int MOST_COMMITS = 200;

  /**
   * With a base, every commit after it. Otherwise the person's own unpushed commits since the main
   * branch.
   */
  static AbsorbRange of(Repo repo, @Nullable String base) {
    List<String> head = List.of(new BranchTip(repo).commit());
    List<String> below =
        base != null
            ? List.of(repo.require(base))
            : Trunk.find(repo)
                .filter(trunk -> !trunk.name().equals(repo.status().branch()))
                .map(trunk -> trunk.tips(repo))
                .orElse(List.of());
    List<Commit> line =
        new ArrayList<>(
            repo.log(head, below, "--first-parent", "-" + MOST_COMMITS).stream()
                .takeWhile(commit -> commit.parents().size() < 2)
                .toList());
    Collections.reverse(line);
    Map<Integer, String> spared = new HashMap<>();
    if (base == null) {
      Set<Commit> unpushed =
          Set.copyOf(
              repo.log(head, below, "--first-parent", "-" + MOST_COMMITS, "--not", "--remotes"));
      String me =
          repo.attempt(GitCommand.of("var", "GIT_AUTHOR_IDENT"))
              .out()
              .replaceAll("(?s).*<|>.*", "");
      // Rewriting a commit gives every later one a new id too.
      String above = null;
      for (int version = line.size(); version > 0; version--) {
        Commit commit = line.get(version - 1);
        boolean own = commit.email().equalsIgnoreCase(me);
        String why =
            !unpushed.contains(commit) ? "is pushed" : own ? above : "is by " + commit.author();
        if (why != null) {
          spared.put(version, why);
        }
        above = own ? above : "lies below a commit by " + commit.author();
      }
    }
    return new AbsorbRange(line, spared);
  }
}
