package gitagent.tools.conflict;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.parking.LineEndings;
import gitagent.patch.ConflictPart;
import gitagent.patch.ConflictPart.Span;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A conflicted file with some of its parts replaced. Every other byte is copied as it is. */
final class Splice {
  /** Some bytes of the file, and then some that are given. */
  private record Piece(long start, long end, ByteBuffer given) {}

  private static final String BOM = "\uFEFF";

  private final ConflictedFile file;
  private final Map<Integer, List<Piece>> settled = new LinkedHashMap<>();

  Splice(ConflictedFile file) {
    this.file = file;
  }

  Set<Integer> numbers() {
    return settled.keySet();
  }

  /** Both sides are kept in the order in which the file has them. */
  void take(int number, Take take, Sides sides) {
    ConflictPart part = file.part(number);
    List<Span> spans =
        take == Take.BOTH
            ? Stream.of(part.ours(), part.theirs()).filter(span -> span.size() > 0).toList()
            : List.of(sides.isOurs(take) ? part.ours() : part.theirs());
    byte[] newline = file.encode(newline(part));
    List<Piece> pieces = new ArrayList<>();
    for (Span span : spans) {
      boolean unpad =
          span.padded()
              && pieces.size() == spans.size() - 1
              && Arrays.equals(file.bytes(span.end() - newline.length, span.end()), newline);
      int mark = !pieces.isEmpty() && hasMark(part, span) ? file.encode(BOM).length : 0;
      pieces.add(copy(span.start() + mark, span.end() - (unpad ? newline.length : 0)));
    }
    settled.put(number, pieces);
  }

  /**
   * Puts text in a part's place.
   *
   * @param model the text of its sides, whose line endings the new text gets
   */
  void put(int number, String content, String model) {
    ConflictPart part = file.part(number);
    String text = LineEndings.like(model, content);
    boolean mayEndOpen = part.ours().padded() || part.theirs().padded();
    if (!text.isEmpty() && !text.endsWith("\n") && !mayEndOpen) {
      text += newline(part);
    }
    if (hasMark(part, part.ours()) && hasMark(part, part.theirs()) && !text.startsWith(BOM)) {
      text = BOM + text;
    }
    settled.put(number, List.of(new Piece(0, 0, ByteBuffer.wrap(file.encode(text)))));
  }

  /** Where the first line conflicts, the byte order mark of UTF-8 is inside each side. */
  private boolean hasMark(ConflictPart part, Span side) {
    byte[] mark = BOM.getBytes(UTF_8);
    return part.whole().start() == 0
        && Arrays.equals(file.bytes(side.start(), side.start() + mark.length), mark);
  }

  private static String newline(ConflictPart part) {
    return part.crlf() ? "\r\n" : "\n";
  }

  private static Piece copy(long start, long end) {
    return new Piece(start, end, ByteBuffer.allocate(0));
  }

  void write(Path source, Path target) throws IOException {
    List<Piece> pieces = new ArrayList<>();
    long reached = 0;
    for (Map.Entry<Integer, ConflictPart> part : file.parts().entrySet()) {
      List<Piece> replacement = settled.get(part.getKey());
      if (replacement != null) {
        pieces.add(copy(reached, part.getValue().whole().start()));
        pieces.addAll(replacement);
        reached = part.getValue().whole().end();
      }
    }
    pieces.add(copy(reached, file.marked().size()));
    try (FileChannel in = FileChannel.open(source);
        OutputStream out = Files.newOutputStream(target)) {
      WritableByteChannel to = Channels.newChannel(out);
      for (Piece piece : pieces) {
        for (long at = piece.start(), moved; at < piece.end(); at += moved) {
          moved = in.transferTo(at, piece.end() - at, to);
          if (moved == 0) {
            throw new EOFException("it became shorter while it was read");
          }
        }
        to.write(piece.given().duplicate());
      }
    }
  }
}
