package gitagent.message;

import gitagent.message.outline.Definition;
import gitagent.message.outline.Edit;
import gitagent.patch.FileChange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The subjects that could sum up some topics, from the one that says most to the shortest. */
final class Subjects {
  private static final int MOST_NAMED = 3;

  /** Topics with one verb, the weightiest first. */
  private record Clause(Edit.Verb verb, List<Topic> topics) {
    long weight() {
      return topics.stream().mapToLong(Topic::weight).sum();
    }
  }

  private final SubjectWords words;
  private final List<Topic> topics;
  private final List<Clause> clauses;

  /** The one file that holds every topic, or else empty. */
  private final String place;

  Subjects(List<Topic> all, SubjectWords words) {
    this.words = words;
    List<Topic> main = all.stream().filter(topic -> !topic.isDetail()).toList();
    topics =
        (main.stream().anyMatch(topic -> topic.edit() != null || topic.verb() != Edit.Verb.UPDATE)
                ? main
                : all)
            .stream().sorted(Comparator.comparingLong(Topic::weight).reversed()).toList();
    clauses =
        topics.stream()
            .collect(Collectors.groupingBy(Topic::verb, TreeMap::new, Collectors.toList()))
            .entrySet()
            .stream()
            .map(group -> new Clause(group.getKey(), group.getValue()))
            .sorted(Comparator.comparingLong(Clause::weight).reversed())
            .toList();
    place = placeOf(topics);
  }

  /** The topic that every subject names first. */
  Topic leading() {
    return clauses.get(0).topics().get(0);
  }

  /** Whether any topic is more than a file's name. */
  boolean namesThings() {
    return topics.stream().anyMatch(topic -> topic.edit() != null);
  }

  /**
   * Whether it adds something for others to use and edits nothing, as a fix with a helper would.
   */
  boolean onlyAdds() {
    return !leading().isDetail()
        && topics.stream().allMatch(topic -> topic.verb() == Edit.Verb.ADD);
  }

  boolean isMove() {
    return move().isPresent();
  }

  List<String> all() {
    List<String> ways = new ArrayList<>();
    move().ifPresent(ways::add);
    Clause first = clauses.get(0);
    // A second clause is worth its room only if it is a real share of the change.
    if (clauses.size() > 1 && clauses.get(1).weight() * 4 >= first.weight()) {
      Clause second = clauses.get(1);
      if (first.topics().size() <= 2 && second.topics().size() <= 2) {
        ways.add(
            words.both(
                say(first, 2, "", true), say(second, 2, words.chinese() ? "" : place, true)));
        ways.add(words.both(say(first, 2, "", true), say(second, 2, "", true)));
      }
    }
    String own = placeOf(first.topics());
    int count = first.topics().size();
    boolean tests = first.topics().stream().allMatch(topic -> topic.is(Definition.Kind.TEST));
    for (int most = Math.min(MOST_NAMED, count); most > 0; most--) {
      ways.add(say(first, most, own, true));
      ways.add(say(first, most, "", true));
      if (tests && most == count && count > 1) {
        ways.add(words.clause(first.verb(), words.tests(count), own));
      }
    }
    if (tests) {
      ways.add(words.clause(first.verb(), words.tests(count), own));
    }
    ways.add(say(first, 1, "", false));
    return ways;
  }

  /** Things that leave some files and all arrive in one other have moved. */
  private Optional<String> move() {
    Map<Edit.Verb, List<Topic>> byVerb =
        topics.stream().collect(Collectors.groupingBy(Topic::verb));
    List<Topic> added = byVerb.getOrDefault(Edit.Verb.ADD, List.of());
    List<String> names = names(added, false);
    List<String> removed = names(byVerb.getOrDefault(Edit.Verb.REMOVE, List.of()), false);
    List<String> homes = added.stream().map(topic -> topic.file().name()).distinct().toList();
    return homes.size() == 1
            && added.get(0).edit() != null
            && Set.copyOf(names).equals(Set.copyOf(removed))
            && topics.stream().map(Topic::file).distinct().count() > 1
        ? Optional.of(words.moved(words.list(names, MOST_NAMED, ""), homes.get(0)))
        : Optional.empty();
  }

  private String say(Clause clause, int most, String where, boolean withOwner) {
    List<String> names = names(clause.topics(), withOwner);
    Edit first = clause.topics().get(0).edit();
    if (first == null
        || !clause.topics().stream().allMatch(topic -> topic.is(first.definition().kind()))) {
      List<String> mixed =
          clause.topics().stream().map(topic -> introduced(topic, withOwner)).distinct().toList();
      return words.clause(clause.verb(), words.list(mixed, most, ""), where);
    }
    Definition.Kind kind = first.definition().kind();
    String list = words.list(names, most, SubjectWords.noun(kind));
    boolean plain =
        names.size() > most || !first.was().isEmpty() || clause.verb() == Edit.Verb.BUMP;
    // Everyone knows where a project keeps its dependencies and its version.
    boolean obvious = kind == Definition.Kind.DEPENDENCY || kind == Definition.Kind.VERSION;
    return words.clause(
        clause.verb(),
        plain ? list : words.introduced(kind, list, names.size()),
        obvious ? "" : where);
  }

  /** Among things of other kinds, a heading has to say that it is one. */
  private String introduced(Topic topic, boolean withOwner) {
    String name = name(topic, withOwner);
    return topic.is(Definition.Kind.HEADING) && topic.verb() != Edit.Verb.RENAME
        ? words.introduced(Definition.Kind.HEADING, name, 1)
        : name;
  }

  private List<String> names(List<Topic> some, boolean withOwner) {
    return some.stream().map(topic -> name(topic, withOwner)).distinct().toList();
  }

  private String name(Topic topic, boolean withOwner) {
    FileChange file = topic.file();
    if (topic.edit() != null) {
      return words.name(topic.edit(), withOwner);
    }
    String old = file.from().substring(file.from().lastIndexOf('/') + 1);
    return old.equals(file.name()) ? file.name() : words.becomes(old, file.name());
  }

  /** Empty where there is no one file, or where the name of a type already says where to look. */
  private static String placeOf(List<Topic> some) {
    if (some.isEmpty()
        || some.stream()
            .anyMatch(topic -> topic.edit() == null || !topic.file().equals(some.get(0).file()))) {
      return "";
    }
    String name = some.get(0).file().name();
    boolean repeats =
        some.stream()
            .map(Topic::edit)
            .filter(Objects::nonNull)
            .filter(edit -> edit.definition().kind() != Definition.Kind.TEST)
            .anyMatch(
                edit ->
                    !edit.owner().isEmpty()
                        || (edit.definition().kind() == Definition.Kind.TYPE
                            && name.startsWith(edit.definition().name() + ".")));
    return repeats ? "" : name;
  }
}
