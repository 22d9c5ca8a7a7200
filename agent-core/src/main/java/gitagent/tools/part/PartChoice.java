package gitagent.tools.part;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.BlobTexts;
import gitagent.git.IndexEntry;
import gitagent.git.IndexListing;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.TreeListing;
import gitagent.host.FileNames;
import gitagent.patch.Hunk;
import gitagent.patch.NamedHunk;
import gitagent.patch.Weave;
import gitagent.text.Words;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.StoredFiles;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the hunks and lines that a call names into the edits of each file. */
final class PartChoice {
  private final Repo view;
  private final Selection selection;
  private final WorkHunks.Side side;
  private final WorkHunks all;

  /** The view must keep new objects apart from the repository's. */
  PartChoice(Repo view, Selection selection, WorkHunks.Side side) {
    this.view = view;
    this.selection = selection;
    this.side = side;
    ShownRow row = selection.row();
    all = row == null ? WorkHunks.of(view, selection.paths()) : WorkHunks.of(view, row);
  }

  List<ChosenFile> files() {
    if (selection.asks()) {
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          "The picker needs a terminal. " + offered(),
          "Give ids in hunks, or one file in paths and its lines in lines.");
    }
    Map<NamedHunk, Set<Hunk>> named = new HashMap<>();
    Set<RepoPath> paths = new TreeSet<>();
    for (String id : selection.hunks()) {
      NamedHunk hunk = find(id);
      named.computeIfAbsent(hunk, unused -> new HashSet<>()).addAll(hunk.runsNamed(id));
      paths.add(RepoPath.of(hunk.file().path()));
    }
    String lines = selection.lines();
    LineRanges ranges = lines == null ? null : LineRanges.parse(lines);
    RepoPath numbered = lines == null ? null : onlyFile();
    Stream.ofNullable(numbered).forEach(paths::add);
    Stream.ofNullable(selection.row()).forEach(row -> paths.add(RepoPath.of(row.path())));
    Map<RepoPath, RepoPath> sources = new HashMap<>();
    all.staged()
        .forEach(
            hunk -> sources.put(RepoPath.of(hunk.file().path()), RepoPath.of(hunk.file().from())));
    sources.keySet().retainAll(paths);
    paths.forEach(path -> sources.putIfAbsent(path, path));
    Map<RepoPath, Blob> head =
        TreeListing.blobs(view, view.status().head(), Set.copyOf(sources.values()));
    Map<RepoPath, IndexEntry> index = IndexListing.at(view, IndexListing.COMMAND, paths);
    DirtyPaths.of(view).intended().forEach(index::remove);
    Map<RepoPath, Blob> work = StoredFiles.of(view, paths);
    List<ChosenFile> files = new ArrayList<>();
    for (RepoPath path : paths) {
      RepoPath from = sources.getOrDefault(path, path);
      List<Blob> versions =
          Stream.of(head.get(from), IndexEntry.blobOf(index.get(path)), work.get(path))
              .map(blob -> Objects.requireNonNullElse(blob, Blob.absent(view)))
              .toList();
      files.add(choose(path, from, versions, named, path.equals(numbered) ? ranges : null));
    }
    ShownRow shown = selection.row();
    if (shown != null) {
      // The check comes last, so that it also covers an edit made while the versions were being
      // read.
      shown.work(view, side);
      if (files.get(0).edits().isEmpty()) {
        throw new Failure(
            ErrorCode.NOT_FOUND,
            "None of the chosen lines of " + shown.path() + " has changed.",
            "Look at it again, and choose once more.");
      }
    }
    return files;
  }

  private NamedHunk find(String id) {
    Predicate<NamedHunk> named = hunk -> !hunk.runsNamed(id).isEmpty();
    return all.on(side).stream()
        .filter(named)
        .findFirst()
        .orElseThrow(
            () ->
                all.on(WorkHunks.Side.EITHER).stream().anyMatch(named)
                    ? new Failure(
                        ErrorCode.NOT_FOUND,
                        "The hunk "
                            + id
                            + (side == WorkHunks.Side.STAGED
                                ? " is not staged."
                                : " is staged already."),
                        offered())
                    : new Failure(
                        NamedHunk.looksLikeId(id)
                            ? ErrorCode.CHANGED_SINCE
                            : ErrorCode.INVALID_ARGUMENTS,
                        "No hunk has the id "
                            + id
                            + ". An id comes from a hunk's content, so an edit there changes it.",
                        "Look at get_working_diff again. " + offered()));
  }

  private String offered() {
    List<String> hunks =
        all.on(side).stream()
            .map(hunk -> hunk.id() + " (" + hunk.file().path() + ":" + hunk.lines() + ")")
            .toList();
    return hunks.isEmpty()
        ? "There is no hunk to choose."
        : "There are " + Words.list(hunks, 12) + ".";
  }

  private RepoPath onlyFile() {
    List<String> paths = selection.paths();
    if (paths.size() != 1
        || Files.isDirectory(
            FileNames.typed(view.root(), paths.get(0)), LinkOption.NOFOLLOW_LINKS)) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "lines counts in one file.",
          "Name exactly one file with it.");
    } else if (WorkHunks.runsOf(paths.get(0), all.on(side)).isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          paths.get(0) + " has no " + kind() + " lines to choose from.",
          "A file that is binary, ignored or in conflict can only be taken whole; get_working_diff shows the rest.");
    }
    return RepoPath.of(paths.get(0));
  }

  private String kind() {
    return side == WorkHunks.Side.STAGED
        ? "staged"
        : side == WorkHunks.Side.UNSTAGED ? "unstaged" : "changed";
  }

  private ChosenFile choose(
      RepoPath path,
      RepoPath from,
      List<Blob> versions,
      Map<NamedHunk, Set<Hunk>> named,
      @Nullable LineRanges ranges) {
    List<String> texts = texts(path, versions);
    Weave weave = new Weave(texts.get(ChosenFile.HEAD));
    List<Weave.Edit> staged =
        weave.add(texts.get(ChosenFile.INDEX), runs(path, texts, ChosenFile.INDEX));
    List<Weave.Edit> unstaged =
        weave.add(texts.get(ChosenFile.WORK), runs(path, texts, ChosenFile.WORK));
    ShownRow row = selection.row();
    if (row != null) {
      return row.isStaged()
          ? new ChosenFile(
              path, from, versions, weave, row.among(staged, weave, ChosenFile.INDEX), List.of())
          : new ChosenFile(
              path, from, versions, weave, List.of(), row.among(unstaged, weave, ChosenFile.WORK));
    }

    Set<Weave.Edit> chosen = new HashSet<>(inHunks(staged, path, all.staged(), named));
    chosen.addAll(inHunks(unstaged, path, all.unstaged(), named));
    if (ranges != null) {
      int version = side == WorkHunks.Side.STAGED ? ChosenFile.INDEX : ChosenFile.WORK;
      chosen.addAll(
          ranges.among(side == WorkHunks.Side.UNSTAGED ? List.of() : staged, weave, version));
      chosen.addAll(
          ranges.among(side == WorkHunks.Side.STAGED ? List.of() : unstaged, weave, version));
    }
    if (chosen.isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          path + " has no " + kind() + " line at " + selection.lines() + ".",
          offered());
    }
    Map<Weave.Line, Weave.Edit> written = new HashMap<>();
    staged.forEach(edit -> written.put(edit.line(), edit));
    for (Weave.Edit later : unstaged) {
      Weave.Edit earlier = written.get(later.removed());
      boolean keeps = side == WorkHunks.Side.EITHER || side == WorkHunks.Side.EITHER_TO_KEEP;
      boolean removes = side == WorkHunks.Side.EITHER || side == WorkHunks.Side.EITHER_TO_REMOVE;
      if (earlier != null
          && ((keeps && chosen.contains(later)) || (removes && chosen.contains(earlier)))) {
        chosen.addAll(List.of(earlier, later));
      }
    }
    return new ChosenFile(
        path,
        from,
        versions,
        weave,
        staged.stream().filter(chosen::contains).toList(),
        unstaged.stream().filter(chosen::contains).toList());
  }

  private List<Hunk> runs(RepoPath path, List<String> texts, int version) {
    List<Hunk> runs =
        WorkHunks.runsOf(
            path.toString(), version == ChosenFile.INDEX ? all.staged() : all.unstaged());
    // An untracked file's lines were counted before any filter.
    return texts.get(version - 1).isEmpty()
        ? List.of(new Hunk(0, 0, 0, Weave.split(texts.get(version)).size()))
        : runs;
  }

  private static List<Weave.Edit> inHunks(
      List<Weave.Edit> edits,
      RepoPath path,
      List<NamedHunk> hunks,
      Map<NamedHunk, Set<Hunk>> named) {
    Set<List<Integer>> starts =
        hunks.stream()
            .filter(hunk -> hunk.file().path().equals(path.toString()))
            .flatMap(hunk -> named.getOrDefault(hunk, Set.of()).stream())
            .map(run -> List.of(run.oldFrom(), run.newFrom()))
            .collect(Collectors.toSet());
    return edits.stream()
        .filter(edit -> starts.contains(List.of(edit.run().oldFrom(), edit.run().newFrom())))
        .toList();
  }

  private List<String> texts(RepoPath path, List<Blob> versions) {
    Map<ObjectId, String> read = BlobTexts.of(view, versions);
    List<String> texts =
        versions.stream()
            .flatMap(blob -> Stream.ofNullable(read.get(blob.id())))
            .filter(BlobTexts::hasLines)
            .toList();
    if (texts.size() < versions.size() || !path.isText() || path.toString().contains("\uFFFD")) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          path
              + " cannot be taken apart: it is not a text file of up to "
              + Words.size(BlobTexts.MOST_BYTES)
              + " with a UTF-8 name, or it is in LFS.",
          "Take the whole file, without hunks or lines.");
    }
    return texts;
  }
}
