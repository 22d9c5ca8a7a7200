package gitagent.knowledge.item;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A file's content as the state passes it around. Text is itself. Anything else, such as a skill's
 * picture, is a NUL followed by one character for each byte. Text never holds a NUL, so the two
 * cannot be confused, and both can be compared and scanned for secrets in the same way.
 */
public final class ItemContent {
  public static final int MAX_TEXT = 256 * 1024;
  public static final int MAX_ATTACHMENT_BYTES = 8 * 1024 * 1024;
  private static final String OPAQUE = "\0";

  private ItemContent() {}

  public static String of(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return text.length() <= MAX_TEXT
            && !text.contains(OPAQUE)
            && Arrays.equals(text.getBytes(UTF_8), bytes)
        ? text
        : OPAQUE + new String(bytes, ISO_8859_1);
  }

  public static byte[] bytes(String content) {
    return isOpaque(content) ? content.substring(1).getBytes(ISO_8859_1) : content.getBytes(UTF_8);
  }

  /** Whether it is binary or too long to read, so that a review can only list it. */
  public static boolean isOpaque(@Nullable String content) {
    return content != null && content.startsWith(OPAQUE);
  }

  /**
   * Text without a byte order mark or CRLF, either of which breaks a script. A skill's assets may
   * only look like text, as a PDF can, so they stay as they are.
   */
  public static String tidy(String path, String content) {
    return isOpaque(content) || path.matches("skills/[^/]+/assets/.+")
        ? content
        : content.replaceFirst("^\uFEFF+", "").replaceAll("(?<!\r)\r++\n", "\n");
  }
}
