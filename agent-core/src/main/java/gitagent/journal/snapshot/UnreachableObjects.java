package gitagent.journal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.git.GitCommand;
import gitagent.git.GitWriter;
import gitagent.git.IndexEntry;
import gitagent.git.ObjectId;
import gitagent.git.RawRecords;
import gitagent.git.Repo;
import gitagent.host.Disk;
import gitagent.journal.log.JournalPaths;
import gitagent.worktree.FileState;
import gitagent.worktree.PrivateFiles;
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
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Git objects that a change left unreachable, kept in a pack outside git's store. A ref would show
 * in logs and leave with a mirror push, and anything weaker is lost to gc.
 */
public final class UnreachableObjects {
  private static final int EMPTY_PACK_BYTES = 12 + 32;
  private static final int STATE_FILE_BYTES = 4 << 20;
  private static final Pattern OBJECT_ID = Pattern.compile("\\b(?:[0-9a-f]{64}|[0-9a-f]{40})\\b");

  private UnreachableObjects() {}

  /** Packs what only the old values reach, and gives the pack's size. */
  static long pack(
      Repo repo,
      StateBefore before,
      List<PartChange> changes,
      Map<PartKey, String> after,
      ContentStore contents)
      throws IOException {
    Set<ObjectId> live = new HashSet<>();
    after.forEach(
        (key, value) -> {
          // A remote-tracking ref can be pruned at any time, so it does not keep an object alive.
          if (key.is(PartKind.REF) && !key.isIncidental() && !value.startsWith(GitState.SYMBOLIC)) {
            live.add(ObjectId.of(value));
          }
        });
    Optional.ofNullable(GitState.head(after).commit()).ifPresent(live::add);
    Set<ObjectId> tips = new HashSet<>();
    for (PartChange change : changes) {
      if (change.is(PartKind.STATE)) {
        tips.addAll(mentioned(change.file().from(), contents));
      } else if (change.is(PartKind.WORKTREE)) {
        tips.addAll(behind(change.key(), change.from(), contents));
      } else if (!change.is(PartKind.INDEX)
          || before.marked(StateBefore.Mark.EDITED).contains(change.path())) {
        tips.addAll(needed(change.reversed()));
      }
    }
    tips.removeAll(live);
    List<String> revisions =
        new ArrayList<>(present(repo, tips).stream().map(ObjectId::hex).toList());
    if (revisions.isEmpty()) {
      return 0;
    }
    live.forEach(id -> revisions.add("^" + id));
    JournalPaths journal = new JournalPaths(repo.layout());
    Path draft = journal.temporary();
    GitCommand pack =
        GitCommand.of("pack-objects", "--revs", "--stdout", "-q", "--missing=allow-any")
            .input(RawRecords.feed(revisions, '\n'));
    long size;
    try (OutputStream file = PrivateFiles.create(draft)) {
      size = repo.read(pack, out -> out.transferTo(file));
    }
    if (size <= EMPTY_PACK_BYTES) {
      Files.delete(draft);
      return 0;
    }
    Path name = journal.pack(before.origin().id());
    PrivateFiles.publish(draft, name);
    Disk.sync(Objects.requireNonNull(name.getParent()));
    return size;
  }

  public static void unpack(GitWriter git, Path pack) {
    if (Files.exists(pack)) {
      git.run(GitCommand.of("unpack-objects", "-q").input(in -> Files.copy(pack, in)));
    }
  }

  /** The objects that must exist for a ref, a stash or an index entry to take its new value. */
  public static List<ObjectId> needed(PartChange change) {
    String to = change.to();
    if (to.isEmpty()) {
      return List.of();
    }
    return switch (change.key().kind()) {
      case HEAD -> Stream.ofNullable(GitState.head(to).commit()).toList();
      case REF -> to.startsWith(GitState.SYMBOLIC) ? List.of() : List.of(ObjectId.of(to));
      case STASH -> List.of(ObjectId.of(GitState.stashCommit(change.name())));
      case INDEX ->
          change.entriesAfter().stream()
              .filter(line -> !line.isSubmodule() && !line.isIntended() && !line.skipsWorktree())
              .map(IndexEntry::id)
              .toList();
      case WORKTREE -> Stream.ofNullable(WorktreeImage.head(to).commit()).toList();
      case CONFIG, FILE, STATE, SUBMODULE -> List.of();
    };
  }

  /** All the objects that a value rests on, also those that only hold a file's bytes. */
  public static List<ObjectId> behind(PartKey key, String value, ContentStore contents)
      throws IOException {
    if (key.is(PartKind.STATE)) {
      return mentioned(FileState.parse(value), contents);
    } else if (key.is(PartKind.FILE)) {
      FileState file = FileState.parse(value);
      return file.is(FileState.Kind.FILE) && !contents.has(file) ? List.of(file.id()) : List.of();
    }
    List<ObjectId> ids = new ArrayList<>(needed(new PartChange(key, "", value)));
    Optional<WorktreeImage> image =
        key.is(PartKind.WORKTREE) ? WorktreeImage.find(value, contents) : Optional.empty();
    if (image.isPresent()) {
      ids.addAll(image.get().objects());
      for (FileState file : image.get().files(PartKind.STATE).values()) {
        ids.addAll(mentioned(file, contents));
      }
    }
    return ids;
  }

  /** Those of the objects that git has. */
  public static Set<ObjectId> present(Repo repo, Collection<ObjectId> ids) {
    if (ids.isEmpty()) {
      return Set.of();
    }
    GitCommand check =
        GitCommand.of("cat-file", "--buffer", "--batch-check=%(objectname)")
            .variable("GIT_NO_LAZY_FETCH", "1")
            .input(RawRecords.feed(ids.stream().map(ObjectId::hex).toList(), '\n'));
    return RawRecords.lines(repo, check).stream()
        .filter(line -> !line.contains(" "))
        .map(ObjectId::of)
        .collect(Collectors.toSet());
  }

  /** A merge or rebase names the commits that it still needs in its state files. */
  private static List<ObjectId> mentioned(FileState file, ContentStore contents)
      throws IOException {
    if (!contents.has(file)) {
      return List.of();
    }
    try (InputStream in = Files.newInputStream(contents.locate(file.id()))) {
      return OBJECT_ID
          .matcher(new String(in.readNBytes(STATE_FILE_BYTES), UTF_8))
          .results()
          .map(MatchResult::group)
          .filter(hex -> hex.length() == contents.format().zero().hex().length())
          .map(ObjectId::of)
          .filter(id -> !id.isZero())
          .toList();
    }
  }
}
