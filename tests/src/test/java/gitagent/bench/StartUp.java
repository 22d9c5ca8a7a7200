package gitagent.bench;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.git.GitCommand;
import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import gitagent.text.Json;
import java.nio.file.Path;
import java.util.List;

/** Cold starts beside a bare JVM, and beside the peers that are on PATH. */
final class StartUp {
  private static final String MESSAGE = "docs: explain how to log in";

  private StartUp() {}

  /** The bare JVM's program. */
  static final class Bare {
    public static void main(String[] args) {}

    private Bare() {}
  }

  static void measure(Path directory) {
    Sandbox box = Sandbox.fixture(directory.resolve("fixture"));
    box.variables.put("TERM", "xterm-256color");
    String agent = Sandbox.launcher();

    Session session = new Session();
    try (ModelServer server = new ModelServer().serving(box).always(StartUp::answer)) {
      Race race =
          new Race()
              .add("bare JVM", () -> runBareJvm(box))
              .add("tool git_status", () -> box.run(agent, "tool", "git_status"))
              .add("preview of one step", () -> preview(box, "stash"))
              .add(
                  "preview of three steps",
                  () -> preview(box, "stash, switch to main, merge old-experiment"))
              .add(
                  "a question, read exactly",
                  () -> expect("Bob", box.run(agent, "--offline", "blame src/utils.py")))
              .add(
                  "the same, guessed by the reader",
                  () ->
                      expect(
                          "I read this as", box.run(agent, "--offline", "who touched utils last")))
              .add(
                  "three steps, guessed by the reader",
                  () ->
                      expect(
                          "I read this as",
                          box.run(
                              agent,
                              "--offline",
                              "--dry-run",
                              "park my edits, hop over to main and bring in old-experiment")))
              .add("commit --print", () -> expectMessage(box.run(agent, "commit", "--print")))
              .add(
                  "REPL prompt",
                  () ->
                      session
                          .start(
                              box,
                              "script",
                              "-qfc",
                              "stty cols 100 rows 30; exec " + GitCommand.quote(agent),
                              "/dev/null")
                          .readUntil("feature/login"),
                  session::close)
              .add(
                  "MCP tools/list",
                  () -> session.start(box, agent, "mcp").listTools(),
                  session::close);
      addPeers(race, box, server, session);
      race.run(2);
    }
  }

  static void runBareJvm(Sandbox box) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = Bare.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    box.run(java, "-cp", classes, Bare.class.getName());
  }

  /** A dry run in a process of its own, of a request whose steps are parted by commas. */
  static void preview(Sandbox box, String request) {
    String output = box.run(Sandbox.launcher(), "--dry-run", request);
    if (!output.contains(" " + request.split(",", -1).length + ". ")) {
      throw new AssertionError("not every step of \"" + request + "\" is in: " + output);
    }
  }

  private static void addPeers(Race race, Sandbox box, ModelServer server, Session session) {
    if (installed(box, "aicommits")) {
      // Without a terminal it prints the message and does not look for updates.
      box.write(
          "../../home/.aicommits",
          "OPENAI_API_KEY=sk-none\nOPENAI_MODEL=scripted\nOPENAI_BASE_URL=" + server.url());
      race.add("aicommits", () -> expectMessage(box.run("aicommits")));
    }
    if (installed(box, "oco")) {
      box.variables.put("OCO_TEST_SKIP_VERSION_CHECK", "true");
      box.write(
          "../../home/.opencommit",
          "OCO_AI_PROVIDER=openai\nOCO_API_KEY=sk-none\nOCO_MODEL=gpt-4o-mini\nOCO_GITPUSH=false\nOCO_API_URL="
              + server.url());
      // Its first run only migrates the settings.
      box.run("oco", "--yes");
      race.add(
          "opencommit (--yes, so it also commits)",
          () -> expectMessage(box.run("oco", "--yes")),
          () -> box.git("reset", "--soft", "HEAD~1"));
    }
    if (installed(box, "mcp-server-git")) {
      race.add(
          "mcp-server-git tools/list",
          () -> session.start(box, "mcp-server-git").listTools(),
          session::close);
    }
  }

  private static boolean installed(Sandbox box, String program) {
    boolean found = box.attempt("", List.of("sh", "-c", "command -v " + program)).ok();
    if (!found) {
      System.out.println("  " + program + " is not on PATH, and is left out");
    }
    return found;
  }

  private static void expectMessage(String output) {
    expect("explain how to log in", output);
  }

  private static void expect(String part, String output) {
    if (!output.contains(part)) {
      throw new AssertionError(part + " is not in: " + output);
    }
  }

  private static ModelServer.Answer answer(ModelServer.Received request) {
    if (request.body().path("stream").asBoolean()) {
      return ModelServer.text(MESSAGE);
    }
    JsonNode choice =
        Json.object(
            "index",
            0,
            "finish_reason",
            "stop",
            "message",
            Json.object("role", "assistant", "content", MESSAGE));
    return ModelServer.body(
        200, "application/json", Json.write(Json.object("id", "1", "choices", List.of(choice))));
  }
}
