package gitagent.knowledge.store;

import gitagent.knowledge.item.Item;
import gitagent.knowledge.item.ItemContent;
import gitagent.knowledge.item.ItemKind;
import gitagent.knowledge.item.Memory;
import gitagent.knowledge.store.VersionNote.Field;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rewrites every version without one item: its files, and the words about it in other places. */
public final class Purge {
  private static final String GONE = "(purged)";
  private static final int REVEALING_CHARS = 12;
  private static final Pattern SUPERSEDES =
      Pattern.compile("(?m)^supersedes:.*(?:\\n[ \\t]*- .*)*");

  private final StateStore store;
  private final List<String> scopes;
  private final Item item;
  private final Pattern named;
  private final Set<String> lines = new HashSet<>();
  private final Map<String, String> commits = new HashMap<>();

  /** Stands behind the rewritten copy of a version, as by signing it, and gives the final id. */
  public interface Seal {
    String apply(Version original, String copy) throws IOException;
  }

  private Purge(StateStore store, List<String> scopes, Item item) {
    this.store = store;
    this.scopes = scopes;
    this.item = item;
    named =
        Pattern.compile(
            "(?<![\\w-])(?:memory/)?" + Pattern.quote(item.name()) + "(?:\\.md)?(?![\\w-])");
  }

  /** The edits in these scopes, in any version or candidate, whose path passes a test. */
  public static List<ItemEdit> editsOf(
      StateStore store, List<String> scopes, Predicate<String> path) throws IOException {
    List<ItemEdit> found = new ArrayList<>();
    for (Version version : all(store)) {
      store.edits(version.parent(), version.id(), scopes).stream()
          .filter(edit -> path.test(edit.path()))
          .forEach(found::add);
    }
    return found;
  }

  /** Purges the item. The old objects are deleted when the transaction ends. */
  public static void run(StateStore store, List<String> scopes, Item item, VersionSigner signer)
      throws IOException {
    Purge purge = new Purge(store, scopes, item);
    purge.rewrite(
        all(store),
        Integer.MAX_VALUE,
        (original, copy) ->
            store.isSigned(original.id()) ? signer.signedIfPossible(store, copy) : copy);
    store.sweepAfterwards();
    for (Map.Entry<String, String> ref : store.refs("refs/").entrySet()) {
      store.move(ref.getKey(), ref.getValue(), purge.commits.get(ref.getValue()));
    }
  }

  /**
   * Copies one line of versions without the item in the first so many, and gives the new tip. What
   * later ones hold of it was learnt anew. No ref moves.
   */
  public static String copy(
      StateStore store, String tip, String scope, Item item, int count, Seal seal)
      throws IOException {
    Purge purge = new Purge(store, List.of(scope), item);
    purge.rewrite(store.line(tip), count, seal);
    return purge.commits.getOrDefault(tip, tip);
  }

  /** Every commit that a ref reaches, parents first. */
  private static List<Version> all(StateStore store) throws IOException {
    List<Version> all = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (String tip : store.refs("refs/").values()) {
      Deque<Version> chain = new ArrayDeque<>();
      for (String id = tip; id != null && seen.add(id); id = chain.getFirst().parent()) {
        chain.addFirst(store.version(id));
      }
      all.addAll(chain);
    }
    return all;
  }

  private void rewrite(List<Version> versions, int count, Seal seal) throws IOException {
    Set<String> touching = new HashSet<>();
    List<Version> affected = versions.subList(0, Math.min(count, versions.size()));
    Set<Version> purged = Set.copyOf(affected);
    for (Version version : affected) {
      for (ItemEdit edit : store.edits(version.parent(), version.id(), scopes)) {
        if (item.owns(edit.path())) {
          touching.add(version.id());
          Stream.ofNullable(edit.after())
              .filter(text -> !ItemContent.isOpaque(text))
              .flatMap(String::lines)
              .map(Memory::gist)
              .filter(line -> line.length() >= REVEALING_CHARS)
              .forEach(lines::add);
        }
      }
    }
    for (Version version : versions) {
      VersionNote note = version.note();
      for (Field field : List.of(Field.REASON, Field.EVIDENCE, Field.CONFLICTS)) {
        String words = note.get(field);
        if (!words.isEmpty()
            && purged.contains(version)
            && (touching.contains(version.id()) || revealsItem(words))) {
          note = note.with(field, GONE);
        }
      }
      String restored = commits.get(note.get(Field.RESTORES));
      if (restored != null) {
        note = note.with(Field.RESTORES, restored);
      }
      List<ItemEdit> edits = store.edits(version);
      List<ItemEdit> kept =
          purged.contains(version) ? edits.stream().flatMap(this::without).toList() : edits;
      String parent = commits.get(version.parent());
      // A version that the purge does not reach keeps its id and its signature.
      boolean same =
          Objects.equals(parent, version.parent())
              && kept.equals(edits)
              && note.equals(version.note())
              && !store.isMerge(version.id());
      commits.put(
          version.id(),
          same
              ? version.id()
              : seal.apply(version, store.commit(parent, kept, note, version.time())));
    }
  }

  private boolean revealsItem(String words) {
    return named.matcher(words).find() || lines.stream().anyMatch(Memory.gist(words)::contains);
  }

  /**
   * What is left of an edit when its version is replayed. A memory's name can reveal its text, so
   * the name is also removed from the supersedes lists of other memories.
   */
  private Stream<ItemEdit> without(ItemEdit edit) {
    if (!scopes.contains(edit.scope())) {
      return Stream.of(edit);
    }
    if (item.owns(edit.path())) {
      return Stream.empty();
    }
    String text = edit.after();
    if (text != null && edit.path().startsWith("memory/") && item.kind() == ItemKind.MEMORY) {
      text =
          SUPERSEDES
              .matcher(text)
              .replaceFirst(
                  list -> Matcher.quoteReplacement(named.matcher(list.group()).replaceAll(GONE)));
    }
    return Stream.of(new ItemEdit(edit.scope(), edit.path(), edit.before(), text));
  }
}
