package gitagent.cli.mcp;

import gitagent.cli.render.Escapes;
import gitagent.contract.Preview;
import gitagent.contract.Step;
import gitagent.guard.ClientConsent;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Shows one call's plan to the person behind the client, as an MCP form. */
final class PlanForm implements ClientConsent.Form {
  private static final int DETAIL_LINES = 60;

  private final CallingClient client;
  private final Workspace workspace;
  private boolean asked;

  PlanForm(CallingClient client, Workspace workspace) {
    this.client = client;
    this.workspace = workspace;
  }

  boolean wasAsked() {
    return asked;
  }

  @Override
  public boolean ask(Preview preview, String label) {
    if (!client.canAsk()) {
      return false;
    }
    asked = true;
    return client.confirm(workspace.secrets().redact(describe(preview)), label);
  }

  private String describe(Preview preview) {
    List<String> lines = new ArrayList<>();
    if (preview.revised()) {
      lines.add("The repository has changed since you were asked, so here is the new plan.");
    }
    lines.add(client.name() + " asks to do this in " + workspace.root() + ":");
    for (Step step : preview.steps()) {
      lines.add("");
      lines.add("[" + step.risk().id() + "] " + step.words());
      step.action().typed().forEach(command -> lines.add("  $ " + command));
      List<String> detail = step.detail().lines().toList();
      detail.stream().limit(DETAIL_LINES).forEach(line -> lines.add("  | " + line));
      if (detail.size() > DETAIL_LINES) {
        lines.add("  and " + Words.count(detail.size() - DETAIL_LINES, "more line"));
      }
    }
    if (!preview.losses().isEmpty()) {
      lines.addAll(List.of("", "This would be lost:"));
      preview.losses().forEach(loss -> lines.add("  - " + loss));
    }
    preview.warnings().forEach(warning -> lines.addAll(List.of("", "Note: " + warning)));
    // A name that holds a line break or an escape must not pass for a line of ours.
    return lines.stream().map(Escapes::line).collect(Collectors.joining("\n"));
  }
}
