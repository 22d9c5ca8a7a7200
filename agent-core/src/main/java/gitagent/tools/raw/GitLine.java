package gitagent.tools.raw;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitCommand;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A command line, parsed by its rule. Git is given it spelled out again, with clusters split and
 * abbreviations completed, so that git reads what was judged.
 */
final class GitLine {
  /** Refused wherever a rule does not know a harmless option of the same name. */
  private static final String NEVER =
      """
      --help --output --output-directory --exec --upload-pack --receive-pack --ext-diff --textconv
      --filters --no-index --file --template --pathspec-from-file --no-verify --no-gpg-sign
      --no-sign --no-signed --git-dir --work-tree --recurse-submodules --interactive --patch
      --unsafe-paths --index-output --exclude-from --exclude-per-directory --stdin
      """;

  private record Given(Rule.Option option, String value) {}

  private final List<String> head;
  private final Rule rule;
  private final Map<String, Rule.Option> known;
  private final List<Given> given = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  private final List<String> options = new ArrayList<>();
  private final List<String> operands = new ArrayList<>();
  private final List<String> abbreviated = new ArrayList<>();
  private final List<String> unknown = new ArrayList<>();
  private final List<String> paths = new ArrayList<>();
  private boolean separated;

  private GitLine(List<String> head, Rule rule) {
    this.head = head;
    this.rule = rule;
    known = rule.bySpelling();
  }

  static GitLine parse(List<String> head, List<String> rest, Rule rule) {
    GitLine line = new GitLine(head, rule);
    for (Iterator<String> next = rest.iterator(); next.hasNext(); ) {
      String word = next.next();
      if (word.equals("--")) {
        line.separated = true;
        next.forEachRemaining(line.paths::add);
      } else if (word.startsWith("--")) {
        line.longOption(word, next);
      } else if (word.matches("-\\d+") && line.known.containsKey("-NUMBER")) {
        line.emit(word);
      } else if (word.startsWith("-") && word.length() > 1) {
        line.shortOptions(word, next);
      } else {
        line.operands.add(word);
        line.words.add(word);
      }
    }
    return line;
  }

  private void longOption(String word, Iterator<String> next) {
    String[] parts = word.split("=", 2);
    String name = known.containsKey(parts[0]) ? parts[0] : complete(parts[0]);
    Rule.Option option = known.get(name);
    if (option == null) {
      emit(word);
      return;
    }
    String value = parts.length == 2 ? parts[1] : option.takesValue() ? value(name, next) : null;
    given.add(new Given(option, Objects.requireNonNullElse(value, "")));
    emit(value == null ? name : name + "=" + value);
  }

  private String complete(String start) {
    // "--no-x" could switch off a known option that the risk rests on, such as --dry-run.
    boolean negates =
        start.startsWith("--no-")
            && known.keySet().stream().anyMatch(k -> k.startsWith("--" + start.substring(5)));
    if (refusedOptions().stream().anyMatch(refused -> refused.startsWith(start))) {
      throw refused(start);
    }
    List<String> fitting = known.keySet().stream().filter(k -> k.startsWith(start)).toList();
    if (fitting.size() == 1) {
      abbreviated.add(start);
      return fitting.get(0);
    }
    // Git may know only one of several that fit here, and that one has not been judged.
    doubt(start, rule.open() && !negates && fitting.isEmpty());
    return start;
  }

  private void shortOptions(String cluster, Iterator<String> next) {
    for (int i = 1; i < cluster.length(); i++) {
      String name = "-" + cluster.charAt(i);
      String attached = cluster.substring(i + 1);
      Rule.Option option = known.get(name);
      if (option == null) {
        if (refusedOptions().contains(name)) {
          throw refused(name);
        }
        doubt(name, rule.open() && !name.equals("--"));
        emit(name);
      } else if (option.takesValue() || option.mayHaveValue()) {
        String value = attached.isEmpty() && option.takesValue() ? value(name, next) : attached;
        given.add(new Given(option, value));
        // Apart, a value could pass for an option, or for one of two files that diff compares.
        boolean safeApart = !value.startsWith("-") && unknown.isEmpty() && !name().equals("diff");
        if (option.takesValue() && (value.isEmpty() || safeApart)) {
          emit(name, value);
        } else {
          emit(name + value);
        }
        return;
      } else {
        given.add(new Given(option, ""));
        emit(name);
      }
    }
  }

  private List<String> refusedOptions() {
    return Rule.words(NEVER + rule.refused());
  }

  private void doubt(String option, boolean bearable) {
    if (!bearable) {
      throw refusal(
          "git-agent cannot guard " + option + " for git " + name() + ".",
          "Leave it out or spell it in full, use another tool, or run the command yourself.");
    }
    unknown.add(option);
  }

  private Failure refused(String option) {
    return refusal(
        "git "
            + name()
            + " "
            + option
            + " could run a program, wait for input, skip a hook or signature, or reach outside the"
            + " repository.",
        "Leave that option out, or run the command yourself.");
  }

  static Failure refusal(String message, String hint) {
    return new Failure(ErrorCode.NOT_ALLOWED, message, hint).forItsForm();
  }

  Failure usage(String needs) {
    return new Failure(
        ErrorCode.INVALID_ARGUMENTS, "git " + name() + " needs " + needs + ".", "Correct args.");
  }

  private String value(String option, Iterator<String> next) {
    if (!next.hasNext()) {
      throw usage("a value after " + option);
    }
    return next.next();
  }

  private void emit(String... spelled) {
    options.addAll(List.of(spelled));
    words.addAll(List.of(spelled));
  }

  String name() {
    return String.join(" ", head);
  }

  /** Whether any of these options was given, under any spelling. */
  boolean has(String... names) {
    return Stream.of(names).anyMatch(name -> !values(name).isEmpty());
  }

  List<String> values(String name) {
    return given.stream().filter(g -> g.option().names().contains(name)).map(Given::value).toList();
  }

  /** The last value of the first of these options that was given. */
  Optional<String> value(String... names) {
    return Stream.of(names)
        .map(this::values)
        .filter(values -> !values.isEmpty())
        .map(values -> values.get(values.size() - 1))
        .findFirst();
  }

  /** Fails if several are given, since git would follow only one of them. */
  void atMostOneOf(String... names) {
    if (Stream.of(names).filter(this::has).count() > 1) {
      throw usage("at most one of " + String.join(", ", names));
    }
  }

  /** The words before "--" that are not options. */
  List<String> operands() {
    return operands;
  }

  /** The words after "--". */
  List<String> paths() {
    return paths;
  }

  boolean isSeparated() {
    return separated;
  }

  /** Operands and paths alike. */
  List<String> all() {
    return Stream.concat(operands.stream(), paths.stream()).toList();
  }

  /** Operands and paths as so many names, none of which git can read as an option. */
  List<String> names(int least, int most, String what) {
    List<String> names = all();
    if (names.size() < least
        || names.size() > most
        || names.stream().anyMatch(name -> name.isEmpty() || name.matches("(?s)-.+"))) {
      throw usage(what);
    }
    return names;
  }

  List<String> unknown() {
    return unknown;
  }

  /** The options that were abbreviated or are not known. */
  List<String> doubtful() {
    return Stream.concat(abbreviated.stream(), unknown.stream()).toList();
  }

  /** The subcommand, the options given here and the line's options. */
  GitCommand start(String... first) {
    return GitCommand.of(head).with(first).with(options);
  }

  /** As {@link #start}, without the options that match. */
  GitCommand startWithout(String pattern) {
    return GitCommand.of(head)
        .with(options.stream().filter(option -> !option.matches(pattern)).toList());
  }

  /** As {@link #start}, with each operand where it stood, since some options apply by position. */
  GitCommand inOrder(List<String> first, UnaryOperator<String> operand) {
    return GitCommand.of(head)
        .with(first)
        .with(words.stream().map(w -> operands.contains(w) ? operand.apply(w) : w).toList());
  }
}
