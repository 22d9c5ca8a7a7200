package gitagent.message.outline;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the types, functions, constants and tests of source code. It parses no language: a
 * definition is known by its first line, and lasts for as long as the lines after it are indented
 * further.
 */
final class CodeReader implements LineReader {
  private static final Pattern ANNOTATIONS =
      Pattern.compile("^(?:@(?!interface)[\\w.]++(?:\\([^)]*+\\))? *+){1,5}");
  private static final Pattern TEST_MARK =
      Pattern.compile(
          "@(Test|ParameterizedTest|Property)\\b|#\\[(\\w++::)?test\\b|\\[(Fact|Theory|Test)\\b");
  private static final Pattern TEST_NAME = Pattern.compile("[Tt]est[_A-Z].*");
  private static final Pattern HIDDEN = Pattern.compile("(private|local|defp) ");

  /** These end a definition or go on with its first line, at that line's own depth. */
  private static final Pattern CONTINUES =
      Pattern.compile("[)\\]{}]|(end|where|rescue|ensure)\\b|\\w++:$");

  private record Open(int indent, Place place) {}

  private final CodeSyntax syntax;
  private final boolean tests;

  /** What opens and closes a text of several lines, which may look like code. */
  private final String quote;

  private final Deque<Open> open = new ArrayDeque<>();
  private boolean testMarked;
  private boolean inText;

  private CodeReader(CodeSyntax syntax, boolean tests, String quote) {
    this.quote = quote;
    this.syntax = syntax;
    this.tests = tests;
  }

  static Optional<LineReader> of(String ending, boolean tests) {
    return CodeSyntax.of(ending)
        .map(syntax -> new CodeReader(syntax, tests, ending.equals("go") ? "`" : "\"\"\""));
  }

  /** Whether a line without its indentation is a comment, in one language or another. */
  static boolean isComment(String text) {
    return Stream.of("//", "/*", "* ", "*/", "# ", "-- ").anyMatch((text + " ")::startsWith);
  }

  @Override
  public @Nullable Place read(String line) {
    String text = line.strip();
    boolean quoted = inText;
    inText ^= (quoted || !isComment(text)) && text.split(quote, -1).length % 2 == 0;
    // A directive of C's preprocessor stands at the margin wherever it is.
    if (!quoted && !text.isEmpty() && !isComment(text) && !text.matches("# ?(if|el|endif).*")) {
      follow(line.length() - line.stripLeading().length(), text);
    }
    return open.isEmpty() ? null : open.getFirst().place();
  }

  private void follow(int indent, String text) {
    int closed = CONTINUES.matcher(text).lookingAt() ? indent + 1 : indent;
    while (!open.isEmpty() && open.getFirst().indent() >= closed) {
      open.removeFirst();
    }
    Definition around = open.isEmpty() ? null : open.getFirst().place().definition();
    // What a function defines inside itself is part of that function.
    if (around != null && around.kind() != Definition.Kind.TYPE) {
      return;
    }
    testMarked |= TEST_MARK.matcher(text).lookingAt();
    Definition found = definition(ANNOTATIONS.matcher(text).replaceFirst(""));
    if (found != null) {
      testMarked = false;
      boolean constructor =
          around != null
              && found
                  .name()
                  .matches("__init__|constructor|initialize|" + Pattern.quote(around.name()));
      Place place =
          constructor
              ? open.getFirst().place()
              : new Place(around == null ? "" : around.name(), found);
      open.addFirst(new Open(indent, constructor ? within(place) : place));
    }
  }

  /** A constructor goes by its type's name, but its statements define nothing. */
  private static Place within(Place type) {
    return new Place(
        type.owner(), Definition.of(Definition.Kind.FUNCTION, type.definition().name()));
  }

  private @Nullable Definition definition(String text) {
    Matcher described = CodeSyntax.DESCRIBED_TEST.matcher(text);
    if (tests && described.lookingAt()) {
      return Definition.of(Definition.Kind.TEST, described.group(1));
    } else if (CodeSyntax.STATEMENTS.contains(text.split("[ (]", 2)[0])
        && !text.matches("func(tion)? .*")) {
      return null;
    }
    Definition type = matching(syntax.type(), Definition.Kind.TYPE, text);
    if (type != null) {
      return type;
    }
    for (Pattern pattern : syntax.functions()) {
      Definition function = matching(pattern, Definition.Kind.FUNCTION, text);
      if (function != null) {
        return testMarked || (tests && TEST_NAME.matcher(function.name()).matches())
            ? Definition.of(Definition.Kind.TEST, function.name())
            : function;
      }
    }
    return matching(CodeSyntax.CONSTANT, Definition.Kind.CONSTANT, text);
  }

  private static @Nullable Definition matching(Pattern pattern, Definition.Kind kind, String text) {
    Matcher found = pattern.matcher(text);
    if (!found.lookingAt() || CodeSyntax.STATEMENTS.contains(found.group(1))) {
      return null;
    }
    boolean hidden = found.group(1).startsWith("_") || HIDDEN.matcher(text).lookingAt();
    return new Definition(kind, found.group(1), "", hidden);
  }
}
