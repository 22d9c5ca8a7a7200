package gitagent.cli.json;

import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Syntax;
import gitagent.cli.render.Printer;
import gitagent.cli.render.TextStyle;
import gitagent.contract.Registry;
import gitagent.contract.Spec;
import gitagent.text.Json;
import gitagent.tools.Toolbox;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** {@code git-agent tools}, which lists the tools. It needs no repository. */
public final class ToolsCommand implements Command {
  @Override
  public Syntax syntax() {
    return Syntax.of(
        "tools", "List the tools.\nWith --json, an array in OpenAI's function-calling format.");
  }

  @Override
  public int run(Invocation in) {
    Registry registry = Toolbox.registry();
    if (in.json()) {
      in.out().json(Json.of(registry.functions()));
    } else {
      list(registry, in.out());
    }
    return 0;
  }

  /** One tool a line, the everyday ones first. */
  private static void list(Registry registry, Printer out) {
    List<Spec<?>> specs = new ArrayList<>(registry.listed());
    specs.sort(Comparator.comparing(spec -> !spec.has(Spec.Trait.EVERYDAY)));
    for (Spec<?> spec : specs) {
      out.line(
          new Printer.Span(TextStyle.CYAN, String.format("  %-24s", spec.name())),
          new Printer.Span(TextStyle.DIM, String.format("%-12s", spec.usual().id())),
          new Printer.Span(TextStyle.PLAIN, spec.description()));
    }
  }
}
