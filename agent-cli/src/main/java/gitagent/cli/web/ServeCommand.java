package gitagent.cli.web;

import gitagent.GitAgent;
import gitagent.cli.command.Command;
import gitagent.cli.command.Invocation;
import gitagent.cli.command.Option;
import gitagent.cli.command.Syntax;
import gitagent.cli.render.TextStyle;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.Repo;
import gitagent.guard.Approver;
import gitagent.guard.Consent;
import gitagent.guard.Events;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.text.Json;
import java.time.Duration;

/** {@code git-agent serve}. */
public final class ServeCommand implements Command {
  private static final int DEFAULT_PORT = 9626;

  @Override
  public Syntax syntax() {
    return Syntax.of(
        "serve [--port N]",
        """
        Serve a web page for this repository.
        It listens on 127.0.0.1 only. The address that it prints holds this launch's token.\
        """,
        Option.value(
            "--port", "N", "Listen here or on the next free port (default 9626; 0 for any)."));
  }

  @Override
  public int run(Invocation in) {
    int port = in.value("--port").map(ServeCommand::port).orElse(DEFAULT_PORT);
    // The agent works from the root, because the page's paths start there. Git must not ask for a
    // passphrase, since nobody watches the terminal.
    Repo repo = in.agent().repo();
    Environment atRoot = in.environment().in(repo.root()).withoutTerminal();
    GitAgent agent = new GitAgent(Repo.open(atRoot), in.agent().settings());
    Consent granted = in.channel(Approver.NOBODY, Events.NONE).consent();
    Cancellation stop = in.cancellation();
    // Otherwise each small reply waits some 40 ms for an acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try (WebServer server = WebServer.start(agent, granted, port)) {
      if (in.json()) {
        in.out().json(Json.object("url", server.url(), "repo", repo.root()));
      } else {
        in.out().line(server.url());
      }
      in.err().line(TextStyle.DIM, "Serving " + repo.root() + ". Ctrl-C stops.");
      while (true) {
        stop.pause(Duration.ofMillis(100));
      }
    }
  }

  private static int port(String text) {
    if (!text.matches("[0-9]{1,5}") || Integer.parseInt(text) > WebServer.LAST_PORT) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "--port needs a whole number from 0 to 65535, not '" + text + "'.",
          "For example: --port 9626");
    }
    return Integer.parseInt(text);
  }
}
