package gitagent.testing;

import gitagent.text.wording.Catalogue;
import gitagent.text.wording.Template;
import java.util.HashMap;
import java.util.Map;

public final class CatalogueSamples {
  private CatalogueSamples() {}

  /** A sentence that the source could make from an entry's English. */
  public static String of(Catalogue.Entry entry) {
    Template english = Template.parse(entry.english());
    Map<Integer, String> kinds = new HashMap<>();
    Template.parse(entry.wording()).holes().forEach(hole -> kinds.put(hole.number(), hole.kind()));
    StringBuilder text = new StringBuilder(english.literals().get(0));
    for (Template.Hole hole : english.holes()) {
      String kind = kinds.getOrDefault(hole.number(), "");
      text.append(
              hole.kind().startsWith("count ")
                  ? "1" + hole.kind().substring("count".length())
                  : switch (kind) {
                    case "commit" -> "abc1234 Subject";
                    case "step" -> "Save a checkpoint";
                    case "tool!" -> "push";
                    default -> kind.endsWith("!") ? "" : "x";
                  })
          .append(english.literals().get(hole.number()));
    }
    return text.toString();
  }
}
