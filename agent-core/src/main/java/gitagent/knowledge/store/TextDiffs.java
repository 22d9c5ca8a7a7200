package gitagent.knowledge.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.knowledge.disk.StateHome;
import gitagent.knowledge.item.ItemContent;
import gitagent.text.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.merge.ContentMergeStrategy;
import org.eclipse.jgit.merge.MergeAlgorithm;
import org.eclipse.jgit.merge.MergeFormatter;
import org.eclipse.jgit.merge.MergeResult;
import org.jspecify.annotations.Nullable;

/** Diffs and three-way merges of one file, in memory. */
public final class TextDiffs {
  private TextDiffs() {}

  /** The hunks of a unified diff; {@code whole} shows the unchanged lines too. */
  public static String diff(ItemEdit edit, boolean whole) throws IOException {
    RawText before = raw(edit.before());
    return diff(before, raw(edit.after()), whole ? before.size() : 3);
  }

  /** The hunks of a unified diff, with so many unchanged lines around each change. */
  public static String diff(String before, String after, int context) throws IOException {
    return diff(raw(before), raw(after), context);
  }

  private static String diff(RawText before, RawText after, int context) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (DiffFormatter formatter = new DiffFormatter(out)) {
      formatter.setContext(context);
      formatter.format(
          new HistogramDiff().diff(RawTextComparator.DEFAULT, before, after), before, after);
    }
    return out.toString(UTF_8);
  }

  /** Both sides' edits together, or nothing if they conflict. */
  public static Optional<String> merge(String base, String ours, String theirs) {
    MergeResult<RawText> result =
        new MergeAlgorithm().merge(RawTextComparator.DEFAULT, raw(base), raw(ours), raw(theirs));
    return result.containsConflicts() ? Optional.empty() : Optional.of(text(result));
  }

  /** Both sides' edits together, with theirs wherever they conflict. */
  public static String mergeTakingTheirs(String base, String ours, String theirs) {
    MergeAlgorithm merge = new MergeAlgorithm();
    merge.setContentMergeStrategy(ContentMergeStrategy.THEIRS);
    return text(merge.merge(RawTextComparator.DEFAULT, raw(base), raw(ours), raw(theirs)));
  }

  private static String text(MergeResult<RawText> result) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      new MergeFormatter().formatMerge(out, result, List.of("base", "ours", "theirs"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString(UTF_8);
  }

  private static RawText raw(@Nullable String content) {
    String text = Objects.requireNonNullElse(content, "");
    return new RawText((ItemContent.isOpaque(text) ? standIn(text) : text).getBytes(UTF_8));
  }

  /** One line in place of content that nobody can read. The hash shows that it has changed. */
  private static String standIn(String content) {
    return "(not shown as text: "
        + Words.size(ItemContent.bytes(content).length)
        + ", "
        + StateHome.fingerprint(List.of(content))
        + ")\n";
  }
}
