package gitagent.interpret.phrasebook;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rules of {@code prompts/phrasebook.txt}, in order. */
final class PhraseTable {
  private static final Pattern TOKEN = Pattern.compile("[()\\[\\]|]|\\{[^}]*}|[^\\s()\\[\\]|{]+");

  /** A phrasing, and the calls that it stands for. */
  record Rule(Phrase phrase, String calls) {}

  private final Map<String, Phrase> names = new HashMap<>();
  private final List<String> fillers = new ArrayList<>();
  private final List<Rule> rules = new ArrayList<>();

  PhraseTable(String text) {
    String calls = "";
    for (String line : text.lines().toList()) {
      if (line.startsWith("fillers: ")) {
        fillers.addAll(List.of(line.substring("fillers: ".length()).split(" ")));
      } else if (line.startsWith("$")) {
        String[] definition = line.split(" = ", 2);
        names.put(definition[0], parse(definition[1]));
      } else if (line.startsWith("  ")) {
        rules.add(new Rule(parse(line), calls));
      } else if (!line.isBlank() && !line.startsWith("#")) {
        calls = line;
      }
    }
  }

  List<String> fillers() {
    return fillers;
  }

  List<Rule> rules() {
    return rules;
  }

  Phrase named(String name) {
    return Objects.requireNonNull(names.get(name), name);
  }

  private Phrase parse(String pattern) {
    return choice(TOKEN.matcher(pattern));
  }

  /** Reads up to a closing bracket or the end. */
  private Phrase choice(Matcher tokens) {
    List<Phrase> options = new ArrayList<>();
    List<Phrase> parts = new ArrayList<>();
    while (tokens.find() && !")]".contains(tokens.group())) {
      String token = tokens.group();
      switch (token.charAt(0)) {
        case '|' -> {
          options.add(new Phrase.Sequence(parts));
          parts = new ArrayList<>();
        }
        case '(' -> parts.add(choice(tokens));
        case '[' ->
            parts.add(new Phrase.Choice(List.of(choice(tokens), new Phrase.Sequence(List.of()))));
        case '{' -> parts.add(slot(token.substring(1, token.length() - 1)));
        case '$' -> parts.add(named(token));
        default -> parts.add(new Phrase.Word(token));
      }
    }
    options.add(new Phrase.Sequence(parts));
    return options.size() == 1 ? options.get(0) : new Phrase.Choice(options);
  }

  private static Phrase slot(String inside) {
    String[] parts = inside.split("[:=]", 2);
    return inside.charAt(parts[0].length()) == '='
        ? new Phrase.Constant(parts[0], parts[1])
        : new Phrase.Slot(parts[0], parts[1]);
  }
}
