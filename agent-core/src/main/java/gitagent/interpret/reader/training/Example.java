package gitagent.interpret.reader.training;

import gitagent.interpret.reader.learned.Joint;
import gitagent.interpret.reader.learned.Placeholder;
import gitagent.interpret.reader.learned.ReaderModel;
import gitagent.interpret.reader.learned.Token;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One line of the examples.
 *
 * @param roles the role of each word that is a placeholder, and {@link ReaderModel#PLAIN} for the
 *     others
 */
record Example(String intent, boolean asksHow, List<String> words, List<String> roles) {
  private static final Pattern PLACEHOLDER = Pattern.compile("<(\\w+)(?::(\\w+))?>");
  private static final Pattern STEP = Pattern.compile("\\[(\\w+)]([^\\[]+)");
  private static final Set<String> ROLES =
      Set.of(
          ReaderModel.PLAIN,
          ReaderModel.ASIDE,
          "to",
          "from",
          "except",
          "before",
          "after",
          "good",
          "bad");

  /**
   * Each line as its steps, of which most have one. It fails with the place of the first line that
   * it cannot read.
   */
  static List<List<Example>> read(Path file, Set<String> intents) throws IOException {
    List<List<Example>> requests = new ArrayList<>();
    List<String> lines =
        Files.readString(file).replace("\uFEFF", "").lines().map(String::strip).toList();
    String intent = "";
    for (int at = 0; at < lines.size(); at++) {
      String line = lines.get(at);
      try {
        if (line.startsWith("=")) {
          intent = line.substring(1).strip();
        } else if (!line.isEmpty() && !line.startsWith("#")) {
          List<Example> steps = line.startsWith("[") ? steps(line) : List.of(parse(intent, line));
          steps.forEach(
              step ->
                  require(
                      intents.contains(step.intent()),
                      "intents.txt has no intent called '" + step.intent() + "'"));
          requests.add(steps);
        }
      } catch (IllegalArgumentException e) {
        throw new IOException(file + ":" + (at + 1) + ": " + e.getMessage(), e);
      }
    }
    return requests;
  }

  /** Each step but the last ends with the words that join it to the next. */
  private static List<Example> steps(String line) {
    List<Example> steps = new ArrayList<>();
    for (Matcher step = STEP.matcher(line); step.find(); ) {
      boolean last = step.end() == line.length();
      // A word after it keeps the tokenizer from dropping a final pause.
      Example longer = parse(step.group(1), step.group(2) + (last ? "" : " next"));
      steps.add(last ? longer : longer.upTo(longer.words.size() - 1));
    }
    require(!steps.isEmpty(), "a step starts with its intent, as in [push]");
    return steps;
  }

  Example upTo(int end) {
    return new Example(intent, asksHow, words.subList(0, end), roles.subList(0, end));
  }

  /** Without the words that join it to a next step. */
  Example alone() {
    List<Joint> joints = Joint.all(Stream.concat(words.stream(), Stream.of("next")).toList());
    return joints.isEmpty() || joints.get(joints.size() - 1).end() < words.size()
        ? this
        : upTo(joints.get(joints.size() - 1).start());
  }

  private static Example parse(String intent, String line) {
    List<String> words = new ArrayList<>();
    List<String> roles = new ArrayList<>();
    // Each placeholder is handed to the tokenizer as a word, so that the pauses around it count.
    List<MatchResult> placeholders = PLACEHOLDER.matcher(line).results().toList();
    int next = 0;
    for (Token token :
        Token.all(PLACEHOLDER.matcher(line.replaceAll("[\"“”`]", "")).replaceAll(" %% "))) {
      String word = token.quoted() ? Placeholder.TEXT.word() : token.word();
      String role = token.quoted() ? ReaderModel.ASIDE : ReaderModel.PLAIN;
      if (token.word().contains("%%")) {
        MatchResult placeholder = placeholders.get(next++);
        word = "<" + placeholder.group(1) + ">";
        role = Objects.requireNonNullElse(placeholder.group(2), ReaderModel.PLAIN);
        require(
            Stream.of(Placeholder.values()).map(Placeholder::word).anyMatch(word::equals)
                && ROLES.contains(role),
            "there is no placeholder " + placeholder.group());
      }
      words.add(word);
      roles.add(role);
    }
    require(!words.isEmpty(), "the line has no words");
    return new Example(intent, line.startsWith("?"), words, roles);
  }

  boolean isChinese() {
    return words.stream().anyMatch(Token::isHan);
  }

  /** With other words before and after, in which any name is only mentioned. */
  Example between(List<String> before, List<String> after) {
    return between(before, after, false);
  }

  /** A file in a refusal that follows, as in "don't touch FILE", is one to leave out. */
  Example between(List<String> before, List<String> after, boolean isRefusal) {
    return new Example(
        intent,
        asksHow,
        Stream.of(before, words, after).flatMap(List::stream).toList(),
        Stream.of(
                Collections.nCopies(before.size(), ReaderModel.ASIDE),
                roles,
                after.stream()
                    .map(
                        word ->
                            word.equals(Placeholder.PATH.word()) && isRefusal
                                ? "except"
                                : ReaderModel.ASIDE)
                    .toList())
            .flatMap(List::stream)
            .toList());
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
