package gitagent.llm;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.host.Cancellation;
import java.io.IOException;
import java.time.Duration;

/** Feeds server-sent events, or one plain JSON body, to an assembly until the reply is whole. */
final class ReplyReader {
  /** How long to wait for the token counts that follow a finished reply. */
  private static final Duration AFTERWORD = Duration.ofSeconds(2);

  private final Exchange exchange;
  private final Protocol.Assembly assembly;
  private final Problems problems;
  private final StringBuilder data = new StringBuilder();
  private final StringBuilder plain = new StringBuilder();
  private boolean streaming;
  private boolean replying;
  private long lastProgress = System.nanoTime();

  ReplyReader(Exchange exchange, Protocol.Assembly assembly, Problems problems) {
    this.exchange = exchange;
    this.assembly = assembly;
    this.problems = problems;
  }

  void read(Duration patience, Cancellation cancellation) {
    while (true) {
      Exchange.Signal signal = exchange.next();
      cancellation.check();
      if (signal instanceof Exchange.Line line && take(line.text())) {
        return;
      } else if (signal instanceof Exchange.Failed failed) {
        throw failed.cause() instanceof IOException io
            ? problems.unreachable(io, exchange.isProxied())
            : (RuntimeException) failed.cause();
      } else if (signal instanceof Exchange.End end) {
        end(end);
        return;
      }
      long silence = System.nanoTime() - lastProgress;
      if (assembly.isFinished() && silence > AFTERWORD.toNanos()) {
        return;
      } else if (!assembly.isFinished() && silence > patience.toNanos()) {
        throw problems.stalled();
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
          throw problems.cut();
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
      throw new Refusal(200, line.substring("error:".length()), "");
    } else if (line.isEmpty() && !data.isEmpty()) {
      // Skipping a broken event could drop part of a call's arguments.
      throw problems.cut();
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

  private void end(Exchange.End end) {
    if (end == Exchange.End.TOO_LONG) {
      throw problems.endless();
    }
    if (!streaming && end == Exchange.End.CLOSED) {
      accept(Protocol.parse(plain.toString()));
      if (!assembly.isFinished()) {
        throw problems.notAModel(plain.substring(0, Math.min(plain.length(), 10_000)));
      }
    }
    if (!assembly.isFinished()) {
      throw problems.cut();
    }
  }
}
