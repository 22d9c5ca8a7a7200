package gitagent.cli.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.cli.web.advice.Advice;
import gitagent.cli.web.advice.EventAdvice;
import gitagent.contract.Finding;
import gitagent.contract.Forecast;
import gitagent.contract.Preview;
import gitagent.contract.Step;
import gitagent.error.Failure;
import gitagent.text.Json;
import gitagent.text.wording.Wording;
import java.io.File;
import java.nio.file.Path;
import java.util.List;

/** Words events and panels for the person at the page. Codes and field names stay. */
final class PageWording {
  private final PageLanguage language;

  private final Path root;

  PageWording(PageLanguage language, Path root) {
    this.root = root;
    this.language = language;
  }

  Wording now() {
    return language.now();
  }

  EventAdvice advice() {
    Wording wording = now();
    return new EventAdvice(
        new Advice(wording.language(), name -> new File(root.toFile(), name).exists()), wording);
  }

  List<String> messages(List<String> texts) {
    return texts.stream().map(now()::message).toList();
  }

  List<String> losses(List<String> texts) {
    return texts.stream().map(now()::loss).toList();
  }

  ObjectNode failure(Failure failure) {
    return HttpFailure.toJson(failure)
        .put("message", now().message(failure.getMessage()))
        .put("hint", now().message(failure.hint()))
        .set("advice", advice().of(failure));
  }

  /**
   * The error of a call, which may have ways on. A question is a model's, so it holds no advice.
   */
  ObjectNode failure(Failure failure, String tool, JsonNode args) {
    return failure(failure)
        .set("advice", tool.equals("ask_user") ? null : advice().of(failure, tool, args));
  }

  ObjectNode finding(Finding finding) {
    return Json.fields(finding)
        .put("words", now().message(finding.words()))
        .put("hint", now().message(finding.hint()))
        .set("advice", Json.object("hint", advice().of(finding.hint())));
  }

  ObjectNode plan(Preview preview) {
    ObjectNode plan = preview.toJson();
    List<Step> steps = preview.steps();
    Forecast forecast = preview.forecast();
    boolean drawn = forecast != null && !forecast.after().rows().isEmpty();
    plan.set("outcome", Json.of(forecast));
    for (int at = 0; at < steps.size(); at++) {
      Step step = steps.get(at);
      ObjectNode json = (ObjectNode) plan.path("steps").path(at);
      json.put("description", now().step(step.words()))
          .put("detail", now().lines(step.detail(), step.ownLines()))
          .put("brief", drawn ? now().lines(step.detailWithoutGraph(), step.ownLines()) : null)
          .set(
              "losses",
              Json.of(losses(json.path("losses").valueStream().map(JsonNode::asText).toList())));
    }
    plan.set("findings", Json.of(preview.findings().stream().map(this::finding).toList()));
    plan.set("warnings", Json.of(messages(preview.warnings())));
    plan.set("advice", Json.object("warnings", advice().of(preview.warnings())));
    return plan;
  }
}
