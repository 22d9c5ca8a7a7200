package gitagent.cli.state;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.cases.CaseResult;
import gitagent.cases.CaseShelf;
import gitagent.cases.KeptCase;
import gitagent.cli.command.Invocation;
import gitagent.cli.render.TextStyle;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.knowledge.review.StateChange;
import gitagent.knowledge.review.VersionLookup;
import gitagent.llm.ToolCall;
import gitagent.replay.CaseRunner;
import gitagent.replay.VersionBisection;
import gitagent.text.Json;
import gitagent.text.Words;
import gitagent.tools.cases.KeepCase;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** {@code state keep}, {@code cases}, {@code compare} and {@code bisect}. */
record CaseCommands(Invocation in) {
  /** Whether these words after "state" are for this class. */
  static boolean takes(List<String> words) {
    return !words.isEmpty() && Set.of("keep", "cases", "compare", "bisect").contains(words.get(0));
  }

  int run() {
    List<String> rest = in.words().subList(1, in.words().size());
    return switch (in.words().get(0)) {
      case "keep" ->
          in.command("state keep", ToolCall.of(KeepCase.NAME, "name", String.join(" ", rest)));
      case "cases" -> rest.isEmpty() ? list() : remove(rest);
      case "compare" -> compare(rest);
      default -> bisect(rest);
    };
  }

  private int list() {
    List<KeptCase> cases = shelf().all();
    if (in.json()) {
      in.out()
          .json(
              Json.object("ok", true, "cases", cases.stream().map(CaseCommands::summary).toList()));
    } else if (cases.isEmpty()) {
      in.text()
          .line(
              "This project has no cases. After a request that went well, say \"keep that as a test\".");
    } else {
      CasePrinter.list(cases, in.text());
    }
    return 0;
  }

  private int remove(List<String> words) {
    if (words.size() != 2 || !words.get(0).equals("remove")) {
      throw usage("state cases takes nothing, or remove and a case's name.");
    }
    String name = shelf().exactly(words.get(1));
    if (in.dryRun()) {
      return ReviewCommands.of(in).dryRun("remove the case " + name);
    }
    shelf().remove(name);
    in.text().line("Removed the case " + name + ", with its copy of the repository.");
    return json(Json.object("case", name));
  }

  private int compare(List<String> ids) {
    if (ids.isEmpty()) {
      throw usage("state compare needs an ID, or active or main.");
    }
    VersionLookup lookup = new VersionLookup(in.agent().state());
    List<VersionLookup.Items> versions =
        Stream.concat(Stream.of("active").filter(active -> ids.size() == 1), ids.stream())
            .distinct()
            .map(lookup::named)
            .toList();
    List<KeptCase> cases = shelf().required();
    if (in.dryRun()) {
      List<String> names = versions.stream().map(VersionLookup.Items::name).toList();
      return ReviewCommands.of(in)
          .dryRun("run " + Words.count(cases.size(), "case") + " under " + Words.list(names, 10));
    }
    CaseRunner runner = runner(cases);
    Map<KeptCase, List<CaseResult>> results = new LinkedHashMap<>();
    cases.forEach(
        kept ->
            results.put(kept, versions.stream().map(items -> runner.run(kept, items)).toList()));
    in.console().spinner().stop();
    CasePrinter.table(versions, results, in.text());

    ArrayNode columns = Json.array();
    for (int at = 0; at < versions.size(); at++) {
      VersionLookup.Items version = versions.get(at);
      List<CaseResult> column = CasePrinter.column(results, at);
      long passed = column.stream().filter(CaseResult::passed).count();
      columns.add(
          Json.object("id", version.id(), "name", version.name(), "candidate", version.candidate())
              .with("passed", passed)
              .with("failed", column.size() - passed)
              .with("usage", CasePrinter.total(column)));
    }
    List<ObjectNode> rows =
        cases.stream()
            .map(kept -> summary(kept).<ObjectNode>set("results", Json.of(results.get(kept))))
            .toList();
    return json(Json.object("versions", columns, "cases", rows));
  }

  private int bisect(List<String> words) {
    List<KeptCase> all = words.isEmpty() ? shelf().required() : List.of();
    if (words.size() > 1 || all.size() > 1) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENTS,
          "state bisect takes the name of one case.",
          "`git-agent state cases` lists them.");
    }
    KeptCase kept = words.isEmpty() ? all.get(0) : shelf().named(words.get(0));
    if (in.dryRun()) {
      return ReviewCommands.of(in).dryRun("look for the version that broke " + kept.name());
    }
    if (CaseRunner.lacksItsModel(in.agent(), kept)) {
      throw new Failure(
          ErrorCode.INVALID_SETTINGS,
          kept.name() + " was kept with a model, and none is set now.",
          "`git-agent doctor` says which setting is missing.");
    }
    VersionBisection.Conclusion found =
        new VersionBisection(kept, runner(List.of(kept)), new VersionLookup(in.agent().state()))
            .run();
    in.console().spinner().stop();
    CasePrinter.conclusion(kept, found, in.text());
    StateChange version = found.version();
    ObjectNode json =
        Json.object(
            "case", kept.name(), "revert", version == null ? null : CasePrinter.revert(version));
    return json(json.setAll(Json.fields(found)));
  }

  private CaseRunner runner(List<KeptCase> cases) {
    if (cases.stream().anyMatch(kept -> CaseRunner.lacksItsModel(in.agent(), kept))) {
      in.err()
          .labelled(
              TextStyle.YELLOW,
              "warning: ",
              "No model is set, so a case that was kept with one may fail under every version.");
    }
    in.agent().settings().prepareModel();
    return new CaseRunner(
        in.agent(),
        in.cancellation(),
        (kept, items) ->
            in.console().spinner().start("Running " + kept.name() + " under " + items.name()));
  }

  private static ObjectNode summary(KeptCase kept) {
    return Json.object(
        "name", kept.name(), "request", kept.request().words(), "time", kept.request().time());
  }

  private int json(ObjectNode fields) {
    if (in.json()) {
      in.out().json(Json.object("ok", true).setAll(fields));
    }
    return 0;
  }

  private CaseShelf shelf() {
    return new CaseShelf(in.agent().repo());
  }

  private static Failure usage(String cause) {
    return new Failure(
        ErrorCode.INVALID_ARGUMENTS, cause, "`git-agent state --help` lists the commands.");
  }
}
