package gitagent.cli.web;

import gitagent.contract.Dialogue;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.util.Optional;

/**
 * Where the terminal would go through hunks or conflicts one by one, the page opens the panel that
 * shows them all.
 */
record PanelDialogue(EventFeed feed) implements Dialogue {
  @Override
  public void begin() {
    throw openPanel();
  }

  @Override
  public void show(String heading, String diff) {
    throw openPanel();
  }

  @Override
  public Optional<String> ask(String question) {
    throw openPanel();
  }

  private Failure openPanel() {
    feed.add("panel", "name", "changes");
    return new Failure(
        ErrorCode.AMBIGUOUS,
        "That takes a choice for each part, so nothing was changed.",
        "Each part has its buttons in Changes.");
  }
}
