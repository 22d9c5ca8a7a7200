package gitagent.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import gitagent.host.Cancellation;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the versions of a repository's credential files and learns their values: those on disk, in
 * the index, in recent history, and in any object that a call or its result names. It remembers the
 * objects that it has seen, so only the first search reads the history.
 */
final class CredentialSearch {
  /** Of all refs, stashes and reflogs together. It bounds the first search in a long history. */
  private static final int RECENT_COMMITS = 2_000;

  private static final int MOST_BYTES = 256 * 1024;
  private static final int MOST_NAMES = 500;
  private static final Pattern ID = Pattern.compile("\\b[0-9a-f]{7,64}\\b");
  private static final Pattern FULL_ID = Pattern.compile("[0-9a-f]{40,}");

  private final Repo repo;
  private final KnownValues known;
  private final Set<String> seenCommits = new HashSet<>();
  private final Set<String> seenTrees = new HashSet<>();
  private final Set<String> seenBlobs = new HashSet<>();

  private final Set<String> listedPaths = new HashSet<>();
  private String indexStamp = "";

  /** Blobs to read. {@code NONE} marks one without a name, which is judged by its content. */
  private final Map<String, SecretFile> waiting = new LinkedHashMap<>();

  CredentialSearch(Repo repo, KnownValues known) {
    // The result of an interrupted request is still redacted.
    this.repo = repo.fresh(new Cancellation());
    this.known = known;
  }

  /** Ignored files too: no tool reads them, but a hook may print what they hold. */
  static void inFolder(Path folder, KnownValues known) {
    for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
      onDisk(folder, name, known);
    }
  }

  private static void onDisk(Path root, String path, KnownValues known) {
    SecretFile kind = SecretFile.of(path);
    if (kind != SecretFile.NONE) {
      File file = new File(root.toFile(), path);
      try (InputStream in =
          file.isFile() ? Files.newInputStream(file.toPath()) : InputStream.nullInputStream()) {
        known.learn(kind, new String(in.readNBytes(MOST_BYTES), UTF_8));
      } catch (IOException unreadable) {
        // Then git cannot show it either.
      }
    }
  }

  void run(JsonNode args, JsonNode output) {
    List<String> words = strings(args).toList();
    inFolder(repo.root(), known);
    // Any other command that shows an untracked file also shows its name.
    inIndex(words.stream().anyMatch(word -> word.startsWith("--untr")));
    listedPaths.forEach(path -> onDisk(repo.root(), path, known));
    try {
      inHistory(words, output);
    } finally {
      readWaiting();
    }
  }

  /** Listing a large index costs as much as a status, so it is done once for each version of it. */
  private void inIndex(boolean untrackedToo) {
    File index = repo.layout().gitDir().resolve("index").toFile();
    String stamp = index.lastModified() + " " + index.length();
    if (untrackedToo || !stamp.equals(indexStamp)) {
      GitCommand files = GitCommand.of("ls-files", "-z", "--stage");
      listedPaths.addAll(list(files.withIf(untrackedToo, "--others", "--exclude-standard")));
      indexStamp = stamp;
    }
  }

  private void inHistory(List<String> words, JsonNode output) {
    List<String> commits =
        new ArrayList<>(
            lines(GitCommand.of("rev-list", "--all", "--reflog", "-" + RECENT_COMMITS)));
    Set<String> covered = commits.size() < RECENT_COMMITS ? Set.copyOf(commits) : Set.of();
    for (String[] object : resolve(revisions(words))) {
      if (object[1].equals("blob")) {
        waiting.putIfAbsent(object[0], SecretFile.NONE);
      } else if (!covered.contains(object[0]) && seenTrees.add(object[0])) {
        list(GitCommand.of("ls-tree", "-r", "-z", object[0]));
        commits.addAll(object[1].equals("commit") ? List.of(object[0]) : List.of());
      }
    }
    Set<String> fields = Set.copyOf(strings(output).toList());
    for (String[] object : resolve(ids(fields))) {
      if (object[1].equals("commit")) {
        commits.add(object[0]);
      } else if (object[1].equals("blob") && fields.contains(object[0])) {
        waiting.putIfAbsent(object[0], SecretFile.NONE);
      }
    }
    List<String> unseen = commits.stream().filter(seenCommits::add).toList();
    if (!unseen.isEmpty()) {
      list(
          GitCommand.of(
                  "diff-tree", "--stdin", "-r", "-z", "-c", "--raw", "--root", "--no-commit-id")
              .input(String.join("\n", unseen) + "\n"));
    }
  }

  private static Stream<String> strings(JsonNode node) {
    return node.isTextual()
        ? Stream.of(node.asText())
        : node.valueStream().flatMap(CredentialSearch::strings);
  }

  /** Each argument that may be a revision, with ranges split and the path of "rev:path" cut off. */
  private static List<String> revisions(List<String> words) {
    return words.stream()
        .filter(word -> !word.startsWith("-") && word.length() < 256 && !Chars.hasAny(word, "\n\0"))
        .flatMap(word -> Stream.of(word.split(":", -1)[0].split("\\.{2,3}", -1)))
        .filter(word -> !word.isBlank())
        .limit(MOST_NAMES)
        .toList();
  }

  private Collection<String> ids(Collection<String> texts) {
    Set<String> ids = new LinkedHashSet<>();
    texts.forEach(text -> ID.matcher(text).results().map(MatchResult::group).forEach(ids::add));
    return ids.stream().filter(id -> !seenCommits.contains(id)).limit(MOST_NAMES).toList();
  }

  /** The id and the type of each name that is an object. */
  private List<String[]> resolve(Collection<String> names) {
    if (names.isEmpty()) {
      return List.of();
    }
    GitCommand check =
        GitCommand.of("cat-file", "--batch-check=%(objectname) %(objecttype)")
            .input(String.join("^{}\n", names) + "^{}\n");
    return lines(check).stream()
        .filter(line -> line.matches("[0-9a-f]+ (commit|tree|blob)"))
        .map(line -> line.split(" ", 2))
        .toList();
  }

  /**
   * Takes the credential files from a listing, and gives their paths. An entry is a path, "fields,
   * tab, path", or a raw diff's ":fields" and then a path, which names both sides and so also a
   * file that was since deleted.
   */
  private List<String> list(GitCommand listing) {
    List<String> paths = new ArrayList<>();
    StringBuilder raw = new StringBuilder();
    repo.each(
        offline(listing),
        record -> {
          if (raw.isEmpty() && record.startsWith(":") && record.matches(":+\\d{6} .*")) {
            raw.append(record).append('\t');
            return;
          }
          String entry = raw + record;
          raw.setLength(0);
          int tab = entry.indexOf('\t');
          SecretFile kind = SecretFile.of(entry.substring(tab + 1));
          if (kind != SecretFile.NONE) {
            paths.add(entry.substring(tab + 1));
            FULL_ID
                .matcher(entry.substring(0, tab + 1))
                .results()
                .map(MatchResult::group)
                .filter(seenBlobs::add)
                .forEach(blob -> waiting.put(blob, kind));
          }
        });
    return paths;
  }

  private void readWaiting() {
    if (waiting.isEmpty()) {
      return;
    }
    GitCommand read =
        GitCommand.of("cat-file", "--batch=%(objectsize)")
            .input(String.join("\n", waiting.keySet()) + "\n");
    repo.stream(
        offline(read),
        out -> {
          InputStream in = new BufferedInputStream(out);
          for (Map.Entry<String, SecretFile> blob : waiting.entrySet()) {
            learn(blob.getKey(), blob.getValue(), nextBlob(in));
          }
          return true;
        });
    waiting.clear();
  }

  private void learn(String blob, SecretFile named, String text) {
    SecretFile kind = named == SecretFile.NONE ? SettingLines.guess(text) : named;
    known.learn(kind, text);
    if (kind == SecretFile.ENV || kind == SecretFile.ALL_VALUES) {
      known.learnBlob(blob);
    }
  }

  /** The start of the next blob of a batch; nothing for one that git lacks. */
  private static String nextBlob(InputStream in) throws IOException {
    StringBuilder header = new StringBuilder();
    for (int c = in.read(); c >= 0 && c != '\n'; c = in.read()) {
      header.append((char) c);
    }
    if (!header.toString().matches("\\d+")) {
      return "";
    }
    long size = Long.parseLong(header.toString());
    byte[] start = in.readNBytes((int) Math.min(size, MOST_BYTES));
    in.skipNBytes(size - start.length + 1);
    return new String(start, UTF_8);
  }

  private List<String> lines(GitCommand command) {
    return repo.attempt(offline(command)).out().lines().toList();
  }

  /** A partial clone would otherwise download each old version. */
  private static GitCommand offline(GitCommand command) {
    return command.variable("GIT_NO_LAZY_FETCH", "1");
  }
}
