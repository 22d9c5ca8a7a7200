package gitagent.rehearsal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.contract.Effect;
import gitagent.error.Failure;
import gitagent.git.BlobTexts;
import gitagent.git.Commit;
import gitagent.git.GitCommand;
import gitagent.git.ObjectFormat;
import gitagent.git.ObjectId;
import gitagent.git.Operation;
import gitagent.git.Repo;
import gitagent.git.RepoPath;
import gitagent.git.Transition;
import gitagent.git.TreeListing;
import gitagent.worktree.DirtyPaths;
import gitagent.worktree.FileState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The versions of files that exist after a step, among which earlier content may live on. */
final class Versions {
  private static final int MOST_BYTES_AHEAD = 64 << 10;

  private final Difference difference;
  private final Effect effect;
  private final Repo repo;
  private final Map<ObjectId, Optional<TextVersion>> texts = new HashMap<>();
  private List<ObjectId> expected = List.of();
  private Map<ObjectId, String> readAhead = Map.of();
  private @Nullable Set<ObjectId> kept;
  private @Nullable DirtyPaths dirty;
  private @Nullable List<RepoPath> newHomes;
  private @Nullable List<TreeListing.BlobChange> stashed;

  Versions(Difference difference, Effect effect) {
    this.difference = difference;
    this.effect = effect;
    repo = difference.repo;
  }

  /** Whether the step put exactly this content in a file, the index, a stash or a commit. */
  boolean keeps(ObjectId id) {
    if (kept == null) {
      Set<ObjectId> ids = new HashSet<>();
      effect.files().values().forEach(file -> idOf(file.to()).ifPresent(ids::add));
      effect
          .index()
          .values()
          .forEach(entries -> entries.to().forEach(entry -> ids.add(entry.id())));
      TreeListing.changedBy(repo, effect.made().stream().map(Commit::hash).toList())
          .forEach(change -> ids.add(change.to()));
      // A stash whose pop is aborted still holds what the pop brought.
      boolean popping = difference.before.operation().equals(Optional.of(Operation.STASH_POP));
      effect.stashes().to().stream()
          .filter(stash -> popping || !effect.stashes().from().contains(stash))
          .forEach(stash -> inStash(stash.hex()).forEach(change -> ids.add(change.to())));
      kept = ids;
    }
    return kept.contains(id);
  }

  /** The id of a file's raw bytes, or of a link's target. */
  Optional<ObjectId> idOf(FileState state) {
    if (!state.is(FileState.Kind.LINK)) {
      return Optional.of(state)
          .filter(file -> file.is(FileState.Kind.FILE))
          .map(file -> ObjectId.of(file.content()));
    }
    byte[] target = state.content().getBytes(UTF_8);
    MessageDigest digest = difference.format.start("blob", target.length);
    digest.update(target);
    return Optional.of(ObjectFormat.finish(digest));
  }

  /** The edited, staged and untracked files of a stash. */
  List<TreeListing.BlobChange> inStash(String hash) {
    List<String> commits = new ArrayList<>(repo.log(List.of("-1", hash)).get(0).parents());
    commits.add(hash);
    return TreeListing.changedBy(repo, commits.subList(commits.size() > 1 ? 1 : 0, commits.size()));
  }

  /** Whether each of these changes is in the file at its path now. */
  boolean allLiveOn(List<TreeListing.BlobChange> changes) {
    for (TreeListing.BlobChange change : changes) {
      RepoPath path = change.path();
      boolean lives =
          change.to().isZero()
              ? !difference.after.hasFile(path)
              : keeps(change.to()) || livesOn(text(change.to()), change.from(), now(path).stream());
      if (!lives) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether an edit of a file is still among the uncommitted work, where a merge may have joined it
   * with other changes or moved it to a new name.
   */
  boolean isCarried(
      RepoPath path, Supplier<Optional<TextVersion>> edited, @Nullable ObjectId base) {
    boolean stays = isUncommitted(path) || (!effect.index().containsKey(path) && base == null);
    List<RepoPath> places =
        !difference.after.hasFile(path) ? newHomes() : stays ? List.of(path) : List.of();
    if (!places.isEmpty()) {
      return livesOn(edited.get(), base, places.stream().flatMap(place -> now(place).stream()));
    }
    // A file that ends up clean has the edit only if the commit that it now matches made it too.
    return base != null
        && difference.after.hasFile(path)
        && !endsAs(path, base)
        && edited
            .get()
            .flatMap(
                edit ->
                    now(path)
                        .flatMap(later -> text(base).map(old -> mergesAsNothing(edit, later, old))))
            .orElse(false);
  }

  private boolean isUncommitted(RepoPath path) {
    if (dirty == null) {
      dirty = DirtyPaths.of(repo);
    }
    return dirty.edited().contains(path) || path.isWithin(dirty.untracked());
  }

  /** The written files to which the edits of a removed one may have moved. */
  private List<RepoPath> newHomes() {
    if (newHomes == null) {
      newHomes =
          effect.files().keySet().stream()
              .filter(difference.after::hasFile)
              .filter(this::isUncommitted)
              .toList();
    }
    return newHomes;
  }

  private boolean endsAs(RepoPath path, ObjectId id) {
    Transition<FileState> file = effect.files().get(path);
    return file != null && idOf(file.to()).equals(Optional.of(id));
  }

  /** Whether a change is in another version of its file. */
  boolean livesOnIn(TreeListing.BlobChange change, ObjectId later) {
    return change.to().equals(later)
        || (!later.isZero() && livesOn(text(change.to()), change.from(), text(later).stream()));
  }

  /** Whether a version has no line but those of the committed one and of a stash's. */
  boolean comesFromStash(RepoPath path, ObjectId version, @Nullable ObjectId committed) {
    if (stashed == null) {
      stashed =
          difference.before.stashes().stream()
              .flatMap(stash -> inStash(stash.hash()).stream())
              .toList();
    }
    return stashed.stream()
        .filter(change -> change.path().equals(path))
        .anyMatch(
            change ->
                change.to().equals(version)
                    || text(version)
                        .filter(
                            text ->
                                textOrEmpty(change.to())
                                    .counts()
                                    .keySet()
                                    .containsAll(text.without(textOrEmpty(committed))))
                        .isPresent());
  }

  private boolean livesOn(
      Optional<TextVersion> edited, @Nullable ObjectId base, Stream<TextVersion> candidates) {
    TextVersion old = textOrEmpty(base);
    return edited.isPresent()
        && candidates.anyMatch(
            later ->
                edited.get().livesOnIn(later, old) || mergesAsNothing(edited.get(), later, old));
  }

  /** Whether merging an edit into a later version leaves that as it is. Moved lines count too. */
  private boolean mergesAsNothing(TextVersion edited, TextVersion later, TextVersion base) {
    if (edited.equals(base)
        || later.equals(base)
        || !later.counts().keySet().containsAll(edited.without(base))) {
      return false;
    }
    try {
      // These files go when the shadow does.
      Path place = Files.createTempDirectory(repo.layout().temporary(), "merge");
      GitCommand merge = GitCommand.of("merge-file", "--stdout");
      for (TextVersion version : List.of(later, base, edited)) {
        merge =
            merge.with(
                Files.write(Files.createTempFile(place, "", ""), version.bytes()).toString());
      }
      var merged = repo.stream(merge, InputStream::readAllBytes);
      return merged.ok() && Arrays.equals(merged.out(), later.bytes());
    } catch (IOException e) {
      throw Failure.io("compare the versions of a file", e);
    }
  }

  private TextVersion textOrEmpty(@Nullable ObjectId blob) {
    return blob == null ? TextVersion.EMPTY : text(blob).orElse(TextVersion.EMPTY);
  }

  /** The file after the step. One that the shadow left out is as it is in the real work tree. */
  Optional<TextVersion> now(RepoPath path) {
    return TextVersion.of(
        effect.files().containsKey(path) ? path.in(repo.root()) : difference.earlier.locate(path));
  }

  /** Notes the blobs that may be asked for next, so that the small ones cost one process in all. */
  void expect(List<ObjectId> blobs) {
    expected = blobs;
    readAhead = Map.of();
  }

  Optional<TextVersion> text(ObjectId blob) {
    if (!texts.containsKey(blob) && expected.contains(blob)) {
      readAhead = BlobTexts.upTo(MOST_BYTES_AHEAD, repo, expected);
      expected = List.of();
    }
    String early = readAhead.get(blob);
    if (early != null) {
      return TextVersion.of(early.getBytes(ISO_8859_1));
    }
    if (!texts.containsKey(blob)) {
      texts.clear();
      BlobTexts.upTo(TextVersion.MOST_BYTES, repo, List.of(blob))
          .forEach((id, text) -> texts.put(id, TextVersion.of(text.getBytes(ISO_8859_1))));
    }
    return texts.getOrDefault(blob, Optional.empty());
  }
}
