package gitagent.tools.conflict;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.patch.ConflictPart;
import gitagent.patch.MarkedFile;
import gitagent.patch.MarkerReader;
import gitagent.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * The work-tree file of a conflict, with its numbered parts.
 *
 * @param stamp changes whenever the file's bytes do
 */
record ConflictedFile(
    Repo repo,
    Conflict conflict,
    MarkerReader reader,
    MarkedFile marked,
    PartNumbers numbers,
    String stamp) {

  /** Nothing for a link, a submodule or a file that is not there. */
  static Optional<ConflictedFile> of(Repo repo, Conflict conflict) {
    Path file = conflict.file().in(repo.root());
    if (conflict.isSpecial() || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return Optional.empty();
    }
    String stamp = stampOf(file);
    MarkerReader reader =
        new MarkerReader(
            repo, conflict.file(), conflict.base(), conflict.ours(), conflict.theirs());
    MarkedFile marked = reader.read(file);
    PartNumbers numbers = PartNumbers.of(repo, conflict, reader).following(marked);
    return Optional.of(new ConflictedFile(repo, conflict, reader, marked, numbers, stamp));
  }

  static String stampOf(Path file) {
    try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
      return in.transferTo(OutputStream.nullOutputStream()) + "-" + in.getChecksum().getValue();
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }

  String path() {
    return conflict.path();
  }

  Path location() {
    return conflict.file().in(repo.root());
  }

  /** By number, from top to bottom. */
  Map<Integer, ConflictPart> parts() {
    Map<Integer, ConflictPart> parts = new LinkedHashMap<>();
    for (int i = 0; i < marked.parts().size(); i++) {
      parts.put(numbers.open().get(i), marked.parts().get(i));
    }
    return parts;
  }

  /** Whether git merged it line by line, which it does not do to a binary or a deleted file. */
  boolean hadParts() {
    return !numbers.ids().isEmpty() || marked.stray() > 0;
  }

  ConflictPart part(int number) {
    int place = numbers.open().indexOf(number);
    if (place >= 0) {
      return marked.parts().get(place);
    }
    throw new Failure(
        ErrorCode.NOT_FOUND,
        number <= numbers.ids().size()
            ? "Conflict " + number + " of " + path() + " has been settled or edited."
            : path() + " has no conflict " + number + ".",
        numbers.open().isEmpty()
            ? "No part of it is open. show_conflicts says what is left to do."
            : "Still open: " + Words.list(numbers.open(), 20) + ". show_conflicts shows them.");
  }

  /** The bytes from one offset up to another, as far as the file has them. */
  byte[] bytes(long start, long end) {
    try (InputStream in = Files.newInputStream(location())) {
      in.skipNBytes(Math.max(0, start));
      return in.readNBytes((int) (end - Math.max(0, start)));
    } catch (IOException e) {
      throw Failure.io("read " + path(), e);
    }
  }

  byte[] encode(String text) {
    return text.getBytes(reader.charset());
  }

  /** Whether the whole file is in the encoding that {@link #encode} writes. */
  boolean isInItsCharset() {
    try (Reader text = Files.newBufferedReader(location(), reader.charset())) {
      text.transferTo(Writer.nullWriter());
      return true;
    } catch (CharacterCodingException e) {
      return false;
    } catch (IOException e) {
      throw Failure.io("read " + path(), e);
    }
  }
}
