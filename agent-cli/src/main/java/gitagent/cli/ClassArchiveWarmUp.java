package gitagent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import gitagent.cli.command.Interrupts;
import gitagent.cli.command.Stdio;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.host.Program;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Runs the everyday commands once, so that the launcher learns which classes to archive. They run
 * in a new repository with a HOME of its own, both inside the working directory, and the only model
 * is a canned reply on a loopback port that this process holds.
 */
public final class ClassArchiveWarmUp {
  private static final String REPLY =
      """
      data: {"choices":[{"index":0,"delta":{"content":"docs: add the notes"}}]}

      data: {"choices":[{"index":0,"delta":{},"finish_reason":"stop"}],"usage":{"prompt_tokens":1}}

      data: [DONE]

      """;

  private static final String MCP =
      """
      {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25",\
      "capabilities":{},"clientInfo":{"name":"warm-up","version":"1"}}}
      {"jsonrpc":"2.0","method":"notifications/initialized"}
      {"jsonrpc":"2.0","id":2,"method":"tools/list"}
      {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"git_status","arguments":{}}}
      {"jsonrpc":"2.0","id":4,"method":"tools/list","params":{"_meta":{\
      "io.modelcontextprotocol/protocolVersion":"2026-07-28",\
      "io.modelcontextprotocol/clientCapabilities":{}}}}
      """;

  private static final String HOOK_EVENT =
      """
      {"session_id":"warm-up","hook_event_name":"%s","tool_name":"Bash","tool_use_id":"1",\
      "tool_input":{"command":"git checkout .","timeout":1000},"tool_response":{"interrupted":false}}
      """;

  /** With no files to spare, a rehearsal goes the way that it does in a large repository. */
  private static final String CONFIG =
      """
      [user]
      name = git-agent
      email = git-agent@example.com
      [agent]
      rehearsalFiles = 0
      """;

  private static final Duration LIMIT = Duration.ofSeconds(60);

  private ClassArchiveWarmUp() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path home = Files.createDirectory(Path.of("warm-up").toAbsolutePath());
    Files.writeString(home.resolve(".gitconfig"), CONFIG);
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    server.createContext("/", ClassArchiveWarmUp::reply);
    server.start();
    Map<String, String> variables =
        Map.of(
            "PATH",
            Main.environment(Main.stdio()).get("PATH").orElse(""),
            "HOME",
            home.toString(),
            "GIT_CONFIG_NOSYSTEM",
            "1",
            "GIT_CEILING_DIRECTORIES",
            home.toString(),
            "GIT_AGENT_BASE_URL",
            "http://127.0.0.1:" + server.getAddress().getPort(),
            "GIT_AGENT_MODEL",
            "warm-up");
    Program init =
        new Program(List.of("git", "init", "-q", "-b", "main", "repo"), home, variables, LIMIT);
    if (!init.run(null, new Cancellation()).ok()) {
      System.exit(1);
    }
    Environment environment = new Environment(variables, home.resolve("repo"), false);
    Files.writeString(environment.directory().resolve("notes.txt"), "notes\n");
    run(environment, "", "tool", "commit_changes", "{\"message\": \"docs: start\"}", "--yes");
    Files.writeString(environment.directory().resolve("notes.txt"), "other notes\n");
    Files.writeString(environment.directory().resolve("more.txt"), "more\n");
    Path memory = Files.createDirectories(home.resolve("proposal/memory"));
    Files.writeString(memory.resolve("language.md"), "Write messages in English.\n");
    Thread commands = new Thread(() -> runCommands(environment));
    commands.start();
    commands.join(LIMIT.toMillis());
    System.exit(0);
  }

  private static void runCommands(Environment environment) {
    run(environment, "", "state", "propose", "--from", "../proposal", "--reason", "warm-up");
    run(environment, "", "state", "accept", "--yes");
    run(environment, "", "tool", "git_status");
    run(environment, "", "commit", "--print");
    run(environment, "y\n", "stash, then pop the stash");
    run(environment, "", "tool", "stage_files", "{\"paths\": [\"notes.txt\"]}", "--yes");
    run(environment, "", "show the diff");
    run(environment, "", "tool", "create_branch", "{\"name\": \"side\"}", "--yes");
    run(environment, "y\n", "commit");
    run(environment, "", "--dry-run", "stash, switch to main, merge side");
    run(environment, "", "--dry-run", "hard reset to HEAD~1");
    run(environment, "", "tool", "create_branch", "{\"name\": \"topic\"}", "--yes", "--repo=.");
    run(environment, "show status\nshow the last 5 commits\nexplain this\n/undo\ny\n/journal\n");
    runHook(environment);
    run(environment, "", "checkpoint", "warm");
    run(environment, "", "--yes", "undo");
    run(environment, "", "--dry-run", "rewind", "warm");
    run(environment, "", "--dry-run", "bisect", "--good", "main", "--", "true");
    run(
        environment,
        "",
        "--offline",
        "--json",
        "put my notes.txt edits aside for 2 days, and then hop onto a new branch named spike");
    run(environment, "", "--offline", "帮我看看 notes 最近一次是谁改的");
    run(environment, "", "journal", "--diff");
    run(environment, "", "repos");
    run(environment, "", "tools", "--json");
    run(environment, "", "--help");
    run(environment, MCP, "mcp");
    // The line editor reads the process's own input, which the launcher leaves empty.
    Stdio terminal = new Stdio(System.in, System.out, System.err, true, true, true);
    Cli.run(List.of(), environment, terminal, new Interrupts());
  }

  /** The command between the two events drops an edit, so that the end has advice to give. */
  private static void runHook(Environment environment) {
    Path notes = environment.directory().resolve("notes.txt");
    try {
      String committed = Files.readString(notes);
      Files.writeString(notes, "a draft\n");
      run(environment, HOOK_EVENT.formatted("PreToolUse"), "hook", "claude");
      Files.writeString(notes, committed);
      run(environment, HOOK_EVENT.formatted("PostToolUse"), "hook", "claude");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void run(Environment environment, String input, String... args) {
    InputStream in = new ByteArrayInputStream(input.getBytes(UTF_8));
    Cli.run(List.of(args), environment, Stdio.piped(in, System.out, System.err), new Interrupts());
  }

  private static void reply(HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.getRequestBody().readAllBytes();
      exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write(REPLY.getBytes(UTF_8));
    }
  }
}
