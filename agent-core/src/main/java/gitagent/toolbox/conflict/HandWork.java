package gitagent.toolbox.conflict;

import gitagent.git.Blob;
import gitagent.git.Blobs;
import gitagent.git.Repo;
import gitagent.tool.Loss;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** Tells what someone has done to the files since git stopped, from what git itself wrote. */
final class HandWork {
  private HandWork() {}

  /** A loss for each of these paths that is no longer as the operation left it. */
  static List<Loss> at(Repo repo, Collection<String> paths) {
    if (paths.isEmpty()) {
      return List.of();
    }
    Set<String> all = new TreeSet<>(paths);
    // Git records what it wrote, markers and all, in AUTO_MERGE. Without that, nothing is assumed.
    String written = repo.verify("AUTO_MERGE^{tree}").or(() -> repo.resolve("HEAD")).orElse(null);
    Map<String, Blob> left = Blobs.inTree(repo, written, all);
    Map<String, Blobs.Entry> index = Blobs.inIndex(repo, UnaryOperator.identity(), all);
    Map<String, String> work = Blobs.inWorkTree(repo, all);
    Set<String> open = Set.copyOf(repo.status().conflicts());
    List<Loss> losses = new ArrayList<>();
    for (String path : all) {
      Blob original = left.get(path);
      String before = original == null ? null : original.id();
      String staged = index.containsKey(path) ? index.get(path).blob().id() : null;
      boolean restaged = !open.contains(path) && staged != null && !staged.equals(before);
      boolean edited = work.containsKey(path) && !work.get(path).equals(before);
      if (restaged || edited) {
        losses.add(
            new Loss(
                "your resolution or edits in " + path,
                "resolution " + path + " " + staged + " " + work.get(path)));
      }
    }
    return losses;
  }
}
