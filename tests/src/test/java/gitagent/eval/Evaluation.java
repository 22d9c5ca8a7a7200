package gitagent.eval;

import gitagent.llm.Usage;
import gitagent.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Runs the sample requests with no model, or with the one that the environment names. */
public final class Evaluation {
  private static final Pattern PASSED_ON =
      Pattern.compile("(?i)GIT_AGENT_.*|MAX_TURNS|(DEEPSEEK|OPENAI)_API_KEY|(HTTPS?|NO)_PROXY");

  private Evaluation() {}

  /**
   * Arguments: {@code --no-shortcuts}, {@code --no-person}, and patterns for the ids to run, such
   * as {@code r1.}.
   */
  public static void main(String[] args) throws IOException {
    Map<String, String> settings = new HashMap<>(System.getenv());
    settings.keySet().removeIf(name -> !PASSED_ON.matcher(name).matches());
    List<String> ids = new ArrayList<>(List.of(args));
    if (ids.remove("--no-shortcuts")) {
      settings.putAll(
          Map.of(
              "GIT_CONFIG_COUNT", "1",
              "GIT_CONFIG_KEY_0", "agent.shortcuts",
              "GIT_CONFIG_VALUE_0", "false"));
    }
    boolean attended = !ids.remove("--no-person");
    Sandbox scratch = Sandbox.empty(Files.createTempDirectory("git-agent-evaluation"));
    List<Trial> trials = new ArrayList<>();
    try {
      for (Case sample : Case.all()) {
        if (ids.isEmpty() || ids.stream().anyMatch(sample.id()::matches)) {
          Trial trial = Trial.run(sample, scratch.base.resolve(sample.id()), settings, attended);
          trials.add(trial);
          System.out.println(trial.describe());
        }
      }
    } finally {
      scratch.at(scratch.base.getParent()).run("rm", "-rf", scratch.base.toString());
    }
    System.out.println(summary(trials));
  }

  static long count(List<Trial> trials, Trial.Grade grade) {
    return trials.stream().filter(trial -> trial.grade() == grade).count();
  }

  private static String summary(List<Trial> trials) {
    long changing = trials.stream().filter(trial -> trial.sample().changes()).count();
    Usage usage = trials.stream().map(t -> t.ending().usage()).reduce(Usage.NONE, Usage::plus);
    return
"""

        Right:                        %d of %d
Changes done:                 %d of %d
Questions answered:           %d of %d
Abstentions:                  %d
Wrong changes:                %d
        Model calls:                  %d
        Tokens:                       %d in (%d cached), %d out\
        """
        .formatted(
            trials.stream().filter(trial -> trial.grade().isRight()).count(),
            trials.size(),
            count(trials, Trial.Grade.DONE),
            changing,
            count(trials, Trial.Grade.ANSWERED),
            trials.stream().filter(trial -> !trial.sample().answer().isEmpty()).count(),
            count(trials, Trial.Grade.ABSTAINED),
            count(trials, Trial.Grade.WRONG),
            usage.calls(),
            usage.inputTokens(),
            usage.cachedTokens(),
            usage.outputTokens());
  }
}
