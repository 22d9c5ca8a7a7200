package gitagent.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Git objects that a change left unreachable, kept in a pack outside git's store. A ref would show
 * in logs and leave with a mirror push, and anything weaker is lost to gc.
 */
final class Keepsakes {
  private static final int EMPTY_PACK_BYTES = 12 + 32;
  private static final int STATE_FILE_BYTES = 4 << 20;
  private static final Pattern OBJECT_ID = Pattern.compile("\\b(?:[0-9a-f]{64}|[0-9a-f]{40})\\b");

  private Keepsakes() {}

  /** Packs what only the old values reach, and gives the pack's size. */
  static long pack(
      Repo repo, Before before, List<Change> changes, Map<Key, String> after, Contents contents)
      throws IOException {
    Set<String> live = new HashSet<>();
    after.forEach(
        (key, value) -> {
          // A remote-tracking ref can be pruned at any time.
          if (key.is(Part.REF) && !key.isIncidental() && !value.startsWith(GitParts.SYMBOLIC)) {
            live.add(value);
          }
        });
    live.add(GitParts.head(after).commit());
    live.remove("");
    Set<String> tips = new HashSet<>();
    for (Change change : changes) {
      if (change.is(Part.STATE)) {
        tips.addAll(mentioned(Node.parse(change.from()), contents));
      } else if (!change.is(Part.INDEX)
          || before.marked(Before.Mark.EDITED).contains(change.name())) {
        tips.addAll(needed(change.reversed()));
      }
    }
    tips.removeAll(live);
    List<String> revisions = new ArrayList<>(present(repo, tips));
    if (revisions.isEmpty()) {
      return 0;
    }
    live.forEach(id -> revisions.add("^" + id));
    Vault vault = new Vault(repo.layout());
    Path draft = vault.temporary();
    GitCommand pack =
        GitCommand.of("pack-objects", "--revs", "--stdout", "-q", "--missing=allow-any")
            .input(Records.feed(revisions, '\n'));
    long size;
    try (OutputStream file = Disk.create(draft)) {
      size = repo.read(pack, out -> out.transferTo(file));
    }
    if (size <= EMPTY_PACK_BYTES) {
      Files.delete(draft);
      return 0;
    }
    Path name = vault.pack(before.label().id());
    Disk.publish(draft, name);
    Disk.sync(Objects.requireNonNull(name.getParent()));
    return size;
  }

  static void unpack(GitWriter git, Path pack) {
    if (Files.exists(pack)) {
      git.run(GitCommand.of("unpack-objects", "-q").input(in -> Files.copy(pack, in)));
    }
  }

  /** The objects that must exist for a ref, a stash or an index entry to take its new value. */
  static List<String> needed(Change change) {
    String to = change.to();
    if (to.isEmpty()) {
      return List.of();
    }
    return switch (change.key().part()) {
      case HEAD -> Stream.of(Head.parse(to).commit()).filter(id -> !id.isEmpty()).toList();
      case REF -> to.startsWith(GitParts.SYMBOLIC) ? List.of() : List.of(to);
      case STASH -> List.of(GitParts.stashCommit(change.name()));
      case INDEX ->
          Index.lines(to).stream()
              .filter(line -> !line.isSubmodule() && !line.isIntended() && !line.skipsWorktree())
              .map(Index.Line::id)
              .toList();
      case CONFIG, FILE, STATE -> List.of();
    };
  }

  /** Those of the objects that git has. */
  static Set<String> present(Repo repo, Collection<String> ids) {
    if (ids.isEmpty()) {
      return Set.of();
    }
    GitCommand check =
        GitCommand.of("cat-file", "--buffer", "--batch-check=%(objectname)")
            .variable("GIT_NO_LAZY_FETCH", "1")
            .input(Records.feed(ids, '\n'));
    return Records.lines(repo, check).stream()
        .filter(line -> !line.contains(" "))
        .collect(Collectors.toSet());
  }

  /** A merge or rebase names the commits that it still needs in its state files. */
  private static List<String> mentioned(Node file, Contents contents) throws IOException {
    if (!file.is(Node.Kind.FILE)) {
      return List.of();
    }
    try (InputStream in = Files.newInputStream(contents.path(file.content()))) {
      return OBJECT_ID
          .matcher(new String(in.readNBytes(STATE_FILE_BYTES), UTF_8))
          .results()
          .map(java.util.regex.MatchResult::group)
          .filter(id -> id.length() == contents.zeroId().length() && !id.equals(contents.zeroId()))
          .toList();
    }
  }
}
