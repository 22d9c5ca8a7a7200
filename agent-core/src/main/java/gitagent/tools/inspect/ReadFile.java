package gitagent.tools.inspect;

import gitagent.contract.Arg;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.diff.FileFacts;
import gitagent.diff.HiddenFiles;
import gitagent.diff.Listing;
import gitagent.diff.PathSet;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.host.FileNames;
import gitagent.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ignored files are where people keep secrets, so they are out of reach. A link is never followed.
 */
public final class ReadFile implements Tool<ReadFile.Args> {
  private static final int BUDGET = 48_000;
  private static final int MOST_FILES = 500;

  record Args(
      @Arg(kind = Arg.Kind.PATH) String path,
      @Arg(kind = Arg.Kind.BRANCH_FIRST) @Nullable String ref,
      @Arg("as 10-20") @Nullable String lines) {}

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "read_file", "Read a file or list a directory, now or at a commit.", Args.class, Risk.READ);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    String path = args.path();
    String commit = args.ref() == null ? null : repo.require(args.ref());
    GitCommand list =
        commit == null
            ? GitCommand.of("ls-files", "-z", "--cached", "--deduplicate")
                .withIf(!isHiding(repo, path), "--others", "--exclude-standard")
            : GitCommand.of("ls-tree", "-r", "-z", "--name-only", commit);
    Listing files = Listing.of(repo, list.paths(List.of(path)), MOST_FILES);
    if (files.total() == 0) {
      throw commit == null
              && Files.exists(FileNames.typed(repo.root(), path), LinkOption.NOFOLLOW_LINKS)
          ? new Failure(
              ErrorCode.NOT_ALLOWED,
              "Git does not track "
                  + path
                  + " and would not: it is ignored, empty or in another repository.",
              "Only files that git tracks or would track can be read.")
          : new Failure(
              ErrorCode.NOT_FOUND,
              "There is no file called "
                  + path
                  + (commit == null ? "." : " at " + args.ref() + "."),
              "read_file on a directory lists its files.");
    }
    if (!files.first().contains(path)) {
      return Plan.answer(
          Outcome.of(path + " holds " + Words.count(files.total(), "file") + ".")
              .with("directory", path)
              .with("files", files.first())
              .showing(String.join("\n", files.first()))
              .warning(
                  files.total() > MOST_FILES
                      ? List.of(
                          "Only " + MOST_FILES + " are listed. Ask for a directory further down.")
                      : List.of()));
    }
    Window window =
        commit == null
            ? onDisk(repo, path, args.lines(), BUDGET)
            : repo.read(
                GitCommand.of("cat-file", "blob", commit + ":" + path),
                blob -> {
                  Window read = Window.read(blob, args.lines(), BUDGET);
                  blob.transferTo(OutputStream.nullOutputStream());
                  return read;
                });
    String summary =
        path
            + (window.binary()
                ? " is binary."
                : window.first() == 1 && window.last() == window.total()
                    ? ": " + Words.count(window.total(), "line") + "."
                    : ": lines "
                        + window.first()
                        + " to "
                        + window.last()
                        + " of "
                        + window.total()
                        + ".");
    return Plan.answer(
        Outcome.of(summary)
            .with("path", path)
            .with("commit", commit)
            .with("binary", window.binary())
            .with("first_line", window.first())
            .with("total_lines", window.total())
            .with("content", window.text())
            .showing(window.text().stripTrailing())
            .warning(window.warnings()));
  }

  static Window onDisk(Repo repo, String path, @Nullable String lines, int budget) {
    Path file = FileNames.typed(repo.root(), path);
    if (!Files.isSymbolicLink(file) && !Files.isRegularFile(file)) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          path + " is not a file in the work tree.",
          "read_file with ref HEAD gives a committed version.");
    }
    try (InputStream in = FileFacts.open(file)) {
      return Window.read(in, lines, budget);
    } catch (IOException e) {
      throw Failure.io("read " + path, e);
    }
  }

  /** The setting is read first, since most reads of a file need no status. */
  private static boolean isHiding(Repo repo, String path) {
    List<String> paths = List.of(path);
    return repo.isOff("status.showuntrackedfiles")
        && HiddenFiles.of(repo, paths).anyBelow(new PathSet(paths));
  }
}
