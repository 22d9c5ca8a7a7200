package gitagent.rehearsal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.git.RepoPath;
import gitagent.host.Cancellation;
import gitagent.host.Exit;
import gitagent.host.Program;
import gitagent.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A repository at one moment, read with plain git and the file system. Text holds one char for each
 * byte.
 *
 * @param branch the full name of HEAD's branch; empty when it is detached
 * @param refs ids by name, with HEAD and without the stash
 * @param stashes each as "ID MESSAGE", newest first
 * @param index each path's entries, as "TAG MODE ID STAGE"
 * @param underWay the files of a merge or the like that has stopped, and those of parked work
 */
public record Observation(
    String branch,
    Map<String, String> refs,
    List<String> stashes,
    List<String> config,
    SortedMap<RepoPath, List<String>> index,
    Map<RepoPath, DiskEntry> underWay,
    SortedMap<RepoPath, DiskEntry> files) {

  private static final String READS =
      """
      git symbolic-ref -q HEAD; echo =====
      git show-ref --head; echo =====
      git log -g --format='%H %gs' refs/stash -- 2>/dev/null; echo =====
      git config --local --list; echo =====
      printf 'CHERRY_PICK_HEAD CHERRY_PICK_HEAD\\nREVERT_HEAD REVERT_HEAD\\n' |
        git cat-file --batch-check='%(rest) %(objectname)'; echo =====
      exec git ls-files -z --stage -v --debug
      """;
  private static final Pattern ENTRY =
      Pattern.compile("(?s)(\\S \\d+ \\w+ \\d)\t([^\0]*)\0.*?flags: (\\w+)\n");
  private static final int INTENT_TO_ADD = 1 << 29;
  private static final String STASH_POP = "git-agent-work/stash-pop";
  private static final List<String> OPERATION =
      List.of("MERGE_HEAD", "rebase-merge", "rebase-apply", "sequencer", STASH_POP);

  private static final RepoPath WORK_STATE = RepoPath.of("git-agent-work");

  public static Observation of(Sandbox box) {
    Exit<String> exit =
        new Program(List.of("sh", "-c", READS), box.root, box.variables, Duration.ofMinutes(1))
            .stream(null, out -> new String(out.readAllBytes(), ISO_8859_1), new Cancellation());
    assertThat(exit.code()).as(exit.err()).isZero();
    String[] parts = exit.out().split("=====\n", -1);

    Map<String, String> refs = new TreeMap<>();
    parts[1].lines().map(line -> line.split(" ", 2)).forEach(ref -> refs.put(ref[1], ref[0]));
    refs.remove("refs/stash");
    SortedMap<RepoPath, List<String>> index = new TreeMap<>();
    for (Matcher entry = ENTRY.matcher(parts[5]); entry.find(); ) {
      boolean intended = (Long.parseLong(entry.group(3), 16) & INTENT_TO_ADD) != 0;
      index
          .computeIfAbsent(RepoPath.ofRaw(entry.group(2)), path -> new ArrayList<>())
          .add(intended ? "N" + entry.group(1).substring(1) : entry.group(1));
    }
    Path gitDirectory = gitDirectory(box);
    Map<RepoPath, DiskEntry> underWay = new TreeMap<>(DiskEntry.below(gitDirectory, WORK_STATE));
    underWay.putAll(DiskEntry.below(gitDirectory, RepoPath.of("MERGE_MSG")));
    OPERATION.forEach(name -> underWay.putAll(DiskEntry.below(gitDirectory, RepoPath.of(name))));
    underWay.values().removeIf(DiskEntry::isDirectory);
    parts[4]
        .lines()
        .filter(line -> !line.endsWith(" missing"))
        .map(line -> line.split(" ", 2))
        .forEach(ref -> underWay.put(RepoPath.of(ref[0]), new DiskEntry("ref", ref[1])));
    return new Observation(
        parts[0].strip(),
        refs,
        parts[2].lines().toList(),
        parts[3].lines().sorted().toList(),
        index,
        underWay,
        workTree(box));
  }

  /** The same after a change to files alone, which takes no process to read. */
  Observation withFilesOf(Sandbox box) {
    return new Observation(branch, refs, stashes, config, index, underWay, workTree(box));
  }

  private static SortedMap<RepoPath, DiskEntry> workTree(Sandbox box) {
    SortedMap<RepoPath, DiskEntry> files = DiskEntry.below(box.root, RepoPath.ROOT);
    files.remove(RepoPath.of(".git"));
    return files;
  }

  private static Path gitDirectory(Sandbox box) {
    return Files.isDirectory(box.root.resolve(".git"))
        ? box.root.resolve(".git")
        : box.root.resolve(box.read(".git").substring("gitdir: ".length()).strip());
  }

  List<String> stashIds() {
    return stashes.stream().map(line -> line.substring(0, line.indexOf(' '))).toList();
  }

  List<RepoPath> conflicts() {
    return index.keySet().stream().filter(path -> !index.get(path).get(0).endsWith(" 0")).toList();
  }

  boolean hasOperation() {
    return underWay.keySet().stream()
        .anyMatch(path -> OPERATION.stream().anyMatch(path.raw()::startsWith));
  }

  boolean isPoppingStash() {
    return underWay.containsKey(RepoPath.of(STASH_POP));
  }

  /** Whether edits are set aside until an operation ends. */
  boolean hasParkedWork() {
    return underWay.keySet().stream()
        .anyMatch(path -> path.raw().startsWith(WORK_STATE.raw() + "/parked"));
  }

  /** The id that git would give these bytes in this repository. */
  String blobId(String bytes) {
    try {
      boolean sha256 = config.contains("extensions.objectformat=sha256");
      byte[] object = ("blob " + bytes.length() + "\0" + bytes).getBytes(ISO_8859_1);
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance(sha256 ? "SHA-256" : "SHA-1").digest(object));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** All that undo promises to restore, by name. */
  public Map<String, Object> facts() {
    Map<String, Object> facts = new TreeMap<>(refs);
    facts.putAll(Map.of("branch", branch, "stashes", stashes, "config", config));
    index.forEach((path, entries) -> facts.put("index " + path.raw(), entries));
    underWay.forEach((path, file) -> facts.put(".git/" + path.raw(), file.content()));
    files.forEach((path, file) -> facts.put("file " + path.raw(), file));
    return facts;
  }

  /** One line for each fact that is not as expected, for a failure that can be read. */
  public static List<String> difference(Map<String, ?> actual, Map<String, ?> expected) {
    Set<String> names = new TreeSet<>(actual.keySet());
    names.addAll(expected.keySet());
    return names.stream()
        .filter(name -> !Objects.equals(actual.get(name), expected.get(name)))
        .map(name -> name + " is " + actual.get(name) + " and not " + expected.get(name))
        .toList();
  }
}
