package gitagent.interpret.reader.learned;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A run of words, such as ", and then", at which one clause may end and the next begin. */
public record Joint(int start, int end) {
  private static final Set<String> JOINING =
      Set.of(
          ",",
          ":",
          "and",
          "then",
          "also",
          "plus",
          "but",
          "so",
          "before",
          "afterwards",
          "finally",
          "after that",
          "然 后",
          "再",
          "并",
          "并 且",
          "接 着",
          "之 后",
          "以 后",
          "后",
          "完 了",
          "完",
          "顺 便",
          "同 时");

  public static List<Joint> all(List<String> words) {
    List<Joint> joints = new ArrayList<>();
    for (int at = 1; at < words.size(); at++) {
      int end = at;
      for (int width = width(words, end); width > 0; width = width(words, end)) {
        end += width;
      }
      if (end < words.size() && (end > at || runsOn(words, at))) {
        joints.add(new Joint(at, end));
      }
      at = end;
    }
    return joints;
  }

  private static int width(List<String> words, int at) {
    if (at + 1 < words.size() && JOINING.contains(words.get(at) + " " + words.get(at + 1))) {
      return 2;
    }
    // In 最后 (last), 后 joins nothing.
    return at < words.size() && JOINING.contains(words.get(at)) && !words.get(at - 1).equals("最")
        ? 1
        : 0;
  }

  /** Chinese may go straight on after naming a branch, as in 切到 main 拉一下. */
  public static boolean runsOn(List<String> words, int at) {
    int name = at > 2 && words.get(at - 1).equals("支") ? at - 3 : at - 1;
    return words.get(name).equals(Placeholder.BRANCH.word())
        && !"分上的那这".contains(words.get(at))
        && words.subList(0, at).stream().anyMatch(Token::isHan);
  }
}
