package gitagent.tools.stack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.diff.PathSet;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.git.ScratchObjects;
import gitagent.git.TreeListing;
import gitagent.git.TreeMerge;
import gitagent.patch.FileChange;
import gitagent.patch.Patch;
import gitagent.patch.PatchVisitor;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Finds the commits whose changes the main branch has under other ids: copied one by one, or
 * squashed. Equal patches only suggest that. It counts once the files are the same too, or once
 * merging the commits again changes nothing.
 */
final class MergedCommits implements AutoCloseable {
  private static final String MOST_COMPARED = "-2000";

  /** In a longer line, a squash is looked for only where a branch ends. */
  private static final int MOST_PREFIXES = 100;

  /** One patch: a digest of its changed lines, and the blob that it leaves at each path. */
  private record Change(String commit, String lines, Map<String, String> files) {}

  private final ScratchObjects objects;
  private final Repo repo;
  private final String trunk;

  MergedCommits(Repo repo, String trunk) {
    objects = new ScratchObjects(repo);
    this.repo = objects.view();
    this.trunk = trunk;
  }

  /**
   * For each commit of a line that is merged, the commit of the main branch that has it.
   *
   * @param line oldest first, along first parents, from where it leaves the main branch
   * @param ends the commits at which branches end
   */
  Map<Commit, String> in(List<Commit> line, Set<String> ends) {
    Map<Commit, String> merged = new LinkedHashMap<>();
    if (line.isEmpty() || line.get(0).parents().isEmpty()) {
      return merged;
    }
    String base = line.get(0).parents().get(0);
    List<String> paths =
        TreeListing.changedBy(repo, line.stream().map(Commit::hash).toList()).stream()
            .map(change -> change.path().toString())
            .distinct()
            .toList();
    List<Change> theirs =
        changes(log().with(MOST_COMPARED, "--full-history", trunk, "^" + base), paths);
    if (theirs.isEmpty()) {
      return merged;
    }
    Map<String, Commit> byHash =
        line.stream().collect(Collectors.toMap(Commit::hash, commit -> commit));
    for (Change single :
        changes(log().with("--no-walk", "--stdin").revisions(byHash.keySet(), List.of()), paths)) {
      Commit commit = Objects.requireNonNull(byHash.get(single.commit));
      copyOf(single, commit.parents().get(0), theirs).ifPresent(copy -> merged.put(commit, copy));
    }
    for (int done = 0; done < line.size(); done++) {
      if (!merged.containsKey(line.get(done))
          && !addSquashed(line.subList(done, line.size()), ends, theirs, paths, merged)) {
        break;
      }
    }
    return merged;
  }

  /**
   * Adds the longest start of a line that the main branch has as a whole, and says whether there is
   * one.
   */
  private boolean addSquashed(
      List<Commit> line,
      Set<String> ends,
      List<Change> theirs,
      List<String> paths,
      Map<Commit, String> merged) {
    String base = line.get(0).parents().get(0);
    List<String> hashes = line.stream().map(Commit::hash).toList();
    Set<String> touched =
        theirs.stream()
            .flatMap(change -> change.files.keySet().stream())
            .collect(Collectors.toSet());
    List<String> pairs =
        hashes.stream()
            .filter(hash -> line.size() <= MOST_PREFIXES || ends.contains(hash))
            .map(hash -> hash + " " + base)
            .toList();
    List<Change> prefixes =
        changes(
            GitCommand.of("diff-tree", "--stdin", "--no-renames", "--format=commit %H")
                .revisions(pairs, List.of()),
            paths);
    Collections.reverse(prefixes);
    for (Change prefix : prefixes) {
      // A squash may hold more than the branch, such as a reviewer's suggestion, or the branch may
      // have merged the main one.
      boolean whole = ends.contains(prefix.commit) && touched.containsAll(prefix.files.keySet());
      Optional<String> copy =
          copyOf(prefix, base, theirs)
              .or(() -> whole ? holderOfAll(prefix.commit, theirs) : Optional.empty());
      if (copy.isPresent()) {
        line.subList(0, hashes.indexOf(prefix.commit) + 1)
            .forEach(commit -> merged.putIfAbsent(commit, copy.get()));
        return true;
      }
    }
    return false;
  }

  private Optional<String> copyOf(Change own, String base, List<Change> theirs) {
    return theirs.stream()
        .filter(other -> other.lines.equals(own.lines))
        .filter(
            other -> other.files.equals(own.files) || addsNothing(base, other.commit, own.commit))
        .map(Change::commit)
        .findFirst();
  }

  /**
   * The newest commit of the main branch that touched the same files, if it has all that a tip
   * brings.
   */
  private Optional<String> holderOfAll(String tip, List<Change> theirs) {
    String base = repo.text(GitCommand.of("merge-base", trunk, tip)).strip();
    boolean changes = !TreeListing.between(repo, base, tip).isEmpty();
    return Optional.of(theirs.get(0).commit)
        .filter(other -> changes && addsNothing(base, other, tip));
  }

  private boolean addsNothing(String base, String ours, String theirs) {
    TreeMerge merge = TreeMerge.make(repo, base, ours, theirs);
    return merge.conflicts().isEmpty()
        && repo.verify(ours + "^{tree}").equals(Optional.of(merge.tree()));
  }

  private static GitCommand log() {
    return GitCommand.of("log", "--no-merges", "--no-renames", "--no-notes", "--format=commit %H");
  }

  /** The patches of a command as far as they touch these paths, in its order. */
  private List<Change> changes(GitCommand command, List<String> paths) {
    Map<String, Map<String, String>> lines = new LinkedHashMap<>();
    Map<String, Map<String, String>> files = new HashMap<>();
    MessageDigest digest = ObjectFormat.SHA1.start("patch", 0);
    digest.reset();
    StringBuilder modes = new StringBuilder();
    PatchVisitor visitor =
        new PatchVisitor() {
          @Override
          public void verbatim(byte[] line) {
            if (line[0] == 'n' || line[0] == 'd') {
              // These are the headers of a file that is new, deleted or has a new mode.
              modes.append(new String(line, ISO_8859_1));
            }
          }

          @Override
          public void line(String path, char sign, long number, String text) {
            digest.update((sign == '@' ? "" : sign + text + "\n").getBytes(UTF_8));
          }

          @Override
          public void file(FileChange file) {
            String content =
                modes
                    + (file.binary() ? file.blob() : "")
                    + HexFormat.of().formatHex(digest.digest());
            lines
                .computeIfAbsent(file.commit(), unused -> new TreeMap<>())
                .merge(file.path(), content, String::concat);
            files
                .computeIfAbsent(file.commit(), unused -> new HashMap<>())
                .put(file.path(), file.blob());
            modes.setLength(0);
          }
        };
    if (!paths.isEmpty()) {
      PathSet wanted = new PathSet(paths);
      Patch.of(command, wanted::covers)
          .read(
              repo,
              List.of("-U0"),
              paths.size() <= 100 && wanted.isExact() ? paths : List.of(),
              visitor);
    }
    List<Change> changes = new ArrayList<>();
    lines.forEach(
        (commit, content) ->
            changes.add(
                new Change(commit, content.toString(), files.getOrDefault(commit, Map.of()))));
    return changes;
  }

  @Override
  public void close() {
    objects.close();
  }
}
