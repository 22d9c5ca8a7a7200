package gitagent.journal.log;

import gitagent.text.Words;
import java.util.List;

/**
 * A request in words, and how it ended. The audit log has only calls, which a question may not
 * make, and cuts long words short.
 *
 * @param words without secrets, as are the earlier turns
 * @param folder the working directory, from the root
 * @param stateCommit the version of the agent's state that it ran on; empty if there was none
 * @param model the one that was called; empty if none was
 * @param ending {@link #DONE}, {@link #DRY_RUN}, {@link #PICKED}, or the code of its error
 * @param tools those that ran
 * @param operations the journal's ids of its changes, oldest first
 * @param scripts the names of those that it ran
 * @param beyond the words of its other steps that went beyond the repository and its remotes
 * @param earlier the turns that came just before it in its conversation
 */
public record TypedRequest(
    String id,
    String words,
    String folder,
    String time,
    String stateCommit,
    String model,
    String ending,
    List<String> tools,
    List<String> operations,
    List<String> scripts,
    List<String> beyond,
    List<Exchange> earlier) {

  public static final String DONE = "done";
  public static final String DRY_RUN = "dry_run";

  /** It was done, as a reading that the person picked by its number. */
  public static final String PICKED = "picked";

  /** A request and what it was answered. */
  public record Exchange(String request, String answer) {}

  /** The start of its words, on one line. */
  public String title() {
    return Words.cut(words.strip().replaceAll("\\s+", " "), 60);
  }

  /** Whether it changed what the agent knows, or proposed to. */
  public boolean teaches() {
    return tools.contains("propose_change") || tools.contains("forget_memory");
  }
}
