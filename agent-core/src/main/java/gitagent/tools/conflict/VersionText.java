package gitagent.tools.conflict;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.error.Failure;
import gitagent.git.Blob;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The start of one version of a file, as text.
 *
 * @param cut whether there is more
 * @param reencoded whether it is not UTF-8, so that the text is not what the file holds
 */
record VersionText(String text, boolean binary, boolean cut, boolean reencoded) {
  private static final Pattern MARKER = Pattern.compile("(?m)^(<{7,}|>{7,}|\\|{7,})( |$)");

  static VersionText of(Repo repo, Blob blob, int most) {
    if (blob.isSubmodule()) {
      return new VersionText("Subproject commit " + blob.id(), false, false, false);
    }
    return of(
        repo.stream(
                GitCommand.of("cat-file", "blob", blob.id().hex()), out -> out.readNBytes(most + 1))
            .out(),
        most);
  }

  /** The work-tree file, if it is a regular one. */
  static Optional<VersionText> of(Repo repo, String path, int most) {
    Path file = repo.root().resolve(path);
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Optional.of(of(in.readNBytes(most + 1), most));
    } catch (IOException e) {
      throw Failure.io("read " + path, e);
    }
  }

  private static VersionText of(byte[] bytes, int most) {
    boolean cut = bytes.length > most;
    String text = new String(bytes, 0, Math.min(bytes.length, most), UTF_8);
    boolean binary = text.indexOf('\0') >= 0;
    return new VersionText(
        binary ? "" : text, binary, cut, !cut && !Arrays.equals(bytes, text.getBytes(UTF_8)));
  }

  /** The number of the first line that is a conflict marker. A lone "=======" may be a heading. */
  static Optional<Long> markerIn(String text) {
    Matcher marker = MARKER.matcher(text);
    return marker.find()
        ? Optional.of(1 + text.substring(0, marker.start()).chars().filter(c -> c == '\n').count())
        : Optional.empty();
  }
}
