package gitagent.tools.absorb;

import gitagent.contract.Context;
import gitagent.git.Blob;
import gitagent.git.Commit;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.patch.Weave;
import gitagent.tools.rewrite.Rewrite;
import gitagent.tools.rewrite.RewritePlan;
import gitagent.worktree.EditedTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The commits of a line with edits folded into them. Each new tree is read off the file's weave, so
 * nothing is merged and nothing can conflict.
 */
final class Folding {
  final RewritePlan plan;
  private final List<Commit> line;

  /** For each commit of the line, the files in which its new tree differs from its old one. */
  private final List<Map<RepoPath, Blob>> trees = new ArrayList<>();

  Folding(Repo repo, List<Commit> line) {
    this.line = line;
    plan = new RewritePlan(repo).takingInWork();
    line.forEach(commit -> trees.add(new TreeMap<>()));
  }

  /** Puts each edit into a version, and so into all later ones. */
  void add(FileHistory file, Map<Weave.Edit, Integer> homes) {
    int first = homes.values().stream().min(Integer::compare).orElse(Integer.MAX_VALUE);
    for (int version = first; version <= line.size(); version++) {
      int upTo = version;
      List<Weave.Edit> made =
          homes.keySet().stream().filter(edit -> homes.getOrDefault(edit, 0) <= upTo).toList();
      String text = Objects.requireNonNull(file.weave()).text(version, made, List.of());
      set(file, version, plan.blobs.add(file.blobs().get(version).mode(), text));
    }
  }

  /** Gives a file the work's mode from a version on. */
  void addMode(FileHistory file, int first) {
    for (int version = first; version <= line.size(); version++) {
      Blob blob =
          trees.get(version - 1).getOrDefault(file.paths().get(version), file.blobs().get(version));
      set(file, version, new Blob(file.change().after().mode(), blob.id()));
    }
  }

  /** Gives a file the work's whole content from a version on. No later commit may touch it. */
  void addWhole(FileHistory file, int first) {
    for (int version = first; version <= line.size(); version++) {
      set(file, version, file.change().after());
    }
  }

  private void set(FileHistory file, int version, Blob blob) {
    trees.get(version - 1).put(file.paths().get(version), blob);
  }

  /** What the new HEAD holds in place of the old one's files. */
  Map<RepoPath, Blob> atHead() {
    return trees.get(trees.size() - 1);
  }

  /** Remakes the line from a version on. That commit can get a new message and author too. */
  Rewrite rewrite(int from, @Nullable String message, @Nullable String author, Context context) {
    String place = plan.remake(line.get(from - 1), tree(from), message);
    plan.authorOfFirst(author);
    for (int version = from + 1; version <= line.size(); version++) {
      place = plan.remake(line.get(version - 1), tree(version), null);
    }
    return new Rewrite(plan.endAt(place), context);
  }

  private EditedTree tree(int version) {
    return new EditedTree(line.get(version - 1).hash(), trees.get(version - 1));
  }
}
