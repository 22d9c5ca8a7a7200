package gitagent.tools.commit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Scratch;
import gitagent.patch.Hunk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Builds the tree of each commit of a series, from the bytes of the old and the new content. */
final class SeriesTrees {
  private record Entry(String mode, String oldBlob, String newBlob) {}

  private final GitWriter git;
  private final Map<String, Entry> entries = new HashMap<>();
  private final Map<String, List<Hunk>> applied = new HashMap<>();

  private SeriesTrees(GitWriter git) {
    this.git = git;
  }

  /** Fails unless the parts, one after another, turn the base into exactly the target. */
  static List<String> build(String base, String target, List<List<Piece>> parts, GitWriter git) {
    SeriesTrees series = new SeriesTrees(git);
    List<String> raw =
        git.repo()
            .records(
                GitCommand.of(
                    "diff-tree",
                    "-r",
                    "-z",
                    "--no-renames",
                    "--ignore-submodules=none",
                    base,
                    target));
    for (int i = 0; i < raw.size(); i += 2) {
      String[] fields = raw.get(i).split(" ", 5);
      series.entries.put(raw.get(i + 1), new Entry(fields[1], fields[2], fields[3]));
    }
    List<String> trees = new ArrayList<>();
    try (Scratch scratch = new Scratch(git.repo())) {
      git.run(scratch.indexed(GitCommand.of("read-tree", base)));
      for (List<Piece> part : parts) {
        String lines = part.stream().map(series::indexLines).collect(Collectors.joining());
        git.run(scratch.indexed(GitCommand.of("update-index", "-z", "--index-info").input(lines)));
        trees.add(id(scratch.indexed(GitCommand.of("write-tree")), git));
      }
    }
    if (!trees.get(trees.size() - 1).equals(target)) {
      throw new Failure(
          ErrorCode.CHANGED_SINCE,
          "The series does not add up to the original change, so nothing was committed.",
          "Run the split again, or commit the change whole.");
    }
    return trees;
  }

  /** The id that a command prints, ahead of any warning. */
  static String id(GitCommand command, GitWriter git) {
    return git.run(command).lines().findFirst().orElseThrow();
  }

  private String indexLines(Piece piece) {
    StringBuilder lines = new StringBuilder();
    for (String path : new LinkedHashSet<>(List.of(piece.file().from(), piece.file().path()))) {
      Entry entry = entries.get(path);
      if (entry != null) {
        String blob = piece.hunk() == null ? entry.newBlob : splice(path, entry, piece.hunk());
        lines.append(entry.mode).append(' ').append(blob).append('\t').append(path).append('\0');
      }
    }
    return lines.toString();
  }

  /** Stores the old content with this hunk and the earlier ones taken from the new. */
  private String splice(String path, Entry entry, Hunk next) {
    List<Hunk> hunks = applied.computeIfAbsent(path, unused -> new ArrayList<>());
    hunks.add(next);
    hunks.sort(Comparator.comparingInt(Hunk::oldFrom));
    List<String> old = lines(entry.oldBlob);
    List<String> fresh = lines(entry.newBlob);
    StringBuilder content = new StringBuilder();
    int done = 0;
    for (Hunk hunk : hunks) {
      old.stream().limit(hunk.oldFrom()).skip(done).forEach(content::append);
      fresh.stream().limit(hunk.newTo()).skip(hunk.newFrom()).forEach(content::append);
      done = hunk.oldTo();
    }
    old.stream().skip(done).forEach(content::append);
    byte[] bytes = content.toString().getBytes(ISO_8859_1);
    return id(
        GitCommand.of("hash-object", "-w", "--no-filters", "--stdin").input(in -> in.write(bytes)),
        git);
  }

  /** With their line ends, and one character for each byte, whatever the encoding. */
  private List<String> lines(String blob) {
    String text =
        git.repo().stream(
                GitCommand.of("cat-file", "blob", blob),
                out -> new String(out.readAllBytes(), ISO_8859_1))
            .out();
    return List.of(text.split("(?<=\n)"));
  }
}
