package gitagent.tools.part;

import gitagent.git.Blob;
import gitagent.git.NewBlobs;
import gitagent.git.RawRecords;
import gitagent.git.RepoPath;
import gitagent.patch.Hunk;
import gitagent.patch.Weave;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One file's committed, staged and edited versions, and the edits between them that a call chose.
 *
 * @param from its path in HEAD, which differs if a rename is staged
 * @param versions the blob in HEAD, in the index and in the work tree, as git would store it
 */
public record ChosenFile(
    RepoPath path,
    RepoPath from,
    List<Blob> versions,
    Weave weave,
    List<Weave.Edit> staged,
    List<Weave.Edit> unstaged) {
  static final int HEAD = 0;
  static final int INDEX = 1;
  static final int WORK = 2;

  List<Weave.Edit> edits() {
    return Stream.concat(staged.stream(), unstaged.stream()).toList();
  }

  /** Whether the work-tree file has every chosen line that is staged. */
  public boolean isStagedStillInFile() {
    return staged.stream().allMatch(edit -> edit.added() == null || edit.added().isIn(WORK));
  }

  /** The index once the chosen edits are all in it. */
  public Blob withStaged(NewBlobs blobs) {
    return version(INDEX, unstaged, List.of(), WORK, blobs);
  }

  /** The index without the chosen edits. */
  public Blob withUnstaged(NewBlobs blobs) {
    return version(INDEX, List.of(), staged, HEAD, blobs);
  }

  /** HEAD with the chosen edits and no others. */
  public Blob committed(NewBlobs blobs) {
    return version(HEAD, edits(), List.of(), unstaged.isEmpty() ? INDEX : WORK, blobs);
  }

  /** HEAD with only those of them that are staged. */
  public Blob stagedAlone(NewBlobs blobs) {
    return version(HEAD, staged, List.of(), INDEX, blobs);
  }

  /** The work-tree file without the chosen edits. */
  Blob reverted(NewBlobs blobs) {
    return version(WORK, List.of(), edits(), staged.isEmpty() ? INDEX : HEAD, blobs);
  }

  /**
   * A version keeps its mode. If no line is left, the version that it moves toward says whether the
   * file is.
   */
  private Blob version(
      int start, List<Weave.Edit> made, List<Weave.Edit> takenBack, int toward, NewBlobs blobs) {
    if (made.isEmpty() && takenBack.isEmpty()) {
      return versions.get(start);
    }
    String text = weave.text(start, made, takenBack);
    if (text.isEmpty() && !versions.get(toward).exists()) {
      return versions.get(toward);
    }
    String mode =
        Stream.of(start, toward, INDEX)
            .map(versions::get)
            .filter(Blob::exists)
            .findFirst()
            .map(Blob::mode)
            .orElse("100644");
    return blobs.add(mode, text);
  }

  /** The chosen edits as a diff with no context. */
  Stream<String> diff() {
    List<String> lines = new ArrayList<>(List.of("diff --git a/" + from + " b/" + path));
    lines.addAll(diff(staged, INDEX));
    lines.addAll(diff(unstaged, WORK));
    return lines.stream();
  }

  /** A hunk for each group of neighbouring edits, so that every line has its true number. */
  private List<String> diff(List<Weave.Edit> edits, int after) {
    Map<Weave.Line, Integer> oldAbove = weave.linesAbove(after - 1);
    Map<Weave.Line, Integer> newAbove = weave.linesAbove(after);
    Map<Hunk, List<Weave.Edit>> groups = new LinkedHashMap<>();
    List<Weave.Edit> group = new ArrayList<>();
    int oldEnd = -1;
    int newEnd = -1;
    for (Weave.Edit edit : edits) {
      int oldAt = oldAbove.getOrDefault(Objects.requireNonNullElse(edit.removed(), edit.line()), 0);
      int newAt = newAbove.getOrDefault(edit.line(), 0);
      if (oldAt != oldEnd || newAt != newEnd) {
        group =
            groups.computeIfAbsent(
                new Hunk(oldAt, oldAt, newAt, newAt), start -> new ArrayList<>());
      }
      group.add(edit);
      oldEnd = oldAt + (edit.removed() == null ? 0 : 1);
      newEnd = newAt + (edit.added() == null ? 0 : 1);
    }
    return groups.entrySet().stream()
        .flatMap(each -> diff(each.getKey(), each.getValue()).stream())
        .toList();
  }

  /** Some edits of one stretch as a hunk. */
  static List<String> diff(Hunk run, List<Weave.Edit> edits) {
    List<String> removed = shown("-", edits.stream().map(Weave.Edit::removed));
    List<String> added = shown("+", edits.stream().map(Weave.Edit::added));
    String header =
        "@@ -%d,%d +%d,%d @@"
            .formatted(run.oldFrom() + 1, removed.size(), run.newFrom() + 1, added.size());
    return Stream.of(List.of(header), removed, added).flatMap(List::stream).toList();
  }

  private static List<String> shown(String sign, Stream<Weave.@Nullable Line> lines) {
    return lines
        .filter(Objects::nonNull)
        .map(line -> sign + RawRecords.text(line.text).replaceFirst("\r?\n$", ""))
        .toList();
  }
}
