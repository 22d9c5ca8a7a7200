package gitagent.tools.state;

import gitagent.knowledge.item.Memory;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells whether a memory is what the person said. A part of a sentence can mean its opposite, so it
 * must be a whole one.
 */
final class Statement {
  private static final String CUE =
      "(?:remember|memori[sz]e|note|keep in mind|don't forget|do not forget|from now on|in future|记住|记得|记下来?|记一下|别忘了|以后|从现在起)";
  private static final String REACH =
      "(?:,? (?:everywhere|globally|(?:for|in) (?:all|every|this) (?:my )?(?:project|repo|repositorie|repository)s?))?";
  private static final Pattern LEAD_IN =
      Pattern.compile("(?s)(.*?)" + CUE + REACH + "(?:,? that| this)?[ ,:\"'“「]*");
  private static final Pattern DOUBT =
      Pattern.compile("(?:\\b(?:not|never|no|if|do you|did you)\\b|n't|不|别|如果)[^.;。]*$");
  private static final Pattern SENTENCE_START = Pattern.compile("(?s)(?:.*[.!?。] ?)?");
  private static final Pattern SENTENCE_END =
      Pattern.compile(
          "(?s)[\"'”」]?" + REACH + "(?:,? please)?(?:|[.!] .*|。.*|[,;]? ?(?:(?:and )?then |然后).*)");
  private static final Pattern STANDING = Pattern.compile("\\b(?:always|never|prefer)\\b|总是|永远|一律");

  private Statement() {}

  static boolean isStated(String memory, String typed) {
    String text = Memory.gist(memory);
    String said = Memory.gist(typed);
    for (int at = text.isEmpty() ? -1 : said.indexOf(text);
        at >= 0;
        at = said.indexOf(text, at + 1)) {
      String before = said.substring(0, at);
      Matcher asked = LEAD_IN.matcher(before);
      boolean opens =
          asked.matches()
              ? !DOUBT.matcher(asked.group(1)).find()
              : SENTENCE_START.matcher(before).matches() && STANDING.matcher(text).find();
      if (opens && SENTENCE_END.matcher(said.substring(at + text.length())).matches()) {
        return true;
      }
    }
    return false;
  }
}
