package gitagent.patch;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.git.GitCommand;
import gitagent.git.LastCounts;
import gitagent.git.ObjectFormat;
import gitagent.git.Repo;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A diff whose lines are counted only once if it is large. A commit needs its files for the
 * message, in each rehearsal and for the report, and git would compare their content every time.
 */
record CountedDiff(Function<Repo, GitCommand> command, Predicate<String> wanted) implements Patch {
  /** A smaller patch is read again in about the time that it takes to ask for its ids. */
  private static final long LARGE = 1 << 20;

  private record Entry(FileChange file, String oldBlob) {}

  @Override
  public void read(Repo repo, List<String> options, List<String> paths, PatchVisitor visitor) {
    List<Entry> entries = new ArrayList<>();
    long size =
        repo.read(
            PatchParser.command(command.apply(repo).with(options), "-p").paths(paths),
            out ->
                PatchParser.parse(
                    out, wanted, visitor, (file, old) -> entries.add(new Entry(file, old))));
    // A closer look at some of the files must not displace the counts of them all.
    boolean whole = paths.isEmpty() || repo.lastCounts().isEmpty();
    if (size >= LARGE && whole && options.stream().allMatch(option -> option.startsWith("-U"))) {
      List<LastCounts.Count> counts =
          entries.stream()
              .map(Entry::file)
              .map(file -> new LastCounts.Count(file.added(), file.removed(), file.binary()))
              .toList();
      repo.lastCounts().keep(digest(entries), counts);
    }
  }

  @Override
  public List<FileChange> files(Repo repo) {
    if (repo.lastCounts().isEmpty()) {
      return FileList.of(this, repo);
    }
    List<Entry> entries = uncounted(repo);
    Optional<List<LastCounts.Count>> known = repo.lastCounts().of(digest(entries));
    if (known.isEmpty()) {
      return FileList.of(this, repo);
    }
    List<FileChange> files = new ArrayList<>();
    for (LastCounts.Count count : known.get()) {
      FileChange file = entries.get(files.size()).file;
      files.add(
          new FileChange(
              "",
              file.path(),
              file.from(),
              file.kind(),
              file.blob(),
              count.binary(),
              count.added(),
              count.removed()));
    }
    return files;
  }

  /** The files as the patch would give them, without a look at their lines. */
  private List<Entry> uncounted(Repo repo) {
    GitCommand raw = PatchParser.command(command.apply(repo), "--raw").with("-z", "--no-abbrev");
    List<Entry> entries = new ArrayList<>();
    for (Iterator<String> records = repo.records(raw.paths(List.of())).iterator();
        records.hasNext(); ) {
      String[] fields = records.next().split(" ", 5);
      char letter = fields[4].charAt(0);
      String from = records.next();
      String path = letter == 'R' ? records.next() : from;
      String before = fields[2].equals(fields[3]) ? "" : fields[2];
      String after = fields[2].equals(fields[3]) ? "" : fields[3];
      // A patch shows a change of type as a deletion and an addition.
      if (letter == 'D' || letter == 'T') {
        entries.add(entry(path, from, FileChange.Kind.DELETED, fields[2], ""));
      }
      if (letter == 'A' || letter == 'T') {
        entries.add(entry(path, from, FileChange.Kind.ADDED, "", fields[3]));
      } else if (letter != 'D') {
        FileChange.Kind kind = letter == 'R' ? FileChange.Kind.RENAMED : FileChange.Kind.MODIFIED;
        entries.add(entry(path, from, kind, before, after));
      }
    }
    entries.removeIf(entry -> !wanted.test(entry.file.path()));
    return entries;
  }

  private static Entry entry(
      String path, String from, FileChange.Kind kind, String oldBlob, String blob) {
    return new Entry(new FileChange("", path, from, kind, blob, false, 0, 0), oldBlob);
  }

  private static String digest(List<Entry> entries) {
    MessageDigest digest = ObjectFormat.SHA256.start("changes", entries.size());
    for (Entry entry : entries) {
      FileChange file = entry.file;
      digest.update(
          String.join("\0", file.path(), file.from(), entry.oldBlob, file.blob(), "")
              .getBytes(UTF_8));
    }
    return ObjectFormat.finish(digest).hex();
  }
}
