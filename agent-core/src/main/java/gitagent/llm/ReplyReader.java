package gitagent.llm;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.host.Cancellation;
import java.io.IOException;
import java.time.Duration;

/** Feeds server-sent events, or one plain JSON body, to an assembly until the reply is whole. */
final class ReplyReader {
  /** How long to wait for the token counts that follow a finished reply. */
  private static final Duration USAGE_WAIT = Duration.ofSeconds(2);

  private final ModelRequest exchange;
  private final Protocol.Assembly assembly;
  private final ModelFailures failures;
  private final StringBuilder data = new StringBuilder();
  private final StringBuilder plain = new StringBuilder();
  private boolean streaming;
  private boolean replying;
  private long lastProgress = System.nanoTime();

  ReplyReader(ModelRequest exchange, Protocol.Assembly assembly, ModelFailures failures) {
    this.exchange = exchange;
    this.assembly = assembly;
    this.failures = failures;
  }

  void read(Duration patience, Cancellation cancellation) {
    while (true) {
      ModelRequest.Signal signal = exchange.next();
      cancellation.check();
      if (signal instanceof ModelRequest.Line line && take(line.text())) {
        return;
      } else if (signal instanceof ModelRequest.Failed failed) {
        throw failed.cause() instanceof IOException io
            ? failures.unreachable(io)
            : (RuntimeException) failed.cause();
      } else if (signal instanceof ModelRequest.End end) {
        end(end);
        return;
      }
      long silence = System.nanoTime() - lastProgress;
      if (assembly.isFinished() && silence > USAGE_WAIT.toNanos()) {
        return;
      } else if (!assembly.isFinished() && silence > patience.toNanos()) {
        throw failures.stalled();
      }
    }
  }

  /** Takes a line, and tells whether it ends the stream. */
  private boolean take(String line) {
    if (line.startsWith("data:")) {
      streaming = true;
      String value = line.substring("data:".length()).strip();
      if (value.equals("[DONE]")) {
        if (!data.isEmpty() || !replying) {
          throw failures.cut();
        }
        return true;
      }
      if (!data.isEmpty() || value.startsWith("{") || value.startsWith("[")) {
        // An event may span lines, and some servers leave out the blank line after one.
        JsonNode event = Protocol.parse(data.append(value).append('\n').toString());
        if (!event.isMissingNode()) {
          data.setLength(0);
          accept(event);
        }
      }
    } else if (line.startsWith("error:")) {
      throw new ServerRefusal(200, line.substring("error:".length()), "");
    } else if (line.isEmpty() && !data.isEmpty()) {
      // Skipping a broken event could drop part of a call's arguments.
      throw failures.cut();
    } else if (line.startsWith(":") || line.startsWith("event:")) {
      streaming = true;
    } else if (!streaming) {
      plain.append(line).append('\n');
    }
    return false;
  }

  private void accept(JsonNode event) {
    if (assembly.accept(event)) {
      replying = true;
      lastProgress = System.nanoTime();
    }
  }

  private void end(ModelRequest.End end) {
    if (end == ModelRequest.End.TOO_LONG) {
      throw failures.endless();
    }
    if (!streaming && end == ModelRequest.End.CLOSED) {
      accept(Protocol.parse(plain.toString()));
      if (!assembly.isFinished()) {
        throw failures.notAModel(plain.substring(0, Math.min(plain.length(), 10_000)));
      }
    }
    if (!assembly.isFinished()) {
      throw failures.cut();
    }
  }
}
