package gitagent.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.diff.FileFacts;
import gitagent.error.Failure;
import gitagent.git.BlobTexts;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.worktree.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Names the hunks of a patch as it streams by. */
public final class HunkReader implements PatchVisitor {
  private static final int KEPT_BYTES = 8_000;
  private static final int ID_DIGITS = 8;

  /** A hunk that is being read, whose file has not ended yet. */
  private static final class Open {
    final Hunk range;
    final MessageDigest digest = ObjectFormat.SHA1.start("hunk", 0);
    final List<Hunk> runs = new ArrayList<>();
    final StringBuilder text = new StringBuilder();
    long size;
    int oldLine;
    int newLine;
    boolean inRun;

    Open(Hunk range) {
      this.range = range;
      oldLine = range.oldFrom();
      newLine = range.newFrom();
    }

    void take(char sign) {
      boolean changed = sign == '+' || sign == '-';
      Hunk run =
          changed && inRun
              ? runs.remove(runs.size() - 1)
              : new Hunk(oldLine, oldLine, newLine, newLine);
      oldLine += sign == '+' ? 0 : 1;
      newLine += sign == '-' ? 0 : 1;
      inRun = changed;
      if (changed) {
        runs.add(new Hunk(run.oldFrom(), oldLine, run.newFrom(), newLine));
      }
    }
  }

  private final BiConsumer<FileChange, List<NamedHunk>> consumer;
  private final BooleanSupplier wantsMore;
  private final List<Open> hunks = new ArrayList<>();

  /** The consumer gets each file with its hunks, of which a binary file has none. */
  public HunkReader(BiConsumer<FileChange, List<NamedHunk>> consumer) {
    this(consumer, () -> true);
  }

  /** The same, but a file costs no hashing once the consumer wants no more. */
  HunkReader(BiConsumer<FileChange, List<NamedHunk>> consumer, BooleanSupplier wantsMore) {
    this.consumer = consumer;
    this.wantsMore = wantsMore;
  }

  /**
   * An untracked file is one hunk. Its id comes from its bytes, so that listing many starts no git.
   */
  public static Optional<NamedHunk> ofUntracked(Repo repo, RepoPath path) {
    Path file = path.in(repo.root());
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        || file.toFile().length() > BlobTexts.MOST_BYTES) {
      return Optional.empty();
    }
    FileFacts facts = FileFacts.of(file);
    if (facts.binary() || facts.lines() == 0) {
      return Optional.empty();
    }
    try {
      String name = path.toString();
      String id = id(name + "\0" + WorkTree.hash(file, ObjectFormat.SHA1));
      Hunk whole = new Hunk(0, 0, 0, (int) facts.lines());
      FileChange change =
          new FileChange("", name, name, FileChange.Kind.ADDED, "", false, facts.lines(), 0);
      return Optional.of(new NamedHunk(id, id, change, whole, List.of(whole), ""));
    } catch (IOException e) {
      throw Failure.io("read " + path, e);
    }
  }

  @Override
  public void hunk(Hunk hunk) {
    if (wantsMore.getAsBoolean()) {
      hunks.add(new Open(hunk));
    }
  }

  @Override
  public void verbatim(byte[] bytes, int from, int until) {
    if (hunks.isEmpty()) {
      return;
    }
    Open hunk = hunks.get(hunks.size() - 1);
    hunk.size += until - from;
    if (hunk.size <= KEPT_BYTES) {
      hunk.text.append(new String(bytes, from, until - from, UTF_8));
    }
    if (bytes[from] != '@') {
      hunk.digest.update(bytes, from, until - from);
    }
    if (bytes[from] != '@' && bytes[from] != '\\') {
      hunk.take((char) bytes[from]);
    }
  }

  /** Only here does the end of a very long line come by, which must count toward the id too. */
  @Override
  public void line(String path, char sign, long number, String text) {
    if (sign != '@' && !hunks.isEmpty()) {
      hunks.get(hunks.size() - 1).digest.update(text.getBytes(UTF_8));
    }
  }

  @Override
  public void file(FileChange file) {
    List<String> ids =
        hunks.stream()
            .map(hunk -> id(file.path() + "\0" + ObjectFormat.finish(hunk.digest)))
            .toList();
    Map<String, Long> counts =
        ids.stream().collect(Collectors.groupingBy(id -> id, Collectors.counting()));
    List<NamedHunk> named = new ArrayList<>();
    for (int i = 0; i < hunks.size(); i++) {
      Open hunk = hunks.get(i);
      String placed = id(ids.get(i) + "\0" + hunk.range.newFrom());
      String id = counts.getOrDefault(ids.get(i), 0L) > 1 ? placed : ids.get(i);
      named.add(
          new NamedHunk(
              id,
              placed,
              file,
              hunk.range,
              List.copyOf(hunk.runs),
              hunk.text + (hunk.size > KEPT_BYTES ? "[the rest is cut]\n" : "")));
    }
    hunks.clear();
    consumer.accept(file, named);
  }

  private static String id(String content) {
    return ObjectFormat.SHA1.blobOf(content).hex().substring(0, ID_DIGITS);
  }
}
