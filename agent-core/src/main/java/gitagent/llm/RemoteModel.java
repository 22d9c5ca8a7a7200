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
  private final Set<String> leftOut = ConcurrentHashMap.newKeySet();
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
    RefusedFields refused = new RefusedFields(leftOut);
    while (true) {
      Set<ProviderQuirk> quirks = ProviderQuirk.known(endpoint, learned);
      Protocol protocol =
          ProviderQuirk.wantsResponses(quirks) ? new ResponsesApi(quirks) : new ChatApi(quirks);
      VisibleText text = new VisibleText(onText);
      Protocol.Assembly assembly = protocol.assembly(text);
      ObjectNode request = refused.removeFrom(protocol.request(endpoint.model(), messages, tools));
      try (ModelRequest exchange =
          transport().post(endpoint.resolve(protocol.path()), Json.write(request))) {
        new ReplyReader(exchange, assembly, failures).read(endpoint.patience(), cancellation);
        // Only a reply shows that the guesses were right, so a failed call teaches nothing.
        leftOut.addAll(refused.names());
        return assembly.reply();
      } catch (ServerRefusal refusal) {
        // Each retry has a new quirk or one of a few guesses, so the loop ends.
        Optional<ProviderQuirk> quirk = ProviderQuirk.explaining(refusal, quirks);
        if (text.hasBegun() || (quirk.isEmpty() && !refused.learnFrom(refusal, request))) {
          if (refusal.blamesTheRequest()) {
            // The server may now miss a field that was left out, so the next call starts afresh.
            leftOut.clear();
          }
          throw failures.refused(refused.cause(refusal));
        }
        quirk.ifPresent(learned::add);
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
