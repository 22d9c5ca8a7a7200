package gitagent.tools.part;

import gitagent.contract.Arg;
import gitagent.diff.ChosenWork;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Status;
import gitagent.patch.ChangeRow;
import gitagent.patch.PatchText;
import gitagent.patch.Weave;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row of a list of changes, or some of its lines, as a person saw and chose it. A tool that is
 * given one touches nothing else: not the file's other side, nor a folder of the same name.
 *
 * @param from the old path of a renamed file
 * @param version that of the diff which was on show, if one was
 * @param removed the chosen removed lines, by their numbers in the old version
 * @param added the chosen added lines, by their numbers in the new version
 */
public record ShownRow(
    @Arg(oneOf = {"staged", "unstaged", "untracked"}) String side,
    @Arg(kind = Arg.Kind.PATH) String path,
    @Arg(kind = Arg.Kind.PATH) @Nullable String from,
    @Nullable String version,
    @Nullable String removed,
    @Nullable String added) {

  public ShownRow {
    boolean movedOnDisk = from != null && !side.equals("staged");
    if ((removed != null || added != null) && (version == null || movedOnDisk)) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "Lines can be chosen only with the version of their diff, and not in a rename that is not staged.",
          "Take the whole file.");
    }
  }

  ChangeRow change() {
    return new ChangeRow(PatchText.Side.valueOf(side.toUpperCase(Locale.ROOT)), path, from);
  }

  boolean isStaged() {
    return side.equals("staged");
  }

  boolean hasLines() {
    return removed != null || added != null;
  }

  /** The row's work, which must be on this side and still be what was shown. */
  public ChosenWork work(Repo repo, WorkHunks.Side wanted) {
    if (isStaged() != (wanted == WorkHunks.Side.STAGED)) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "That cannot be done to a change on this side of the index.",
          "Staged changes can be unstaged. The others can be staged or discarded.");
    }
    List<String> names = change().names();
    ChosenWork all = ChosenWork.of(repo, names);
    boolean tracked = !side.equals("untracked");
    List<Status.Change> changes =
        all.changes().stream()
            .filter(change -> tracked && names.contains(change.name()))
            .filter(change -> (isStaged() ? change.index() : change.worktree()) != '.')
            .toList();
    List<RepoPath> untracked =
        all.untracked().stream()
            .filter(
                file -> !tracked || (from != null && !isStaged() && file.toString().equals(path)))
            .toList();
    List<String> found =
        Stream.concat(changes.stream().map(Status.Change::name), RepoPath.names(untracked).stream())
            .toList();
    if (Set.copyOf(found).size() < found.size()) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          "Several files are shown as " + path + ", since their names are not UTF-8.",
          "Rename them, or take all the files together.");
    }
    boolean present = tracked ? found.containsAll(names) : !found.isEmpty();
    if (!present || (version != null && !version.equals(change().version(repo)))) {
      throw new Failure(
          ErrorCode.CHANGED_SINCE,
          path + " has changed since it was shown, so nothing was done.",
          "Look at it again, and choose once more.");
    }
    return new ChosenWork(false, changes, List.of(), untracked, List.of(), false);
  }

  /**
   * The chosen lines among the edits that lead to a version. Each is an edit of its own, so a
   * removed line can go without the line that replaces it.
   */
  List<Weave.Edit> among(List<Weave.Edit> edits, Weave weave, int after) {
    Set<Weave.Line> gone = numbered(removed, weave, after - 1);
    Set<Weave.Line> come = numbered(added, weave, after);
    List<Weave.Edit> chosen = new ArrayList<>();
    for (Weave.Edit edit : edits) {
      if (gone.contains(edit.removed())) {
        chosen.add(new Weave.Edit(edit.run(), edit.removed(), null));
      }
      if (come.contains(edit.added())) {
        chosen.add(new Weave.Edit(edit.run(), null, edit.added()));
      }
    }
    return chosen;
  }

  private static Set<Weave.Line> numbered(@Nullable String numbers, Weave weave, int version) {
    return new HashSet<>(
        numbers == null ? List.of() : LineRanges.parse(numbers).in(weave, version));
  }
}
