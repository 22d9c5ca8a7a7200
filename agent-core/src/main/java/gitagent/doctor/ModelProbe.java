package gitagent.doctor;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.host.Cancellation;
import gitagent.llm.Message;
import gitagent.llm.Model;
import gitagent.llm.ToolCall;
import gitagent.text.Json;
import gitagent.text.Prompts;
import gitagent.tools.Toolbox;
import java.util.List;

/**
 * One real call with the real prompt and tools, padded to the size of a short conversation. It
 * holds nothing of the repository, and the tool that the model calls is not run.
 */
record ModelProbe(Model model) {
  /**
   * The size of the prompt. It is above Ollama's default context of 4,096 tokens, so that a silent
   * cut shows in the count.
   */
  private static final int FEWEST_TOKENS = 5_000;

  /** No tokenizer packs prose and schemas as tightly as this. */
  private static final int MOST_BYTES_A_TOKEN = 8;

  /**
   * No model has a smaller context, so a server that reports fewer tokens has not counted the whole
   * prompt.
   */
  private static final int SMALLEST_CONTEXT = 500;

  private static final String ENLARGE =
      "Give it 16384 tokens or more (Ollama: OLLAMA_CONTEXT_LENGTH or num_ctx in a Modelfile;"
          + " llama.cpp: -c), and set GIT_AGENT_CONTEXT_TOKENS to the same.";

  List<Diagnosis> run(Cancellation cancellation) {
    String system = Prompts.read("system.md");
    List<ObjectNode> tools = Toolbox.registry().functions();
    int bytes = system.length() + Json.write(Json.of(tools)).length();
    // Each word is at least one token.
    String padding = " next".repeat(Math.max(0, FEWEST_TOKENS - bytes / MOST_BYTES_A_TOKEN));
    String request = "(Ignore this padding:" + padding + ")\n\nCall the git_status tool now.";
    Model.Reply reply;
    try {
      reply =
          model.reply(
              List.of(new Message.Instructions(system), new Message.User(request)),
              tools,
              unused -> {},
              cancellation);
    } catch (Failure failure) {
      if (failure.code() != ErrorCode.CONTEXT_OVERFLOW) {
        throw failure;
      }
      return List.of(
          Diagnosis.failed(
              "context", "The context is too small. " + failure.getMessage(), ENLARGE));
    }
    return List.of(tools(reply.message()), context(reply.usage().inputTokens()));
  }

  private Diagnosis tools(Message.Assistant reply) {
    String fix = "Choose a model that is trained to call tools. llama.cpp needs --jinja.";
    if (reply.calls().isEmpty()) {
      return Diagnosis.failed(
          "model", model.name() + " answered without a tool call, so it cannot use tools.", fix);
    }
    ToolCall call = reply.calls().get(0);
    return Toolbox.registry().find(call.name()).isPresent()
        ? Diagnosis.ok("model", model.name() + " made a tool call (" + call.name() + ").")
        : Diagnosis.failed("model", model.name() + " called a tool that does not exist.", fix);
  }

  private static Diagnosis context(long tokens) {
    if (tokens < SMALLEST_CONTEXT) {
      return Diagnosis.warning(
          "context",
          "The server gave no usable token count, so its context was not checked.",
          "It needs 16384 tokens or more to work well.");
    }
    return tokens < FEWEST_TOKENS
        ? Diagnosis.failed(
            "context",
            "The context is too small: the server silently cut a prompt of over "
                + FEWEST_TOKENS
                + " tokens to "
                + tokens
                + ".",
            ENLARGE)
        : Diagnosis.ok("context", "The server read a prompt of " + tokens + " tokens.");
  }
}
