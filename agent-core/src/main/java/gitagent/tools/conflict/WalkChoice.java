package gitagent.tools.conflict;

import gitagent.contract.Dialogue;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a person can answer about one conflict, by its letter or its word. */
enum WalkChoice {
  MINE("m"),
  THEIRS("t"),
  BOTH("b"),
  KEEP("k"),
  EDITOR("e"),
  TOOL("o"),
  SKIP("s"),
  QUIT("q");

  private final String letter;

  WalkChoice(String letter) {
    this.letter = letter;
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Asks until the answer is one of these, skip or quit. The end of input means quit. */
  static WalkChoice ask(Dialogue person, List<WalkChoice> offered) {
    List<WalkChoice> all = Stream.concat(offered.stream(), Stream.of(SKIP, QUIT)).toList();
    String question =
        all.stream()
            .map(choice -> choice.letter + ": " + person.nameOf(choice.word()))
            .collect(Collectors.joining(", ", "", "?"));
    while (true) {
      String answer = person.ask(question).orElse(QUIT.letter);
      for (WalkChoice choice : all) {
        if (answer.equals(choice.letter)
            || answer.equals(choice.word())
            || answer.equals(person.nameOf(choice.word()))) {
          return choice;
        }
      }
    }
  }
}
