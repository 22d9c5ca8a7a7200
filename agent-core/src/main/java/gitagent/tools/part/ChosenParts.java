package gitagent.tools.part;

import gitagent.contract.Action;
import gitagent.contract.Loss;
import gitagent.contract.Step;
import gitagent.contract.Trial;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.NewBlobs;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.ScratchObjects;
import gitagent.text.Words;
import gitagent.worktree.EditedTree;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;

/** The parts of files that a call chose. It holds throw-away objects until it is closed. */
public final class ChosenParts implements AutoCloseable {
  private static final int LINES_SHOWN = 80;

  public final List<ChosenFile> files;
  public final NewBlobs blobs;
  private final ScratchObjects objects;

  public ChosenParts(Repo repo, Selection selection, WorkHunks.Side side) {
    objects = new ScratchObjects(repo);
    blobs = new NewBlobs(repo);
    try {
      files = new PartChoice(objects.view(), selection, side).files();
    } catch (RuntimeException e) {
      objects.close();
      throw e;
    }
  }

  /** The repository, in which objects can be stored until this is closed. */
  public Repo view() {
    return objects.view();
  }

  public List<RepoPath> paths() {
    return files.stream().map(ChosenFile::path).toList();
  }

  /** Such as "3 lines of src/app.py". */
  public String words() {
    return Words.count(files.stream().mapToInt(file -> file.edits().size()).sum(), "changed line")
        + " of "
        + Words.list(paths(), 5);
  }

  /** The start of the chosen lines, as a diff. */
  public String diff() {
    List<String> diff = files.stream().flatMap(ChosenFile::diff).toList();
    return Words.lines(diff.stream(), diff.size(), LINES_SHOWN);
  }

  /** A step that shows the chosen lines. */
  public Step step(String words, Action action) {
    return Step.of(words, action).tried(Trial.WHOLE.with(paths())).detailed(diff());
  }

  /** The same for a step that only moves those lines, and so loses none of these files. */
  public Step movingStep(String words, Action action) {
    return step(words, action).keeping(paths().stream().map(Loss::sourceOf).toList());
  }

  /** HEAD with the chosen edits. A file that is renamed in the index takes its new name along. */
  public EditedTree committed() {
    return onHead(file -> file.committed(blobs));
  }

  public EditedTree onHead(Function<ChosenFile, Blob> version) {
    Map<RepoPath, Blob> changed = new TreeMap<>();
    files.forEach(file -> changed.put(file.from(), Blob.absent(view())));
    files.forEach(file -> changed.put(file.path(), version.apply(file)));
    return new EditedTree(view().status().head(), changed);
  }

  public SetVersions staging() {
    return new SetVersions(
        GitCommand.of("add", "--patch"), blobs, inIndex(file -> file.withStaged(blobs)), Map.of());
  }

  public SetVersions unstaging() {
    return new SetVersions(
        GitCommand.of("restore", "--staged", "--patch"),
        blobs,
        inIndex(file -> file.withUnstaged(blobs)),
        Map.of());
  }

  /** Takes the chosen edits out of the index and the files. */
  public SetVersions reverting() {
    Map<RepoPath, Blob> reverted = new TreeMap<>();
    files.forEach(file -> reverted.put(file.path(), file.reverted(blobs)));
    Map<RepoPath, Blob> index = inIndex(file -> file.withUnstaged(blobs));
    blobs.store(view());
    Map<RepoPath, SetVersions.NewText> texts = new TreeMap<>();
    for (ChosenFile file : files) {
      texts.put(
          file.path(),
          WorkTreeForm.of(view(), file, Objects.requireNonNull(reverted.get(file.path()))));
    }
    return new SetVersions(GitCommand.of("restore", "--patch"), blobs, index, texts);
  }

  /** A file that is untracked or only intended, and stays so, keeps whatever entry it has. */
  private Map<RepoPath, Blob> inIndex(Function<ChosenFile, Blob> version) {
    Map<RepoPath, Blob> entries = new TreeMap<>();
    for (ChosenFile file : files) {
      Blob blob = version.apply(file);
      if (blob.exists() || file.versions().get(ChosenFile.INDEX).exists()) {
        entries.put(file.path(), blob);
      }
    }
    return entries;
  }

  @Override
  public void close() {
    objects.close();
  }
}
