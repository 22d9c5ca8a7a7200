package gitagent.message;

import gitagent.message.outline.Definition;
import gitagent.message.outline.Edit;
import gitagent.message.outline.Outline;
import gitagent.patch.FileChange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A message from the outlines of the changed files, for when there is no model. */
final class PlainMessage {
  private static final int LISTED = 20;
  private static final int NAMES_LISTED = 4;
  private static final int BODY_WIDTH = 72;

  /**
   * The first of these that a change touches is what it is about, and the rest follows from that.
   */
  private static final List<FileRole> LEADING =
      List.of(
          FileRole.CODE,
          FileRole.BUILD,
          FileRole.TEST,
          FileRole.CI,
          FileRole.CONFIG,
          FileRole.DOCS,
          FileRole.GENERATED,
          FileRole.LOCK);

  private final List<FileChange> files;
  private final Map<String, Outline> outlines;
  private final SubjectWords words;

  /** The files that the subject speaks of. */
  private final List<FileChange> leading;

  private final Subjects subjects;

  PlainMessage(List<FileChange> all, Map<String, Outline> outlines, boolean chinese) {
    this.outlines = outlines;
    files = byImportance(all);
    words = new SubjectWords(chinese);
    leading = leading();
    subjects =
        new Subjects(
            leading.stream().flatMap(file -> Topic.of(file, outline(file)).stream()).toList(),
            words);
  }

  /** By role, and then the largest first. */
  static List<FileChange> byImportance(List<FileChange> files) {
    Map<FileRole, List<FileChange>> byRole =
        files.stream().collect(Collectors.groupingBy(PlainMessage::role));
    return LEADING.stream()
        .flatMap(
            role ->
                byRole.getOrDefault(role, List.of()).stream()
                    .sorted(Comparator.comparingLong(PlainMessage::lines).reversed()))
        .toList();
  }

  String write(boolean conventional, int longest) {
    String type = conventional ? type() + ": " : "";
    String subject =
        ways()
            .filter(
                way ->
                    (type + way).length() <= longest
                        && !MessageRules.isFiller(type + way)
                        && isPrintable(way))
            .findFirst()
            .orElseGet(() -> words.clause(verb(files), words.files(files.size()), ""));
    if (!conventional) {
      return subject.substring(0, 1).toUpperCase(Locale.ROOT)
          + subject.substring(1)
          + body(subject);
    }
    return ((type + subject).length() <= longest ? type : "chore: ") + subject + body(subject);
  }

  private List<FileChange> leading() {
    List<FileChange> telling =
        files.stream().filter(file -> outline(file).extent() == Outline.Extent.CONTENT).toList();
    List<FileChange> all = telling.isEmpty() ? files : telling;
    FileRole first = role(all.get(0));
    List<FileChange> own = all.stream().filter(file -> role(file) == first).toList();
    List<FileChange> docs = all.stream().filter(file -> role(file) == FileRole.DOCS).toList();
    // A new manual is not about the one line of code that came with it.
    boolean outweighed =
        total(docs) > 20 * total(own)
            && own.stream()
                .allMatch(file -> file.kind() == FileChange.Kind.MODIFIED && !file.binary());
    return outweighed ? docs : own;
  }

  /** Ways to put the subject, the most telling first. */
  private Stream<String> ways() {
    Outline.Extent extent = extent();
    if (extent != Outline.Extent.CONTENT) {
      return namings(files)
          .map(where -> words.clause(Edit.Verb.UPDATE, words.extent(extent), where));
    }
    Stream<String> byFiles = namings(leading).map(names -> words.clause(verb(leading), names, ""));
    boolean mixed = leading.stream().map(FileChange::kind).distinct().count() > 1;
    Stream<String> ways =
        Stream.concat(
            mixed || subjects.namesThings() ? subjects.all().stream() : moved().stream(), byFiles);
    return addsTests() ? ways.flatMap(way -> Stream.of(words.withTests(way), way)) : ways;
  }

  private Outline.Extent extent() {
    return leading.stream()
        .map(file -> outline(file).extent())
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }

  private boolean addsTests() {
    return role(leading.get(0)) == FileRole.CODE
        && files.stream()
            .filter(file -> role(file) == FileRole.TEST)
            .flatMap(file -> outline(file).edits().stream())
            .anyMatch(
                edit ->
                    edit.verb() == Edit.Verb.ADD
                        && edit.definition().kind() == Definition.Kind.TEST);
  }

  /** For files that keep their names and go to one folder. */
  private Optional<String> moved() {
    String folder = commonFolder(leading);
    boolean moves =
        leading.stream()
            .allMatch(
                file ->
                    file.kind() == FileChange.Kind.RENAMED
                        && ("/" + file.from()).endsWith("/" + file.name()));
    return moves && !folder.isEmpty()
        ? Optional.of(
            words.moved(
                leading.size() == 1 ? leading.get(0).name() : words.files(leading.size()), folder))
        : Optional.empty();
  }

  /** Ways to name files, the most exact first. */
  private Stream<String> namings(List<FileChange> some) {
    FileChange first = some.get(0);
    if (some.size() == 1 && first.kind() == FileChange.Kind.RENAMED) {
      String old = first.from().substring(first.from().lastIndexOf('/') + 1);
      return Stream.of(
          words.becomes(first.from(), first.path()),
          words.becomes(old, first.name()),
          first.name());
    }
    List<String> names = some.stream().map(FileChange::name).distinct().toList();
    List<String> ways = new ArrayList<>();
    if (some.size() <= 3) {
      ways.add(words.list(some.stream().map(FileChange::path).toList(), 3, ""));
      ways.add(words.list(names, 3, ""));
    }
    String folder = commonFolder(some);
    if (some.size() > 1 && !folder.isEmpty()) {
      String count = words.files(some.size());
      ways.add(words.chinese() ? folder + " 中的 " + count : count + " in " + folder);
    }
    ways.add(words.list(names, 2, "file"));
    ways.add(words.list(names, 1, "file"));
    return ways.stream();
  }

  private static Edit.Verb verb(List<FileChange> some) {
    Edit.Verb first = Topic.verb(some.get(0));
    return some.stream().allMatch(file -> Topic.verb(file) == first) ? first : Edit.Verb.UPDATE;
  }

  /** Names cannot tell a feature from a fix, so edited code is a chore: that bumps no version. */
  private String type() {
    FileRole role = role(leading.get(0));
    if (role != FileRole.CODE) {
      return role.type();
    }

    boolean newCode =
        leading.stream().anyMatch(file -> file.kind() == FileChange.Kind.ADDED && !file.binary())
            || (subjects.namesThings() && subjects.onlyAdds());
    if ((subjects.leading().verb() == Edit.Verb.RENAME && subjects.leading().edit() != null)
        || subjects.isMove()) {
      return "refactor";
    }
    return newCode ? role.type() : extent() == Outline.Extent.COMMENTS ? "docs" : "chore";
  }

  private static String commonFolder(List<FileChange> files) {
    String folder = files.get(0).path();
    for (FileChange file : files) {
      while (!folder.isEmpty() && !file.path().startsWith(folder + "/")) {
        folder = folder.substring(0, Math.max(folder.lastIndexOf('/'), 0));
      }
    }
    return folder;
  }

  /** A line for each file, unless the subject has said it all. */
  private String body(String subject) {
    FileChange first = files.get(0);
    if (files.size() == 1
        && outline(first).edits().stream()
            .allMatch(edit -> subject.contains(edit.definition().name()))) {
      return "";
    }
    return files.stream()
            .limit(LISTED)
            .map(this::entry)
            .collect(Collectors.joining("\n", "\n\n", ""))
        + (files.size() > LISTED ? "\n- and " + (files.size() - LISTED) + " more" : "");
  }

  private String entry(FileChange file) {
    StringBuilder entry = new StringBuilder("- " + file.describe().replaceAll("\\p{Cntrl}", "?"));
    Map<Edit.Verb, List<String>> names = new TreeMap<>();
    for (Edit edit : outline(file).edits()) {
      names.computeIfAbsent(edit.verb(), unused -> new ArrayList<>()).add(words.name(edit, false));
    }
    names.forEach(
        (verb, all) -> {
          String line = "";
          for (int most = NAMES_LISTED;
              most > 0 && (line.isEmpty() || line.length() > BODY_WIDTH);
              most--) {
            line = "  " + words.clause(verb, words.list(all, most, ""), "");
          }
          entry.append('\n').append(line);
        });
    return entry.toString();
  }

  private Outline outline(FileChange file) {
    Outline outline = outlines.getOrDefault(file.path(), Outline.NONE);
    // A file that comes, goes or moves is news whatever its lines hold.
    return file.kind() == FileChange.Kind.MODIFIED
        ? outline
        : new Outline(outline.edits(), Outline.Extent.CONTENT);
  }

  private static FileRole role(FileChange file) {
    return FileRole.of(file.path());
  }

  private static long lines(FileChange file) {
    return file.added() + file.removed();
  }

  private static long total(List<FileChange> some) {
    return some.stream().mapToLong(PlainMessage::lines).sum();
  }

  private static boolean isPrintable(String text) {
    return text.chars().noneMatch(Character::isISOControl);
  }
}
