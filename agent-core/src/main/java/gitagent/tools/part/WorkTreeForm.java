package gitagent.tools.part;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.patch.Weave;
import gitagent.worktree.FileState;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Turns a file without some of its edits back into the bytes of the work tree. Git compares files
 * after its filters and line-ending conversion, and the lines that were not chosen must not change.
 */
final class WorkTreeForm {
  private WorkTreeForm() {}

  static SetVersions.NewText of(Repo view, ChosenFile file, Blob reverted) {
    Blob stored = file.versions().get(ChosenFile.WORK);
    try {
      Path place = file.path().in(view.root());
      FileState before = new WorkTree(view.root()).read(file.path(), ObjectFormat.of(view));
      if (!reverted.exists()) {
        return new SetVersions.NewText(before, null, "");
      }
      String raw = stored.exists() ? Files.readString(place, ISO_8859_1) : "";
      String mode =
          stored.exists()
              ? before.mode()
              : reverted.mode().equals("100755") ? "rwxr-xr-x" : "rw-r--r--";
      boolean asGitWrites = !stored.exists() || checkedOut(view, file, stored).equals(raw);
      String text =
          asGitWrites
              ? checkedOut(view, file, reverted)
              : spliced(file, raw)
                  .filter(own -> isStoredAs(view, file, own, reverted))
                  .orElseThrow(() -> lossyFilter(file));
      return new SetVersions.NewText(before, text, mode);
    } catch (IOException e) {
      throw Failure.io("read " + file.path(), e);
    }
  }

  private static boolean isStoredAs(Repo view, ChosenFile file, String raw, Blob blob) {
    GitCommand hash =
        GitCommand.of("hash-object", "--stdin").input(in -> in.write(raw.getBytes(ISO_8859_1)));
    // Git leaves line endings alone where the index has CRLF already, which this command does not
    // know.
    return Stream.of("--path=" + file.path(), "--no-filters")
        .anyMatch(way -> view.text(hash.with(way)).strip().equals(blob.id().hex()));
  }

  private static Failure lossyFilter(ChosenFile file) {
    return new Failure(
        ErrorCode.NOT_ALLOWED,
        "A filter hides part of "
            + file.path()
            + " from git, so rewriting some of its lines could lose that part.",
        "Edit the file by hand, or take the whole file.");
  }

  private static String checkedOut(Repo view, ChosenFile file, Blob blob) {
    return view.read(
        GitCommand.of("cat-file", "--filters", "--path=" + file.path(), blob.id().hex()),
        out -> new String(out.readAllBytes(), ISO_8859_1));
  }

  /**
   * Keeps the file's own bytes for each line that stays. A line that comes back ends like its
   * neighbour.
   */
  private static Optional<String> spliced(ChosenFile file, String raw) {
    List<String> own = Weave.split(raw);
    List<Weave.Line> stored =
        file.weave().lines().stream().filter(line -> line.isIn(ChosenFile.WORK)).toList();
    if (own.size() != stored.size()) {
      return Optional.empty();
    }
    Map<Weave.Line, String> texts = new HashMap<>();
    int at = 0;
    for (Weave.Line line : file.weave().lines()) {
      if (line.isIn(ChosenFile.WORK)) {
        texts.put(line, own.get(at++));
      } else if (!own.isEmpty()) {
        // The last line may have no ending to go by.
        int near = Math.max(0, Math.min(at, own.size() - (raw.endsWith("\n") ? 1 : 2)));
        boolean converted =
            own.get(near).endsWith("\r\n") && !stored.get(near).text.endsWith("\r\n");
        texts.put(line, converted ? line.text.replaceFirst("\r?\n$", "\r\n") : line.text);
      }
    }
    return Optional.of(
        file.weave()
            .text(
                ChosenFile.WORK,
                List.of(),
                file.edits(),
                line -> texts.getOrDefault(line, line.text)));
  }
}
