package gitagent.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads versions of one conflicted path, by its attributes and by the sides in the index. */
public final class MarkerReader {
  private static final int USUAL_SIZE = 7;

  private final int markerSize;
  private final Charset charset;
  private final boolean pointer;
  private final HashedLines base;
  private final HashedLines ours;
  private final HashedLines theirs;

  /** A side that has no such file is null. */
  public MarkerReader(
      Repo repo, RepoPath path, @Nullable Blob base, @Nullable Blob ours, @Nullable Blob theirs) {
    List<String> attributes =
        RawRecords.of(
            repo,
            GitCommand.of("check-attr", "-z", "--stdin")
                .with("conflict-marker-size", "working-tree-encoding", "filter")
                .input(RawRecords.feed(List.of(path))));
    String size = attributes.get(2);
    markerSize = size.matches("[1-9]\\d{0,5}") ? Integer.parseInt(size) : USUAL_SIZE;
    charset = charset(attributes.get(5), path.in(repo.root()));
    pointer = attributes.get(8).equals("lfs");
    this.base = side(repo, path, base);
    this.ours = side(repo, path, ours);
    this.theirs = side(repo, path, theirs);
  }

  /** A wide encoding is given its byte order, so that a piece of the file needs no mark. */
  private static Charset charset(String attribute, Path file) {
    String name = attribute.toUpperCase(Locale.ROOT).replace("-BOM", "");
    try {
      if (name.matches("UTF-?(16|32)")) {
        try (InputStream in = Files.newInputStream(file)) {
          name += in.read() == 0xff ? "LE" : "BE";
        }
      }
      Charset named = Charset.forName(name.replaceFirst("^UTF-?", "UTF-"));
      return named.canEncode() ? named : UTF_8;
    } catch (IOException | IllegalArgumentException noneThatJavaKnows) {
      return UTF_8;
    }
  }

  /** The encoding that git was told the work-tree file has, and otherwise UTF-8. */
  public Charset charset() {
    return charset;
  }

  private HashedLines side(Repo repo, RepoPath path, @Nullable Blob blob) {
    if (blob != null && !pointer && !blob.isSubmodule()) {
      return repo.stream(checkedOut(path, blob.id().hex()), this::lines).out();
    }
    try {
      return lines(InputStream.nullInputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static GitCommand checkedOut(RepoPath path, String blob) {
    return GitCommand.of("cat-file", "--filters", "--path=" + path, blob);
  }

  private HashedLines lines(InputStream in) throws IOException {
    return HashedLines.read(in, "\n".getBytes(charset), Math.min(markerSize, USUAL_SIZE));
  }

  public MarkedFile read(InputStream in) throws IOException {
    HashedLines lines = lines(in);
    // Half of the pointer to a large file is of no use to anybody.
    return pointer
        ? new MarkedFile(lines, List.of(), 0)
        : new PartFinder(lines, base, ours, theirs, markerSize).find();
  }

  public MarkedFile read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return read(in);
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }

  /** The file as git wrote it when it stopped. It is empty where git kept no copy. */
  public MarkedFile asWritten(Repo repo, RepoPath path) {
    return repo.stream(checkedOut(path, "AUTO_MERGE:" + path), this::read).out();
  }
}
