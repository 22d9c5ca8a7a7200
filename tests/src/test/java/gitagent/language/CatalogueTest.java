package gitagent.language;

import static org.assertj.core.api.Assertions.assertThat;

import gitagent.contract.Spec;
import gitagent.testing.CatalogueSamples;
import gitagent.text.Prompts;
import gitagent.text.wording.Catalogue;
import gitagent.text.wording.Language;
import gitagent.text.wording.Template;
import gitagent.text.wording.Wording;
import gitagent.tools.Toolbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeps the message catalogue in step with the source. */
class CatalogueTest {
  private static final Path PROJECT = Path.of("..");
  private static final SourceTemplates SOURCE = SourceTemplates.under(PROJECT);
  private static final List<Catalogue.Entry> CHINESE = Catalogue.of(Language.CHINESE).entries();
  private static final List<Catalogue.Entry> ENGLISH = Catalogue.of(Language.ENGLISH).entries();
  private static final List<Catalogue.Entry> BOTH =
      Stream.concat(CHINESE.stream(), ENGLISH.stream()).toList();
  private static final List<String> UNWORDED =
      read("tests/src/test/resources/unworded.txt")
          .lines()
          .filter(line -> !line.isEmpty() && !line.startsWith("#"))
          .map(line -> line.replace("\\n", "\n").replace("\\0", "\0"))
          .toList();
  private static final List<String> PAGE_LABELS = pageLabels();
  private static final List<String> TOOLS =
      Toolbox.registry().listed().stream().map(Spec::name).toList();
  private static final Pattern TOOL_NAME =
      Pattern.compile(
          TOOLS.stream().filter(name -> name.contains("_")).collect(Collectors.joining("|")));

  @Test
  void everySentenceOfTheSourceHasItsChinese() {
    Set<String> known = englishOf(CHINESE);
    String missing =
        spoken()
            .filter(found -> !known.contains(found.english()))
            .map(CatalogueTest::toFill)
            .collect(Collectors.joining("\n"));

    assertThat(missing)
        .withFailMessage(
            () ->
                "Fill these in prompts/messages/zh-*.txt, or list those that no person reads in unworded.txt:\n\n"
                    + missing)
        .isEmpty();
    assertThat(TOOLS).filteredOn(english -> !known.contains(english)).isEmpty();
  }

  @Test
  void everyLabelOfThePageHasOneChineseWording() {
    assertThat(new Wording(Language.CHINESE).pageLabels().keySet())
        .containsExactlyInAnyOrderElementsOf(PAGE_LABELS);
    assertThat(
            CHINESE.stream()
                .filter(entry -> entry.groups().contains("page"))
                .map(Catalogue.Entry::english))
        .doesNotHaveDuplicates();
  }

  @Test
  void everyEntryIsStillInTheSource() {
    assertThat(Stream.concat(englishOf(BOTH).stream(), UNWORDED.stream()))
        .filteredOn(
            english ->
                !SOURCE.gives(english)
                    && !PAGE_LABELS.contains(english)
                    && Toolbox.registry().find(english).isEmpty())
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"replies.properties", "help.properties", "tool-words.properties"})
  void everyKeyHasBothLanguages(String file) {
    Set<String> keys = Prompts.properties(file).stringPropertyNames();

    assertThat(keys).isNotEmpty().allMatch(key -> key.matches("(en|zh)\\..+"));
    assertThat(keys)
        .filteredOn(
            key -> !keys.containsAll(List.of("en" + key.substring(2), "zh" + key.substring(2))))
        .isEmpty();
  }

  @Test
  void aWordingHasTheHolesOfItsEnglish() {
    // These two hints show how a program calls a tool, which is of no use to a person.
    Pattern callsATool = Pattern.compile("Call it as .*|.*git-agent tool ignore_paths.*");

    assertThat(BOTH)
        .filteredOn(entry -> !callsATool.matcher(entry.english()).matches())
        .filteredOn(entry -> !holes(entry.wording()).equals(holes(entry.english())))
        .isEmpty();
  }

  @Test
  void aHoleNamesAKindOrAGroupThatExists() {
    Set<String> kinds = new HashSet<>(Set.of("", "word", "commit", "step"));
    CHINESE.forEach(entry -> kinds.addAll(entry.groups()));

    assertThat(BOTH)
        .filteredOn(
            entry ->
                Template.parse(entry.wording()).holes().stream()
                    .anyMatch(hole -> !kinds.contains(hole.kind().replaceAll("[,!]$", ""))))
        .isEmpty();
  }

  @Test
  void noPersonIsToldTheNameOfATool() {
    Set<String> reworded = englishOf(ENGLISH);
    String missing =
        spoken()
            .filter(
                found ->
                    TOOL_NAME.matcher(found.english()).find()
                        && !reworded.contains(found.english()))
            .map(CatalogueTest::toFill)
            .collect(Collectors.joining("\n"));

    assertThat(missing)
        .withFailMessage(() -> "Word these for a person in prompts/messages/en.txt:\n\n" + missing)
        .isEmpty();
    assertThat(TOOLS).filteredOn(tool -> !reworded.contains(tool)).isEmpty();
    assertThat(BOTH).filteredOn(entry -> TOOL_NAME.matcher(entry.wording()).find()).isEmpty();
  }

  @Test
  void noEntryTakesTheSentenceOfAnother() {
    Wording chinese = new Wording(Language.CHINESE);
    Wording english = new Wording(Language.ENGLISH);
    Set<String> reworded = englishOf(ENGLISH);
    List<String> wrong = new ArrayList<>();
    for (Catalogue.Entry entry : CHINESE) {
      if (entry.groups().contains(Catalogue.MESSAGE) && !entry.wording().contains("kind!")) {
        String said = CatalogueSamples.of(entry);
        String worded = chinese.step(said);
        if (!Template.parse(entry.wording()).literals().stream().allMatch(worded::contains)) {
          wrong.add(said + " => " + worded);
        }
        if (!reworded.contains(entry.english()) && !english.message(said).equals(said)) {
          wrong.add(said + " => " + english.message(said));
        }
      }
    }

    assertThat(wrong).isEmpty();
  }

  private static Stream<SourceTemplates.Found> spoken() {
    return SOURCE.all().stream()
        .filter(found -> found.prose() && !UNWORDED.contains(found.english()));
  }

  private static String toFill(SourceTemplates.Found found) {
    return "# %s.%s %s\n< %s\n> \n"
        .formatted(
            found.area(),
            found.file(),
            found.holes().toString().replaceAll("\\s+", " "),
            found.english().replace("\n", "\\n"));
  }

  private static Set<String> englishOf(List<Catalogue.Entry> entries) {
    return entries.stream().map(Catalogue.Entry::english).collect(Collectors.toSet());
  }

  private static List<Integer> holes(String template) {
    return Template.parse(template).holes().stream().map(Template.Hole::number).sorted().toList();
  }

  private static List<String> pageLabels() {
    Pattern said = Pattern.compile("\\bsay\\('([^']+)'|\\bsay\\(\"([^\"]+)\"");
    try (Stream<Path> files = Files.walk(PROJECT.resolve("agent-cli/src/main/resources/web"))) {
      return files
          .filter(Files::isRegularFile)
          .flatMap(file -> said.matcher(read(PROJECT.relativize(file).toString())).results())
          .map(label -> label.group(1) == null ? label.group(2) : label.group(1))
          .distinct()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String read(String path) {
    try {
      return Files.readString(PROJECT.resolve(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
