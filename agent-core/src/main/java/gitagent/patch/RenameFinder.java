package gitagent.patch;

import gitagent.error.Failure;
import gitagent.git.GitCommand;
import gitagent.git.Repo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Pairs deleted files with new ones, where git can tell cheaply. It remembers its last answer,
 * since a poll asks the same again and again.
 */
final class RenameFinder {
  private static final int MOST_FILES = 500;
  private static final long MOST_BYTES = 32 << 20;
  private static final Duration LIMIT = Duration.ofSeconds(3);
  private static final GitCommand RENAMES =
      GitCommand.of("diff", "-M", "-l" + MOST_FILES, "--diff-filter=R", "--name-status", "-z");

  private List<String> askedFor = List.of();
  private Map<String, String> answer = Map.of();

  /** The old path of each renamed file among the rows of one group, by its new path. */
  synchronized Map<String, String> among(List<ChangeList.Entry> rows, Repo repo) {
    List<ChangeList.Entry> deleted = ofKind(rows, ChangeList.Kind.DELETED);
    List<ChangeList.Entry> added = ofKind(rows, ChangeList.Kind.ADDED);
    if (deleted.isEmpty() || added.isEmpty()) {
      return Map.of();
    }
    boolean staged = deleted.get(0).side() == PatchText.Side.STAGED;
    if (!staged && Math.max(deleted.size(), added.size()) > MOST_FILES) {
      return Map.of();
    }
    List<String> question =
        staged
            ? List.of(deleted.get(0).stamp(repo))
            : Stream.concat(deleted.stream(), added.stream())
                .map(row -> row.path() + row.stamp(repo))
                .toList();
    if (!question.equals(askedFor)) {
      answer = staged ? read(repo, RENAMES.with("--cached")) : onDisk(repo, deleted, added);
      askedFor = question;
    }
    return answer;
  }

  private static List<ChangeList.Entry> ofKind(List<ChangeList.Entry> rows, ChangeList.Kind kind) {
    return rows.stream().filter(row -> row.kind() == kind && row.path().isText()).toList();
  }

  private static Map<String, String> onDisk(
      Repo repo, List<ChangeList.Entry> deleted, List<ChangeList.Entry> added) {
    List<String> small = new ArrayList<>();
    long room = MOST_BYTES;
    for (ChangeList.Entry row : added) {
      long size = row.path().in(repo.root()).toFile().length();
      // Git would pair any two empty files.
      if (size > 0 && size <= room) {
        room -= size;
        small.add(row.path().toString());
      }
    }
    List<String> gone = deleted.stream().map(row -> row.path().toString()).toList();
    try (MovedFiles moved = new MovedFiles(repo, gone, small)) {
      return read(moved.view(), moved.on(RENAMES));
    } catch (Failure vanished) {
      // A file can go while it is being looked at. The rows are still true without their pairing.
      return Map.of();
    }
  }

  private static Map<String, String> read(Repo repo, GitCommand renames) {
    String[] fields = repo.within(LIMIT, renames).orElse("").split("\0", -1);
    Map<String, String> sources = new HashMap<>();
    for (int at = 0; at + 2 < fields.length; at += 3) {
      sources.put(fields[at + 2], fields[at + 1]);
    }
    sources.entrySet().removeIf(pair -> (pair.getKey() + pair.getValue()).contains("\uFFFD"));
    return sources;
  }
}
