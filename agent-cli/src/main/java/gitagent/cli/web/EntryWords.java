package gitagent.cli.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.cli.web.advice.EventAdvice;
import gitagent.text.Json;
import gitagent.text.Words;
import gitagent.text.wording.Wording;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a journal entry says to the person at the page, with no tool's name and no JSON. */
record EntryWords(Wording wording, EventAdvice advice) {
  private static final int MOST_CHARS = 200;

  /** Arguments that name nothing which a person would know. */
  private static final Set<String> OPAQUE = Set.of("id", "hunks", "content", "files");

  ObjectNode of(JsonNode entry) {
    String tool = entry.path("tool").asText();
    String step = (wording.tool(tool) + " " + names(entry.path("args"))).strip();
    String request = entry.path("request").asText();
    return Json.object(
        // A program's request is only the name of its tool.
        "title", request.equals(tool) ? step : request,
        "step", step,
        "acted_on", asked(entry.at("/acted_on/request").asText()),
        "changes", each(entry.path("changes"), wording::part),
        "dropped", each(entry.path("dropped"), wording::loss),
        "stayed", each(entry.path("stayed"), wording::step),
        "error", advice.of(entry.at("/error/message").asText()));
  }

  private String asked(String request) {
    return request.matches("[a-z_]+") ? wording.tool(request) : request;
  }

  private static String names(JsonNode args) {
    String names =
        args.propertyStream()
            .filter(arg -> !OPAQUE.contains(arg.getKey()))
            .map(Map.Entry::getValue)
            .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
            .filter(JsonNode::isTextual)
            .flatMap(value -> value.asText().lines().limit(1))
            .collect(Collectors.joining(" "));
    return Words.cut(names, MOST_CHARS);
  }

  private static List<String> each(JsonNode texts, UnaryOperator<String> worded) {
    return texts.valueStream().map(JsonNode::asText).map(worded).toList();
  }
}
