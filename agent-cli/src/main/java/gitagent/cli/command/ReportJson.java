package gitagent.cli.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Outcome;
import gitagent.contract.Result;
import gitagent.loop.RequestReport;
import gitagent.text.Json;
import gitagent.text.wording.Language;
import gitagent.text.wording.Wording;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A request's end as JSON. Its results and errors are for programs, so they stay in English. */
public final class ReportJson {
  private ReportJson() {}

  /** The reply and the notes are for a person, and follow the conversation's language. */
  public static ObjectNode of(RequestReport ending, Wording wording) {
    ObjectNode json = ending.toJson();
    if (wording.language() != Language.ENGLISH) {
      json.set("notes", Json.of(ending.closing().stream().map(wording::message).toList()));
      if (ending.reply().isEmpty()) {
        json.put("reply", told(ending).map(wording::message).collect(Collectors.joining("\n")));
      }
    }
    return json;
  }

  private static Stream<String> told(RequestReport ending) {
    Stream<String> outcomes =
        ending.results().stream()
            .flatMap(result -> Stream.ofNullable(result.outcome()))
            .map(Outcome::summary);
    String last =
        ending.error() != null
            ? ending.error().getMessage()
            : ending.results().stream().anyMatch(Result::dryRun)
                ? "Dry run: nothing was changed."
                : "";
    return Stream.concat(outcomes, Stream.of(last)).filter(sentence -> !sentence.isEmpty());
  }
}
