package gitagent.knowledge.store;

import gitagent.knowledge.item.Item;
import gitagent.knowledge.item.ItemKind;
import gitagent.knowledge.item.Memory;
import gitagent.knowledge.store.VersionNote.Field;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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

  private Purge(StateStore store, List<String> scopes, Item item) {
    this.store = store;
    this.scopes = scopes;
    this.item = item;
    named =
        Pattern.compile(
            "(?<![\\w-])(?:memory/)?" + Pattern.quote(item.name()) + "(?:\\.md)?(?![\\w-])");
  }

  /** The items in these scopes, in any version or candidate, whose path passes a test. */
  public static Set<Item> find(StateStore store, List<String> scopes, Predicate<String> path)
      throws IOException {
    Set<Item> found = new LinkedHashSet<>();
    for (Version version : all(store)) {
      store.edits(version.parent(), version.id(), scopes).stream()
          .filter(edit -> path.test(edit.path()))
          .forEach(edit -> found.add(edit.item()));
    }
    return found;
  }

  /**
   * Purges the item. It replaces the store's packs, so nothing may use the store afterwards in the
   * same transaction.
   */
  public static void run(StateStore store, List<String> scopes, Item item) throws IOException {
    new Purge(store, scopes, item).rewrite();
    ObjectSweep.runIfDue(store);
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

  private void rewrite() throws IOException {
    List<Version> versions = all(store);
    Set<String> touching = new HashSet<>();
    for (Version version : versions) {
      for (ItemEdit edit : store.edits(version.parent(), version.id(), scopes)) {
        if (edit.item().equals(item)) {
          touching.add(version.id());
          Stream.ofNullable(edit.after())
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
        if (!words.isEmpty() && (touching.contains(version.id()) || revealsItem(words))) {
          note = note.with(field, GONE);
        }
      }
      note =
          note.with(
              Field.RESTORES,
              commits.getOrDefault(note.get(Field.RESTORES), note.get(Field.RESTORES)));
      List<ItemEdit> kept = store.edits(version).stream().flatMap(this::without).toList();
      commits.put(
          version.id(), store.commit(commits.get(version.parent()), kept, note, version.time()));
    }
    ObjectSweep.markDue(store);
    for (Map.Entry<String, String> ref : store.refs("refs/").entrySet()) {
      store.move(ref.getKey(), ref.getValue(), commits.get(ref.getValue()));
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
    if (edit.item().equals(item)) {
      return Stream.empty();
    }
    String text = edit.after();
    if (text != null && edit.item().kind() == ItemKind.MEMORY && item.kind() == ItemKind.MEMORY) {
      text =
          SUPERSEDES
              .matcher(text)
              .replaceFirst(
                  list -> Matcher.quoteReplacement(named.matcher(list.group()).replaceAll(GONE)));
    }
    return Stream.of(new ItemEdit(edit.scope(), edit.path(), edit.before(), text));
  }
}
