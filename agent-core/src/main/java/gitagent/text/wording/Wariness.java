package gitagent.text.wording;

import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * For a reader who must not take a subject or a file's name for our words, however like them it is.
 *
 * @param weigher how much of a worded text would matter if it were not ours after all
 * @param isFile tells a name that holds a sentence from a list that is followed by one
 */
public record Wariness(ToIntFunction<String> weigher, Predicate<String> isFile) {
  int weight(Worded worded) {
    return weigher.applyAsInt(worded.text());
  }

  boolean namesAFile(String list) {
    return Stream.concat(Stream.of(list), Stream.of(list.split(", ")))
        .anyMatch(name -> name.contains(". ") && isFile.test(name));
  }
}
