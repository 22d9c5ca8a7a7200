package gitagent.message.outline;

import gitagent.secret.Redactor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one file's outline from its patch, by reading the old and the new version side by side. */
final class FileOutliner {
  private static final int LONGEST_LINE = 400;
  private static final int LONGEST_NAME = 70;
  private static final Pattern IMPORT =
      Pattern.compile("(import|using|use|#include|from \\S++ import) .*");

  private static final Pattern ANNOTATION = Pattern.compile("@[\\w.]++(\\(.*\\))?|#\\[.*");
  private static final Pattern FRAME = Pattern.compile("end|</?\\w++>|<groupId>[^<]*+</groupId>");

  /** In a message, "fixes #12" closes an issue and "[skip ci]" skips the checks. */
  private static final Pattern UNSAFE = Pattern.compile("[\\p{C}\\[#]|://");

  /** A long run of letters mixed with digits is more likely a key than a name. */
  private static final Pattern KEY_LIKE =
      Pattern.compile("(?=[A-Za-z0-9]{16})(?:[A-Za-z]*+\\d){3}");

  /** One named thing, as far as one version shows it. */
  private static final class Seen {
    final LineReader.Place place;
    String value = "";
    long changed;

    /** Of its lines without their white space, so that a new layout alone is no edit. */
    long hash;

    /** Its first line without the name, by which a rename is known. */
    final String shape;

    /** Whether a line that is the same in both versions belongs to it. */
    @Nullable String sharedWith;

    Seen(LineReader.Place place, String line) {
      this.place = place;
      shape = line.replace(place.definition().name(), "").strip();
    }
  }

  /** One version of the file. */
  private static final class Side {
    final Map<String, Seen> things = new LinkedHashMap<>();
    final LineReader reader;

    /** Of its lines without their white space. */
    long hash;

    /** The changed annotations just read, which belong to whatever comes next. */
    int annotations;

    /** What the line before was counted for, if it was a changed one. */
    @Nullable Seen counted;

    Side(LineReader reader) {
      this.reader = reader;
    }

    @Nullable Seen read(String line) {
      LineReader.Place place = line.length() > LONGEST_LINE ? reader.read("") : reader.read(line);
      hash = hashed(hash, line);
      if (place == null) {
        return null;
      }
      Seen seen = things.get(key(place));
      if (seen == null) {
        seen = new Seen(place, line);
        things.put(key(place), seen);
      }
      seen.value = seen.value.isEmpty() ? place.definition().value() : seen.value;
      // A list's last item gains a comma when another follows it.
      seen.hash = hashed(seen.hash, line.replaceFirst(",\\s*$", ""));
      return seen;
    }
  }

  private final String path;
  private final Side before;
  private final Side after;
  private final boolean code;

  /** Any line of a private key could pass for the name of a setting. */
  private boolean holdsKey;

  private Outline.Extent extent = Outline.Extent.WHITESPACE;

  private FileOutliner(String path, LineReader old, LineReader fresh) {
    this.path = path;
    before = new Side(old);
    after = new Side(fresh);
    code = old instanceof CodeReader;
  }

  static Optional<FileOutliner> of(String path, boolean tests) {
    LineReader old = LineReader.of(path, tests);
    LineReader fresh = LineReader.of(path, tests);
    return old == null || fresh == null
        ? Optional.empty()
        : Optional.of(new FileOutliner(path, old, fresh));
  }

  void line(char sign, String line) {
    holdsKey |= line.contains("PRIVATE KEY-----");
    String text = line.strip();
    if (sign == ' ') {
      Seen old = count(before, line, false);
      Seen fresh = count(after, line, false);
      if (old != null && fresh != null && isTelling(text)) {
        old.sharedWith = key(fresh.place);
      }
    } else {
      count(sign == '+' ? after : before, line, true);
      extent = extentOf(text).compareTo(extent) > 0 ? extentOf(text) : extent;
    }
  }

  /** Reads a line into one version, and gives the thing that it belongs to. */
  private @Nullable Seen count(Side side, String line, boolean changed) {
    Seen seen = side.read(line);
    String text = line.strip();
    if (side.counted != null
        && seen != null
        && !seen.equals(side.counted)
        && HeadingReader.isUnderline(line)) {
      // Only now does the line before turn out to be the heading of a new section.
      side.counted.changed--;
      seen.changed++;
    }
    side.counted = null;
    if (code && ANNOTATION.matcher(text).matches()) {
      side.annotations += changed ? 1 : 0;
    } else if (seen != null && extentOf(text) == Outline.Extent.CONTENT && isTelling(text)) {
      seen.changed += side.annotations + (changed ? 1 : 0);
      seen.hash += side.annotations;
      side.annotations = 0;
      side.counted = changed ? seen : null;
    }
    return seen;
  }

  private static long hashed(long before, String line) {
    long hash = before;
    for (int at = 0; at < line.length(); at++) {
      char c = line.charAt(at);
      hash = Character.isWhitespace(c) ? hash : hash * 31 + c;
    }
    return hash;
  }

  private Outline.Extent extentOf(String text) {
    if (text.isEmpty()) {
      return Outline.Extent.WHITESPACE;
    } else if (code && CodeReader.isComment(text)) {
      return Outline.Extent.COMMENTS;
    }
    return code && IMPORT.matcher(text).matches() ? Outline.Extent.IMPORTS : Outline.Extent.CONTENT;
  }

  /** A bracket or a tag by itself may as well belong to the next definition. */
  private static boolean isTelling(String text) {
    return text.codePoints().anyMatch(Character::isLetterOrDigit) && !FRAME.matcher(text).matches();
  }

  Outline outline() {
    if (holdsKey) {
      return Outline.NONE;
    } else if (before.hash == after.hash) {
      return new Outline(List.of(), Outline.Extent.WHITESPACE);
    }
    List<Edit> edits = new ArrayList<>();
    Map<String, Seen> gone = new LinkedHashMap<>(before.things);
    gone.keySet().removeAll(after.things.keySet());
    after.things.forEach(
        (key, now) -> {
          Seen old =
              before.things.containsKey(key) ? before.things.get(key) : takeNamesake(now, gone);
          if (old != null) {
            changed(old, now).ifPresent(edits::add);
          } else {
            edits.add(appeared(now, gone));
          }
        });
    gone.values().forEach(old -> edits.add(edit(Edit.Verb.REMOVE, old, "", old.changed)));
    List<Edit> named = outermost(edits).stream().filter(this::isSafe).toList();
    return new Outline(
        named.stream().sorted(Comparator.comparingLong(Edit::lines).reversed()).toList(), extent);
  }

  private static Optional<Edit> changed(Seen old, Seen now) {
    long lines = old.changed + now.changed;
    if (!old.value.equals(now.value) && !now.value.isEmpty()) {
      boolean lower = Arrays.compare(numbers(now.value), numbers(old.value)) < 0;
      return Optional.of(edit(lower ? Edit.Verb.DOWNGRADE : Edit.Verb.BUMP, now, old.value, lines));
    }

    return lines == 0 || old.hash == now.hash
        ? Optional.empty()
        : Optional.of(edit(Edit.Verb.UPDATE, now, "", lines));
  }

  /** A version's first three numbers, without any suffix such as "-rc1". */
  private static long[] numbers(String version) {
    long[] numbers =
        Stream.of(version.replaceFirst("^v?([\\d.]*+).*", "$1").split("\\.", -1))
            .takeWhile(part -> part.matches("\\d{1,18}"))
            .mapToLong(Long::parseLong)
            .toArray();
    return Arrays.copyOf(numbers, 3);
  }

  /** A member is the same one though its type has another name now. */
  private static @Nullable Seen takeNamesake(Seen now, Map<String, Seen> gone) {
    return gone.entrySet().stream()
        .filter(
            old ->
                old.getValue().place.definition().equals(now.place.definition())
                    && key(now.place).equals(old.getValue().sharedWith))
        .findFirst()
        .map(old -> gone.remove(old.getKey()))
        .orElse(null);
  }

  /** A new name is a rename if it heads what a name that has gone headed, in the same way. */
  private static Edit appeared(Seen now, Map<String, Seen> gone) {
    for (Map.Entry<String, Seen> entry : gone.entrySet()) {
      Seen old = entry.getValue();
      if (key(now.place).equals(old.sharedWith)
          && old.shape.equals(now.shape)
          && old.changed + now.changed <= 4) {
        gone.remove(entry.getKey());
        return edit(
            Edit.Verb.RENAME, now, old.place.definition().name(), old.changed + now.changed);
      }
    }
    return edit(Edit.Verb.ADD, now, "", now.changed);
  }

  /**
   * A type that comes, goes or is renamed stands for its members, and members that change stand for
   * their type.
   */
  private static List<Edit> outermost(List<Edit> edits) {
    Map<String, Long> linesByOwner =
        edits.stream()
            .collect(Collectors.groupingBy(Edit::owner, Collectors.summingLong(Edit::lines)));
    Set<String> whole = new HashSet<>();
    edits.stream()
        .filter(
            edit ->
                edit.verb() != Edit.Verb.UPDATE && edit.definition().kind() == Definition.Kind.TYPE)
        .forEach(edit -> whole.addAll(List.of(edit.definition().name(), edit.was())));
    whole.remove("");
    Set<String> withTests =
        edits.stream()
            .filter(edit -> edit.definition().kind() == Definition.Kind.TEST)
            .map(Edit::owner)
            .collect(Collectors.toSet());
    List<Edit> kept = new ArrayList<>();
    for (Edit edit : edits) {
      String name = edit.definition().name();
      boolean test = edit.definition().kind() == Definition.Kind.TEST;
      long members = linesByOwner.getOrDefault(name, 0L);
      if ((test || !whole.contains(edit.owner()))
          && !withTests.contains(name)
          && (members == 0 || edit.verb() != Edit.Verb.UPDATE)) {
        kept.add(
            new Edit(
                edit.verb(), edit.owner(), edit.definition(), edit.was(), edit.lines() + members));
      }
    }
    return kept;
  }

  private boolean isSafe(Edit edit) {
    return Stream.of(edit.owner(), edit.definition().name(), edit.was(), edit.definition().value())
            .allMatch(
                word ->
                    word.length() <= LONGEST_NAME
                        && !UNSAFE.matcher(word).find()
                        && !KEY_LIKE.matcher(word).find()
                        && Redactor.redactFile(path, word).equals(word))
        && !edit.definition().name().isEmpty();
  }

  private static Edit edit(Edit.Verb verb, Seen seen, String was, long lines) {
    Definition first = seen.place.definition();
    return new Edit(
        verb,
        seen.place.owner(),
        new Definition(first.kind(), first.name(), seen.value, first.hidden()),
        was,
        lines);
  }

  private static String key(LineReader.Place place) {
    return place.owner() + "\n" + place.definition().name();
  }
}
