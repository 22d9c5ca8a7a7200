package gitagent.interpret.reader.training;

import gitagent.interpret.reader.Intent;
import gitagent.interpret.reader.IntentTable;
import gitagent.interpret.reader.learned.Classifier;
import gitagent.interpret.reader.learned.Features;
import gitagent.interpret.reader.learned.Joint;
import gitagent.interpret.reader.learned.Placeholder;
import gitagent.interpret.reader.learned.ReaderModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Trains the reader. The same examples always give the same model. */
public final class Trainer {
  private static final int SEVERAL_CLAUSES = 2_500;
  private static final int WITH_REMARKS = 1_500;
  private static final int QUESTIONS = 700;
  private static final List<String> JOINS =
      List.of(
          ",",
          ",",
          "and",
          "and",
          "and",
          "and",
          "and",
          "then",
          ", then",
          ", then",
          "and then",
          ", and",
          ", and",
          ", and then",
          ", after that",
          "and also",
          ", also",
          "plus",
          "before");
  private static final List<String> CHINESE_JOINS =
      List.of(
          ",", ",", ",", ", 然 后", ", 然 后", "然 后", "再", ", 再", "并", "并", "后", "之 后", "完", ", 接 着",
          ", 顺 便", ", 完 了", ", 然 后 再");
  private static final List<String> ASKING =
      List.of(
          "how do i",
          "how can i",
          "how to",
          "how would i",
          "what s the command to",
          "what would happen if i",
          "what happens if i",
          "what s the best way to",
          "explain how to");
  private static final List<String> CHINESE_ASKING = List.of("怎 么", "如 何", "怎 样 才 能", "用 什 么 命 令");

  private final Random random = new Random(1);
  private final IntentTable table;
  private final List<Example> examples;

  private final List<List<Example>> requests;

  Trainer(IntentTable table, List<List<Example>> requests) {
    this.table = table;
    this.requests = requests;
    examples =
        requests.stream()
            .flatMap(
                steps -> steps.size() == 1 ? steps.stream() : steps.stream().map(Example::alone))
            .toList();
  }

  /** Arguments: the directory of the examples, and that of the compiled classes. */
  public static void main(String[] args) throws IOException {
    IntentTable table = IntentTable.load();
    Files.write(
        Path.of(args[1], ReaderModel.RESOURCE),
        new Trainer(table, examples(Path.of(args[0]), table)).train().toBytes());
  }

  static List<List<Example>> examples(Path directory, IntentTable table) throws IOException {
    List<List<Example>> examples = new ArrayList<>();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".txt")).sorted().toList()) {
        examples.addAll(Example.read(file, table.names()));
      }
    }
    return examples;
  }

  ReaderModel train() {
    List<Example> all = new ArrayList<>(examples);
    all.addAll(withRemarks());
    all.addAll(asQuestions());
    Lessons intents = new Lessons();
    Lessons moods = new Lessons();
    Lessons roles = new Lessons();
    WordCounts counts = new WordCounts();

    for (Example example : all) {
      Features features = Features.ofClause(example.words(), state(example));
      intents.add(example.intent(), features);
      moods.add(example.asksHow() ? ReaderModel.HOW : table.get(example.intent()).mood(), features);
      for (int at = 0; at < example.words().size(); at++) {
        if (Placeholder.is(example.words().get(at))) {
          roles.add(
              example.roles().get(at), Features.ofRole(example.words(), at, example.intent()));
        }
      }
    }

    Classifier intent = intents.fit();
    Classifier joints = joints(intent, counts).fit();
    return new ReaderModel(counts.odds(), intent, moods.fit(), roles.fit(), joints);
  }

  /** Joints inside one example join, and those between two that are strung together split. */
  private Lessons joints(Classifier intents, WordCounts counts) {
    Map<List<String>, String> known = new HashMap<>();
    Function<List<String>, String> intentOf =
        some ->
            known.computeIfAbsent(
                some, words -> intents.best(Features.ofClause(words, ""), 1).get(0).label());
    Lessons lessons = new Lessons();
    List<List<Example>> all = new ArrayList<>(requests);
    all.addAll(strungTogether());
    for (int number = 0; number < all.size(); number++) {
      List<String> words = new ArrayList<>();
      Set<Integer> starts = new HashSet<>();
      for (Example step : all.get(number)) {
        starts.add(words.size());
        words.addAll(step.words());
      }
      List<Joint> joints = Joint.all(words);
      for (int at = 0; at < joints.size(); at++) {
        boolean splits =
            IntStream.rangeClosed(joints.get(at).start(), joints.get(at).end())
                .anyMatch(starts::contains);
        lessons.add(
            splits ? ReaderModel.SPLITS : ReaderModel.PLAIN,
            Features.ofJoint(words, joints, at, intentOf));
      }
      if (number < requests.size()) {
        counts.add(words);
      }
    }
    return lessons;
  }

  private List<List<Example>> strungTogether() {
    List<List<Example>> made = new ArrayList<>();
    while (made.size() < SEVERAL_CLAUSES) {
      Example first = pick(this::isStep);
      Example second =
          pick(
              other ->
                  isStep(other)
                      && other.isChinese() == first.isChinese()
                      && !other.intent().equals(first.intent()));
      boolean runsOn =
          first.intent().equals("switch")
              && Joint.runsOn(
                  first.between(List.of(), second.words()).words(), first.words().size());
      made.add(
          List.of(
              runsOn
                  ? first
                  : first.between(List.of(), words(first.isChinese() ? CHINESE_JOINS : JOINS)),
              second));
    }
    return made;
  }

  /** The steps of a longer request are mostly short, and mostly change something. */
  private boolean isStep(Example example) {
    Intent intent = table.get(example.intent());
    return !example.asksHow()
        && intent.isTask()
        && (intent.isQuestion() ? 0.25 : 1)
                * (example.words().size() > (example.isChinese() ? 9 : 6) ? 0.2 : 1)
            > random.nextDouble();
  }

  /** People give reasons and conditions, which must not sway the intent. */
  private List<Example> withRemarks() {
    List<Example> made = new ArrayList<>();
    while (made.size() < WITH_REMARKS) {
      Example task = pick(example -> table.get(example.intent()).isTask());
      String kind = made.size() % 5 == 0 ? "refusal" : "remark";
      Example remark =
          pick(other -> other.intent().equals(kind) && other.isChinese() == task.isChinese());
      made.add(
          kind.equals("remark") && random.nextInt(3) > 0
              ? task.between(remark.between(List.of(), List.of(",")).words(), List.of())
              : task.between(
                  List.of(),
                  remark.between(List.of(","), List.of()).words(),
                  kind.equals("refusal")));
    }
    return made;
  }

  private List<Example> asQuestions() {
    List<Example> made = new ArrayList<>();
    while (made.size() < QUESTIONS) {
      Example task = pick(example -> isStep(example) && !table.get(example.intent()).isQuestion());
      Example asked = task.between(words(task.isChinese() ? CHINESE_ASKING : ASKING), List.of());
      made.add(new Example(asked.intent(), true, asked.words(), asked.roles()));
    }
    return made;
  }

  /** "Continue" is mostly said during an operation, and anything else now and then. */
  private String state(Example example) {
    String usual = table.get(example.intent()).state();
    double roll = random.nextDouble();
    if (usual.isEmpty()) {
      return roll < 0.04 ? Intent.STOPPED : roll < 0.06 ? Intent.BISECT : "";
    }
    return roll < 0.1
        ? ""
        : roll < 0.3 && Set.of("abort", "skip").contains(example.intent()) ? Intent.BISECT : usual;
  }

  private Example pick(Predicate<Example> wanted) {
    while (true) {
      Example example = examples.get(random.nextInt(examples.size()));
      if (wanted.test(example)) {
        return example;
      }
    }
  }

  private List<String> words(List<String> choices) {
    return List.of(choices.get(random.nextInt(choices.size())).split(" "));
  }
}
