package gitagent.patch;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.BlobTexts;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Commits that add a great deal, none of them a merge. Their new files are read as they are stored,
 * which git does several times faster than it diffs them against nothing. Those come last, with
 * lines but no headers, and only a NUL makes one binary.
 */
public record LargeCommits(List<String> commits) implements Patch {
  /** From about here, what is saved pays for two more processes. */
  public static final long WORTHWHILE_LINES = 50_000;

  private record NewFile(String path, String blob) {}

  @Override
  public void read(Repo repo, List<String> options, List<String> paths, PatchVisitor visitor) {
    if (!paths.isEmpty()) {
      Patch.ofCommits(commits).read(repo, options, paths, visitor);
      return;
    }
    GitCommand log = PatchParser.logOf(commits);
    Patch.of(log.with("--diff-filter=DMRT"), path -> true).read(repo, options, paths, visitor);
    List<NewFile> files = newFiles(log, repo);
    if (!files.isEmpty()) {
      List<String> blobs = files.stream().map(NewFile::blob).toList();
      repo.read(
          GitCommand.of("cat-file", "--batch=%(objectsize)").revisions(blobs, List.of()),
          out -> stream(new Contents(out), files, visitor));
    }
  }

  private static List<NewFile> newFiles(GitCommand log, Repo repo) {
    GitCommand raw = PatchParser.command(log, "--raw").with("--diff-filter=A", "-z", "--no-abbrev");
    List<NewFile> files = new ArrayList<>();
    for (Iterator<String> records = repo.records(raw.paths(List.of())).iterator();
        records.hasNext(); ) {
      String[] fields = records.next().split(" ", 5);
      String path = records.next();
      if (!fields[1].equals("160000")) {
        files.add(new NewFile(path, fields[3]));
      }
    }
    return files;
  }

  private static boolean stream(Contents contents, List<NewFile> files, PatchVisitor visitor)
      throws IOException {
    Lines lines = new Lines(contents);
    for (NewFile file : files) {
      contents.next();
      boolean binary = contents.isBinary();
      long number = 0;
      for (boolean cut = false; !binary && lines.advance(); cut = lines.cut) {
        number += cut ? 0 : 1;
        visitor.rawLine(file.path, '+', number, lines.buffer, lines.from, lines.textEnd());
      }
      visitor.file(
          new FileChange(
              "", file.path, file.path, FileChange.Kind.ADDED, file.blob, binary, number, 0));
      contents.finish();
    }
    return true;
  }

  /** The output of {@code cat-file --batch}, as a stream that ends with each blob. */
  private static final class Contents extends InputStream {
    private final InputStream in;
    private long left;

    Contents(InputStream in) {
      this.in = new BufferedInputStream(in);
    }

    void next() throws IOException {
      for (int c = in.read(); c != '\n'; c = in.read()) {
        if (c < '0' || c > '9') {
          throw unreadable();
        }
        left = left * 10 + c - '0';
      }
    }

    private static Failure unreadable() {
      return new Failure(
          ErrorCode.GIT_FAILED,
          "Git could not read a new file of the commit, so the gates cannot pass it.",
          "Check the repository with `git fsck` in a shell.");
    }

    boolean isBinary() throws IOException {
      in.mark(BlobTexts.BINARY_PROBE);
      byte[] start = in.readNBytes((int) Math.min(left, BlobTexts.BINARY_PROBE));
      in.reset();
      return new String(start, StandardCharsets.ISO_8859_1).indexOf('\0') >= 0;
    }

    /** Reads what is left and the line break after it, since a pipe cannot seek. */
    void finish() throws IOException {
      if (left > 0) {
        transferTo(OutputStream.nullOutputStream());
      }
      if (in.read() != '\n') {
        throw unreadable();
      }
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int from, int most) throws IOException {
      int read = left == 0 ? -1 : in.read(bytes, from, (int) Math.min(left, most));
      left -= Math.max(0, read);
      return read;
    }
  }
}
