package gitagent.tools.part;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gitagent.contract.Action;
import gitagent.contract.TypedForm;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.IndexEntry;
import gitagent.git.NewBlobs;
import gitagent.git.ObjectFormat;
import gitagent.git.ObjectId;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Scratch;
import gitagent.git.Transition;
import gitagent.text.Words;
import gitagent.worktree.FileRestore;
import gitagent.worktree.FileState;
import gitagent.worktree.IndexWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives index entries and work-tree files the contents that a choice of lines has led to.
 *
 * @param byHand the command with which a person would choose those lines, without its paths
 */
public record SetVersions(
    GitCommand byHand, NewBlobs blobs, Map<RepoPath, Blob> index, Map<RepoPath, NewText> files)
    implements Action {
  /**
   * What a file becomes.
   *
   * @param raw one char for each byte; null if the file is removed
   */
  public record NewText(FileState before, @Nullable String raw, String permissions) {
    /** What is at the path afterwards. */
    public FileState after(Repo repo) {
      return raw == null
          ? FileState.ABSENT
          : new FileState(
              FileState.Kind.FILE,
              permissions,
              ObjectFormat.of(repo).blobOf(raw.getBytes(ISO_8859_1)).hex());
    }
  }

  @Override
  public List<String> commands() {
    return index.isEmpty() ? List.of() : List.of("git update-index --index-info");
  }

  @Override
  public List<String> typed() {
    return List.of(
        TypedForm.of(byHand.files(files.isEmpty() ? index.keySet() : files.keySet()).display()));
  }

  @Override
  public String apply(GitWriter git) {
    Repo repo = git.repo();
    git.awaitIndex();
    blobs.store(repo);
    if (!files.isEmpty()) {
      write(repo);
    }
    Map<RepoPath, List<IndexEntry>> entries = new HashMap<>();
    index.forEach((path, blob) -> entries.put(path, IndexEntry.plain(blob)));
    IndexWriter.set(git, entries);
    return "";
  }

  private void write(Repo repo) {
    try (Scratch scratch = Scratch.inside(repo.layout())) {
      Map<RepoPath, Transition<FileState>> changes = new HashMap<>();
      Map<ObjectId, Path> sources = new HashMap<>();
      for (Map.Entry<RepoPath, NewText> file : files.entrySet()) {
        NewText text = file.getValue();
        FileState state = text.after(repo);
        if (text.raw != null) {
          sources.put(
              state.id(),
              Files.writeString(scratch.file("text-" + changes.size()), text.raw, ISO_8859_1));
        }
        changes.put(file.getKey(), new Transition<>(text.before, state));
      }
      new FileRestore(
              repo, repo.root(), changes, id -> Objects.requireNonNull(sources.get(id)), scratch)
          .apply();
    } catch (IOException e) {
      throw Failure.io("write " + Words.list(files.keySet(), 5), e);
    }
  }
}
