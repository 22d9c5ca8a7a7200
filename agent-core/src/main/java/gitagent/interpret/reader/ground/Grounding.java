package gitagent.interpret.reader.ground;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One way to take a request as words and placeholders.
 *
 * @param mentions what each placeholder among the words stands for, by its position
 * @param cost how unlikely it is that a person would put it so
 */
public record Grounding(List<String> words, Map<Integer, Mention> mentions, double cost) {
  public Grounding part(int start, int end) {
    Map<Integer, Mention> inside = new TreeMap<>();
    mentions.forEach(
        (at, mention) -> {
          if (start <= at && at < end) {
            inside.put(at - start, mention);
          }
        });
    return new Grounding(words.subList(start, end), inside, 0);
  }
}
