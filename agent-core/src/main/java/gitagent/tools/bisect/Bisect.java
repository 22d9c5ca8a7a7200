package gitagent.tools.bisect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Action;
import gitagent.contract.Arg;
import gitagent.contract.Caller;
import gitagent.contract.Context;
import gitagent.contract.Outcome;
import gitagent.contract.Plan;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.contract.Tool;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.git.GitWriter;
import gitagent.git.Repo;
import gitagent.knowledge.Permissions;
import gitagent.knowledge.Script;
import gitagent.knowledge.View;
import gitagent.text.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

public final class Bisect implements Tool<Bisect.Args> {
  record Args(
      @Arg(kind = Arg.Kind.COMMIT) @Nullable String good,
      @Arg(kind = Arg.Kind.COMMIT) @Nullable String bad,
      @Nullable String script,
      @Arg(oneOf = {"good", "bad", "skip"}) @Nullable String mark) {
    Args {
      if (mark != null
          && (script != null
              || (good != null && !mark.equals("good"))
              || (bad != null && !mark.equals("bad")))) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "mark judges one commit: the one that is checked out, or the one in the argument of the same name.",
            "Start with good, then call it again with only mark.");
      } else if (mark == null && good == null && (bad != null || script != null)) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENTS,
            "A bisect needs good, a commit that still worked.",
            "show_commit_log lists commits; a release's tag is often a good start.");
      }
    }
  }

  @Override
  public Spec<Args> spec() {
    return Spec.of(
        "bisect",
        "Find the first bad commit with an accepted script, or by hand: give good, then mark each.",
        Args.class,
        Risk.WRITE,
        Spec.Trait.DURING_OPERATION,
        Spec.Trait.CAN_DESTROY,
        Spec.Trait.OPEN_WORLD);
  }

  @Override
  public Plan plan(Args args, Context context) {
    Repo repo = context.repo();
    if (args.mark() != null) {
      return ByHand.mark(
          repo,
          Mark.valueOf(args.mark().toUpperCase(Locale.ROOT)),
          args.good() != null ? args.good() : args.bad());
    } else if (args.good() == null) {
      ByHand.requireUnderWay(repo);
      return Plan.answer(ByHand.standing(repo));
    }
    BisectEnds ends = BisectEnds.of(repo, args.good(), args.bad());
    return args.script() == null
        ? ByHand.start(repo, ends)
        : byScript(args.script(), ends, context);
  }

  /** The commit to test next, or the first bad one, for a front end that offers the marks. */
  public static JsonNode standing(Repo repo) {
    return ByHand.standing(repo).data();
  }

  private static Plan byScript(String name, BisectEnds ends, Context context) {
    Script script = Script.find(View.of(context), name, List.of(), Map.of(), false);
    if (context.caller().kind() == Caller.Kind.UNATTENDED) {
      Permissions.now(context.repo()).require(name);
    }
    String words = BisectSearch.words(context.repo(), ends, "the script " + name);
    return Plan.of(
            script.step(words, new ScriptSearch(script, ends)).showing(List.of(ends.range())),
            (after, output) -> ScriptSearch.outcome(output))
        .warning(List.of(Script.WARNING));
  }

  /** An action can give its report only text, so this one gives its outcome as JSON. */
  private record ScriptSearch(Script script, BisectEnds ends) implements Action {
    @Override
    public List<String> commands() {
      return script.commands();
    }

    @Override
    public String apply(GitWriter git) {
      Repo repo = git.repo();
      BisectSearch search =
          new BisectSearch(repo, ends, checkout -> script.runIn(checkout, repo), tested -> {});
      return Json.write(Json.of(search.run().outcome(repo)));
    }

    static Outcome outcome(String output) {
      JsonNode json = Json.parse(output);
      return Outcome.of(json.path("summary").asText())
          .with((ObjectNode) json.path("data"))
          .showing(json.path("body").asText());
    }
  }
}
