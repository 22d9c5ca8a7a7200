package gitagent.text.wording;

import gitagent.text.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The language of a conversation. */
public enum Language {
  ENGLISH,
  CHINESE;

  /** Holds the patterns, so that an English line in an English conversation compiles none. */
  private static final class Signs {
    static final Pattern COMMAND =
        Pattern.compile("(?s)[/!][^\\s/]*(\\s.*)?|!.*|git(-agent)?\\s+[-a-z].*");
    static final Pattern QUOTED =
        Pattern.compile("\"[^\"]*\"|(?<![A-Za-z])'[^']*'|`[^`]*`|“[^”]*”|‘[^’]*’|「[^」]*」|『[^』]*』");
    static final Pattern PATH = Pattern.compile("\\S*(/\\S*|\\.[A-Za-z0-9]+)");
    static final Pattern PLAIN_WORD = Pattern.compile("[A-Za-z']+[,.:;!?]*");
    static final Set<String> ANSWERS = Set.of("y", "n", "a", "yes", "no", "ok");

    /** Chinese speakers borrow git's verbs, but not these, so what follows one is a name. */
    static final Set<String> ENGLISH_GRAMMAR =
        Set.of(
            "a", "an", "the", "my", "as", "called", "named", "to", "into", "onto", "from", "of",
            "for", "in", "on", "with", "and", "branch", "tag", "message", "saying", "-m");
  }

  /**
   * The language of a conversation in this language once a line has been typed. Names, paths and
   * quoted text belong to no language, and a line that holds nothing else changes nothing.
   *
   * @param isName whether the repository has a file, branch or tag of that name
   */
  public Language after(String line, Predicate<String> isName) {
    if ((this == ENGLISH && !Words.isChinese(line))
        || Signs.COMMAND.matcher(line.strip()).matches()) {
      return this;
    }
    List<String> words =
        Arrays.stream(Signs.QUOTED.matcher(line).replaceAll(" ").split("\\s+"))
            .filter(word -> !word.isEmpty())
            .toList();
    boolean english = false;
    for (String word : words) {
      String lower = word.toLowerCase(Locale.ROOT);
      if (Words.isChinese(word)) {
        // Chinese needs no spaces, so a whole request such as 暂存说明.txt can look like a path.
        if (!isName.test(word) && !(english && Signs.PATH.matcher(word).matches())) {
          return CHINESE;
        }
      } else if (english && (Signs.ENGLISH_GRAMMAR.contains(lower) || lower.endsWith(":"))) {
        return ENGLISH;
      } else if (Signs.PLAIN_WORD.matcher(word).matches() && !Signs.ANSWERS.contains(lower)) {
        english |= !isName.test(word);
      }
    }
    return english ? ENGLISH : this;
  }
}
