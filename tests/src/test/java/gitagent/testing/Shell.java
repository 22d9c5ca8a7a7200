package gitagent.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.cli.Cli;
import gitagent.cli.command.Interrupts;
import gitagent.cli.command.Stdio;
import gitagent.host.Environment;
import gitagent.host.Exit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;

/** Runs the command line in this process, with piped streams and a sandbox's environment. */
public final class Shell {
  private Shell() {}

  public static Exit<String> run(Sandbox box, String input, String... args) {
    return run(box.environment(), input, args);
  }

  public static Exit<String> run(Environment environment, String input, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Stdio stdio = Stdio.piped(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
    int code = Cli.run(List.of(args), environment, stdio, new Interrupts());
    return new Exit<>(code, out.toString(UTF_8), err.toString(UTF_8));
  }
}
