package gitagent.cli;

import gitagent.cli.command.Interrupts;
import gitagent.cli.command.Stdio;
import gitagent.host.Environment;
import gitagent.host.Platform;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The entry point. It is the only class that reads the real environment and streams, or exits. */
public final class Main {
  private static final long WIND_DOWN_MILLIS = 15_000;

  private Main() {}

  public static void main(String[] args) {
    Platform.CURRENT.prepareJava();
    Stdio stdio = stdio();
    // Whatever a library prints must not land among JSON.
    System.setOut(System.err);
    Interrupts interrupts = new Interrupts();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> windDown(interrupts)));
    int exit = Cli.run(List.of(args), environment(stdio), stdio, interrupts);
    System.exit(exit);
  }

  /** On a signal, lets the running request stop git and finish its journal entry. */
  private static void windDown(Interrupts interrupts) {
    try {
      if (interrupts.interrupt() && !interrupts.awaitEnd(WIND_DOWN_MILLIS)) {
        System.err.println("Stopped before the request ended. `git-agent journal` shows what ran.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Java cannot tell which streams are terminals, so the launcher lists their numbers. */
  static Stdio stdio() {
    String terminals = System.getProperty("gitagent.terminals");
    if (terminals == null) {
      terminals = hasConsole() ? "012" : "";
    }
    return new Stdio(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        terminals.contains("0"),
        terminals.contains("1"),
        terminals.contains("2"));
  }

  private static boolean hasConsole() {
    return Optional.ofNullable(System.console()).isPresent();
  }

  /** The launcher gives Java a UTF-8 locale; git and the user's hooks get the user's own back. */
  static Environment environment(Stdio stdio) {
    Map<String, String> variables = Platform.CURRENT.variables(System.getenv());
    String own = System.getProperty("gitagent.lcAll");
    if (own != null && own.isEmpty()) {
      variables.remove("LC_ALL");
    } else if (own != null) {
      variables.put("LC_ALL", own);
    }
    return new Environment(variables, Path.of("").toAbsolutePath(), stdio.interactive());
  }
}
