package gitagent.bench;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.host.Exit;
import gitagent.llm.ToolCall;
import gitagent.testing.ModelServer;
import gitagent.testing.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Each job once at a fifth of its size and once in full, within a 256 MB heap. */
final class Scale {
  private Scale() {}

  static void measure(Path directory) {
    for (int share : List.of(1, 5)) {
      Sandbox files = Generated.files(directory.resolve("files" + share), 100_000 * share);
      String label = 100_000 * share + " files";
      time(files, label, "", "tool", "git_status");
      time(files, label, "", "--force-destructive", "tool", "force_reset", "{\"hash\":\"HEAD\"}");
      time(files, label, "", "--yes", "undo");

      Sandbox diff = Generated.diff(directory.resolve("diff" + share), 200 * share);
      label = 200 * share + " MB diff";
      time(diff, label, "", "tool", "get_working_diff");
      try (ModelServer server = new ModelServer().serving(diff)) {
        server.always(request -> ModelServer.text("Add the weighted totals"));
        time(diff, label, "", "--yes", "commit");
      }

      Sandbox commits = Generated.commits(directory.resolve("commits" + share), 20_000 * share);
      label = 20_000 * share + " commits";
      commits.sh("git init -q --bare ../origin.git; git remote add origin ../origin.git");
      time(commits, label, "", "tool", "show_commit_log", "{\"search\":\"number 0\"}");
      time(commits, label, "", "--yes", "tool", "push");

      converse(Sandbox.fixture(directory.resolve("talk" + share)), 200 * share);
    }
  }

  /** Each request is one read and one answer. */
  private static void converse(Sandbox box, int requests) {
    try (ModelServer server = new ModelServer().serving(box)) {
      server.always(
          request -> {
            server.requests.clear();
            JsonNode messages = request.body().path("messages");
            return messages.get(messages.size() - 1).path("role").asText().equals("user")
                ? ModelServer.toolCalls(ToolCall.of("show_commit_log"))
                : ModelServer.text("Nothing unusual.");
          });
      time(box, requests + " requests", "how do things look\n".repeat(requests));
    }
  }

  private static void time(Sandbox box, String size, String input, String... args) {
    box.variables.put("GIT_AGENT_JAVA_OPTS", "-Xmx256m");
    List<Exit<String>> exit = new ArrayList<>();
    double time = Race.time(() -> exit.add(box.launch(input, args)));
    String job =
        args.length == 0
            ? "one conversation"
            : String.join(" ", args).replaceAll("--\\S+ |tool | \\{.*", "");
    System.out.printf(
        "  %-16s %-20s %8.1f s  exit %d%n", size, job, time / 1000, exit.get(0).code());
  }
}
