package gitagent.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.text.Json;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** JSON-RPC messages, one on each line. A bad line gets an error and ends nothing. */
final class JsonLines {
  private static final int MAX_LINE_BYTES = 8 << 20;

  private final McpJsonMapper mapper;
  private final OutputStream out;

  JsonLines(McpJsonMapper mapper, OutputStream out) {
    this.mapper = mapper;
    this.out = out;
  }

  /** Hands on each message until the input ends. */
  void read(InputStream input, Consumer<JSONRPCMessage> receiver) throws IOException {
    InputStream in = new BufferedInputStream(input);
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int b = 0; b >= 0; ) {
      b = in.read();
      if (b < 0 || b == '\n') {
        parse(line, receiver);
        line = new ByteArrayOutputStream();
      } else if (line.size() <= MAX_LINE_BYTES) {
        line.write(b);
      }
    }
  }

  private void parse(ByteArrayOutputStream line, Consumer<JSONRPCMessage> receiver) {
    if (line.size() > MAX_LINE_BYTES) {
      refuse(null, ErrorCodes.INVALID_REQUEST, "A message may hold at most 8 MB.");
      return;
    }
    String text = line.toString(UTF_8);
    if (text.isBlank()) {
      return;
    }
    JSONRPCMessage message;
    try {
      message = McpSchema.deserializeJsonRpcMessage(mapper, text);
    } catch (IOException | RuntimeException e) {
      refuse(null, ErrorCodes.PARSE_ERROR, "Send one JSON-RPC message on each line.");
      return;
    }
    receiver.accept(message);
  }

  /**
   * Sends an error. It is built by hand, because the SDK's type cannot hold the null id of a
   * request that could not be read.
   */
  void refuse(@Nullable Object id, int code, String why) {
    write(
        Json.object(
            "jsonrpc", "2.0", "id", id, "error", Json.object("code", code, "message", why)));
  }

  synchronized void write(Object message) {
    try {
      out.write(mapper.writeValueAsBytes(message));
      out.write('\n');
      out.flush();
    } catch (IOException clientHasGone) {
      // A change under way still runs to its end, and the journal has it.
    }
  }
}
