package gitagent.knowledge.disk;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.ObjectFormat;
import gitagent.knowledge.item.ItemContent;
import gitagent.text.Json;
import gitagent.worktree.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What this machine knows of its exchanges with a remote. Items appear in it only as hashes, so a
 * purge has nothing to take out. Change it under the state's lock.
 */
public final class SyncLedger {
  /** The hash of a file that is not there. */
  public static final String ABSENT = "";

  /**
   * Where one file stands. Each text is a hash, or null for none.
   *
   * @param agreed what both sides last held
   * @param sent what a push was about to give the remote, which may not have landed
   * @param sentAt the place of that push's version in the remote's history
   * @param offered the remote's side, as a waiting candidate shows it
   * @param declined the remote's side, which the person rejected
   */
  public record Standing(
      String scope,
      String path,
      String agreed,
      @Nullable String sent,
      int sentAt,
      @Nullable String offered,
      @Nullable String declined) {}

  /**
   * A purge that this machine made or has heard of.
   *
   * @param item the hash of the item's label
   * @param versions how many versions main had then; a purge never changes that number
   * @param unshared if the item had never been in a sync, the {@link #gist} of each of its texts.
   *     The purge then concerns a remote only if that has one of them
   */
  public record Purged(String scope, String item, String id, int versions, List<String> unshared) {}

  /** A folder on the remote that a scope has been matched with, now or before. */
  public record Link(String scope, String folder) {}

  /**
   * The file's form. The remote in use is the last of the list.
   *
   * @param signed whether that remote has ever had a signed version
   */
  public record Stored(
      List<String> remotes,
      boolean signed,
      List<String> machines,
      List<Link> links,
      List<Standing> files,
      List<Purged> purges) {}

  public boolean signed;
  public final Set<Link> links;
  public final Set<String> machines;
  public final List<Purged> purges;
  private final StateHome home;
  private final String saved;
  private final List<String> remotes;
  private final Map<String, Standing> files = new TreeMap<>();

  private SyncLedger(StateHome home, String saved, Stored stored) {
    this.home = home;
    this.saved = saved;
    remotes = new ArrayList<>(stored.remotes());
    signed = stored.signed();
    links = new LinkedHashSet<>(stored.links());
    machines = new TreeSet<>(stored.machines());
    purges = new ArrayList<>(stored.purges());
    stored.files().forEach(this::put);
  }

  public static SyncLedger read(StateHome home) {
    String text = StateHome.read(file(home)).orElse("{}");
    try {
      return new SyncLedger(home, text, Json.record(Json.parse(text), Stored.class));
    } catch (Failure | IllegalArgumentException damaged) {
      throw new Failure(
          ErrorCode.INVALID_STATE,
          file(home) + " is damaged.",
          "Move it away, then run `git-agent state sync URL`. No item is kept in it.");
    }
  }

  private static Path file(StateHome home) {
    return home.directory().resolve("sync-v1.json");
  }

  public void save() throws IOException {
    String text =
        Json.write(
            Json.of(
                new Stored(
                    remotes,
                    signed,
                    List.copyOf(machines),
                    List.copyOf(links),
                    List.copyOf(files.values()),
                    purges)));
    if (!text.equals(saved)) {
      PrivateFiles.replace(file(home), text);
    }
  }

  /** Whether nothing was saved between the reading of the two. */
  public boolean isSameAs(SyncLedger other) {
    return saved.equals(other.saved);
  }

  public static String hash(@Nullable String content) {
    return content == null ? ABSENT : ObjectFormat.SHA256.blobOf(ItemContent.bytes(content)).hex();
  }

  /** A hash that is the same for one sentence, whenever it was learnt. */
  public static String gist(String content) {
    return hash(content.replaceFirst("\\A---\nlearned: .*\n---\n", ""));
  }

  /** Whether a sync has ever had to do with this file. */
  public boolean knows(String scope, String path) {
    return files.containsKey(scope + hash(path));
  }

  public Optional<String> remote() {
    return remotes.stream().reduce((earlier, later) -> later);
  }

  /** Every remote that this machine has used, any of which may still hold a copy. */
  public List<String> remotes() {
    return List.copyOf(remotes);
  }

  public void use(String remote) {
    signed &= remote().equals(Optional.of(remote));
    remotes.remove(remote);
    remotes.add(remote);
  }

  public Standing standing(String scope, String path) {
    return files.getOrDefault(
        scope + hash(path), new Standing(scope, hash(path), ABSENT, null, 0, null, null));
  }

  /** Starts a scope afresh, from what a comparison has established. */
  public void reset(String scope, Map<String, String> agreed, Map<String, String> declined) {
    files.values().removeIf(standing -> standing.scope.equals(scope));
    agreed.forEach(
        (path, text) ->
            put(new Standing(scope, hash(path), text, null, 0, null, declined.get(path))));
  }

  public void sending(String scope, String path, @Nullable String content, int at) {
    Standing old = standing(scope, path);
    put(new Standing(scope, old.path, old.agreed, hash(content), at, null, old.declined));
  }

  public void offering(String scope, String path, @Nullable String theirs) {
    Standing old = standing(scope, path);
    put(
        new Standing(
            scope, old.path, old.agreed, old.sent, old.sentAt, hash(theirs), old.declined));
  }

  /** Notes the person's decision on the side that was offered. */
  public void decided(String scope, String path, boolean accepted) {
    Standing old = standing(scope, path);
    if (old.offered != null) {
      put(
          new Standing(
              scope,
              old.path,
              accepted ? old.offered : old.agreed,
              null,
              0,
              old.offered,
              accepted ? null : old.offered));
    }
  }

  private void put(Standing standing) {
    files.put(standing.scope + standing.path, standing);
  }
}
