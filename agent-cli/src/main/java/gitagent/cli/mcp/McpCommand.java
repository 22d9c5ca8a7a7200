package gitagent.cli.mcp;

import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Option;
import gitagent.cli.command.Stdio;
import gitagent.cli.command.Syntax;
import gitagent.contract.Spec;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Layout;
import gitagent.git.Repo;
import gitagent.guard.ClientConsent;
import gitagent.host.Environment;
import gitagent.tools.Toolbox;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** {@code git-agent mcp}. */
public final class McpCommand implements Command {
  @Override
  public Syntax syntax() {
    return Syntax.of(
        "mcp [--read-only]",
        """
        Serve the tools to another agent, over MCP on standard input and output.
        Local changes run at once. A push, a script or a destructive call asks the person through
        the client. --yes lets pushes and scripts run unasked, and --force-destructive everything.\
        """,
        Option.flag("--read-only", "Offer only the tools that change nothing."));
  }

  @Override
  public int run(Invocation in) {
    ClientConsent granted = in.consentFlags().forClient(in.has("--read-only"));
    // Standard input carries the protocol, so git must never wait for a passphrase.
    Environment environment = in.environment().withoutTerminal();
    String version =
        Objects.requireNonNullElse(
            getClass().getPackage().getImplementationVersion(), "unpackaged");
    Stdio stdio = in.console().stdio();
    List<Spec<?>> offered = Toolbox.registry().listed().stream().filter(granted::offers).toList();
    Workspaces workspaces = new Workspaces(environment, in.flags(), starting(in));
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      CallQueue queue = new CallQueue(workspaces, granted, threads);
      new ToolServer(new OfferedTools(offered, queue, version), stdio.out()).serve(stdio.in());
    } finally {
      threads.shutdown();
    }
    return 0;
  }

  /** Hosts start their servers anywhere, so only a repository that was named must exist. */
  private static @Nullable Layout starting(Invocation in) {
    try {
      return Repo.open(in.environment()).layout();
    } catch (Failure failure) {
      if (in.has("--repo")
          || !Set.of(ErrorCode.NOT_A_REPOSITORY, ErrorCode.GIT_FAILED).contains(failure.code())) {
        throw failure;
      }
      return null;
    }
  }
}
