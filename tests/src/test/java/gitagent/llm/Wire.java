package gitagent.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.error.Failure;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.testing.ModelServer;
import gitagent.text.Json;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The real client against a scripted server. JSON here is written with ' for ". */
final class Wire implements AutoCloseable {
  static final String KEY = "key-" + "0a1b2c3d4e5f";
  static final List<ObjectNode> TOOLS =
      List.of(
          (ObjectNode)
              json("{'type':'function','function':{'name':'git_status','parameters':{}}}"));

  final ModelServer server = new ModelServer();
  final List<String> pieces = new ArrayList<>();
  final List<Message> history =
      new ArrayList<>(List.of(new Message.Instructions("Be brief."), new Message.User("状态")));
  final Cancellation cancellation = new Cancellation();
  Consumer<String> onText = pieces::add;
  Model model = model(server.url(), "m", 60);

  static Model model(String url, String name, int patience) {
    Endpoint.Key key = new Endpoint.Key(KEY, "GIT_AGENT_API_KEY");
    return new RemoteModel(
        new Endpoint(URI.create(url), name, key, Duration.ofSeconds(patience), null),
        new Environment(Map.of(), Path.of("."), false));
  }

  static String text(String quoted) {
    return quoted.replace('\'', '"');
  }

  static JsonNode json(String quoted) {
    return Json.parse(text(quoted));
  }

  static String delta(String quoted) {
    return ModelServer.delta(json(quoted));
  }

  /** Streams the deltas as one whole reply, and asks. */
  Message.Assistant stream(String... deltas) {
    Stream<String> end = Stream.of(ModelServer.finish("stop", 7), "[DONE]");
    server.then(
        ModelServer.events(
            Stream.concat(Stream.of(deltas).map(Wire::delta), end).toArray(String[]::new)));
    return ask().message();
  }

  /** Makes a call, and adds the reply and a result for each of its calls to the history. */
  Model.Reply ask() {
    Model.Reply reply = model.reply(history, TOOLS, onText, cancellation);
    history.add(reply.message());
    reply.message().calls().forEach(call -> history.add(new Message.ToolResult(call.id(), "{}")));
    return reply;
  }

  Failure failure() {
    return org.junit.jupiter.api.Assertions.assertThrows(Failure.class, this::ask);
  }

  /** The first assistant message, as the next request sends it. */
  JsonNode sentBack() {
    server.says("ok");
    ask();
    return server.last().body().at("/messages/2");
  }

  @Override
  public void close() {
    server.close();
  }
}
