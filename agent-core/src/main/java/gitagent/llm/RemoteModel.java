package gitagent.llm;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.host.Cancellation;
import gitagent.host.Environment;
import gitagent.text.Json;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A model behind an OpenAI-compatible endpoint. The HTTP client loads on the first call. */
public final class RemoteModel implements Model {
  private final Endpoint endpoint;
  private final Environment environment;
  private final Set<ProviderQuirk> learned = ConcurrentHashMap.newKeySet();
  private @Nullable Transport transport;

  public RemoteModel(Endpoint endpoint, Environment environment) {
    this.endpoint = endpoint;
    this.environment = environment;
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  /** Loads the client on another thread, so that it is ready once git has been read. */
  public void prepare() {
    Thread thread = new Thread(this::load, "model");
    thread.setDaemon(true);
    thread.start();
  }

  private void load() {
    try {
      transport().prepare();
    } catch (RuntimeException wrongSetting) {
      // The first real call runs into the same error, and reports it.
    }
  }

  @Override
  public String name() {
    return endpoint.model();
  }

  @Override
  public Reply reply(
      List<Message> messages,
      List<ObjectNode> tools,
      Consumer<String> onText,
      Cancellation cancellation) {
    cancellation.check();
    ModelFailures failures = transport().failures;
    while (true) {
      Set<ProviderQuirk> quirks = ProviderQuirk.known(endpoint, learned);
      Protocol protocol =
          ProviderQuirk.wantsResponses(quirks) ? new ResponsesApi(quirks) : new ChatApi(quirks);
      VisibleText text = new VisibleText(onText);
      Protocol.Assembly assembly = protocol.assembly(text);
      String body = Json.write(protocol.request(endpoint.model(), messages, tools));
      try (ModelRequest exchange = transport().post(endpoint.resolve(protocol.path()), body)) {
        new ReplyReader(exchange, assembly, failures).read(endpoint.patience(), cancellation);
        return assembly.reply();
      } catch (ServerRefusal refusal) {
        // The request is retried only with a quirk that is new, so the loop ends.
        Optional<ProviderQuirk> quirk = ProviderQuirk.explaining(refusal, quirks);
        if (quirk.isEmpty() || text.hasBegun()) {
          throw failures.refused(refusal);
        }
        learned.add(quirk.get());
      }
    }
  }

  private synchronized Transport transport() {
    if (transport == null) {
      transport = new Transport(endpoint, environment);
    }
    return transport;
  }
}
