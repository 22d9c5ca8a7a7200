package gitagent.interpret.reader;

import java.util.List;

/**
 * One thing that a clause can mean. The header of {@code prompts/reader/intents.txt} explains it.
 *
 * @param state the state in which it is mostly said, or empty
 * @param typed a way to ask for it exactly; empty if it is no task, as a greeting is not
 * @param isQuestion whether it asks about the repository
 */
public record Intent(
    String name,
    String state,
    String english,
    String chinese,
    String typed,
    boolean isQuestion,
    List<Form> forms) {
  public static final String STOPPED = "stopped";
  public static final String BISECT = "bisect";

  /** Calls, and the slots that fill them. */
  record Form(String calls, String condition, List<Slot> slots) {}

  /** The fallback is empty if the slot has none. */
  record Slot(
      String name, String type, String role, boolean needed, boolean many, String fallback) {}

  public boolean isTask() {
    return !typed.isEmpty();
  }

  /** What a clause with this intent is to the model of moods, unless it asks how. */
  public String mood() {
    return isQuestion ? "question" : isTask() ? "order" : name.equals("refusal") ? name : "talk";
  }

  String title(boolean inChinese) {
    return inChinese ? chinese : english;
  }
}
