package gitagent.cli.mcp;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The calls that wait for a retry, each under a random ticket that works once. */
final class PausedCalls {
  /** Each holds a thread and a plan, and a client may abandon any number of them. */
  private static final int MOST = 64;

  /** A call, with the request that was answered with its question. */
  record Paused(StatelessCall call, ClientQuestion question, Object requestId) {}

  private final Map<String, Paused> waiting = new LinkedHashMap<>();

  /** Gives the ticket. */
  synchronized String add(Paused paused) {
    waiting.values().removeIf(each -> each.question().answer().isDone());
    if (waiting.size() >= MOST) {
      waiting.values().iterator().next().call().cancel();
    }
    String ticket = UUID.randomUUID().toString();
    waiting.put(ticket, paused);
    return ticket;
  }

  /** The call with this ticket, unless its question was answered, withdrawn or has lapsed. */
  synchronized Optional<Paused> find(String ticket) {
    return Optional.ofNullable(waiting.get(ticket))
        .filter(each -> !each.question().answer().isDone());
  }

  synchronized void remove(String ticket) {
    waiting.remove(ticket);
  }

  /** A cancellation may cross the question on its way, or come while the form is open. */
  synchronized void withdraw(Object requestId) {
    waiting.values().stream()
        .filter(each -> each.requestId().equals(requestId))
        .forEach(each -> each.call().cancel());
  }

  void close() {
    List<Paused> left;
    synchronized (this) {
      left = List.copyOf(waiting.values());
    }
    left.forEach(each -> each.call().cancel());
    left.forEach(each -> each.call().awaitEnd());
  }
}
