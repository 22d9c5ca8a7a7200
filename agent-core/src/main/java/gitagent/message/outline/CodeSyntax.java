package gitagent.message.outline;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** How a family of languages begins a definition. Each pattern captures the name. */
record CodeSyntax(Pattern type, List<Pattern> functions) {
  private static final String NAME = "([\\p{L}_$][\\p{L}\\p{N}_$]*+[?!]?)";
  private static final String MODIFIERS =
      "(?:(?:pub(?:\\(\\w++\\))?|public|private|protected|internal|export|default|declare|static|final"
          + "|abstract|sealed|non-sealed|open|override|partial|async|suspend|inline|unsafe|extern|data"
          + "|case|typedef|local|readonly|const(?= fn)|enum(?= class)) ){0,6}";

  /** Words that stand before a bracket without naming anything. */
  static final Set<String> STATEMENTS =
      Set.of(
          ("if else elif for foreach while do switch case catch try return throw new await yield with"
                  + " assert super this synchronized sizeof defer go import require typeof func function")
              .split(" "));

  private static final Pattern TYPE =
      Pattern.compile(
          MODIFIERS
              + "(?:class|interface|@interface|enum|struct|trait|record|object|module|defmodule|protocol"
              + "|extension|type|impl(?:<[^>]*+>)?(?: \\S++ for)?) "
              + NAME
              + "(?! *+[*\\w]++ *+[(;=])");
  private static final Pattern BY_KEYWORD =
      Pattern.compile(
          MODIFIERS
              + "(?:defp?|fn|fun|func|function\\*?|sub) (?:\\([^)]*+\\) )?(?:<[^>]*+> )?(?:\\w++[.:])?"
              + NAME);

  /** The last word before a bracket, after a type and modifiers. A statement has other signs. */
  private static final Pattern AFTER_TYPE =
      Pattern.compile("(?:[\\w<][\\w<>\\[\\],.?*&: ]{0,160}[ *&:])?" + NAME + " ?\\((?!.*\\);$)");

  private static final Pattern METHOD =
      Pattern.compile(MODIFIERS + "(?:[gs]et )?#?" + NAME + "(?:<[^>]*+>)?\\((?:[^\"'`]*\\{)?$");
  private static final Pattern ASSIGNED =
      Pattern.compile(
          MODIFIERS
              + "(?:const |let |var |(?:\\w++\\.){1,3})?"
              + NAME
              + "(?::[^=]++)? = (?:async )?(?:function\\b|\\(.*\\).*=>|\\w++ =>|\\(\\{?$)");
  private static final Pattern SHELL = Pattern.compile("([\\w-]++) ?\\(\\) *+[{(]?");

  static final Pattern CONSTANT =
      Pattern.compile(
          "(?:[\\w<][\\w<>\\[\\],.?() ]{0,160} )?([A-Z][A-Z0-9_]++)(?: *+:[^=]++)? *+=(?!=)");

  /** A test that is named by a sentence, as in Jest, RSpec and ExUnit. */
  static final Pattern DESCRIBED_TEST = Pattern.compile("(?:it|test)[ (][\"'`]([^\"'`]++)[\"'`]");

  static Optional<CodeSyntax> of(String ending) {
    List<Pattern> functions =
        switch (ending) {
          case "py",
              "rb",
              "go",
              "rs",
              "kt",
              "swift",
              "scala",
              "php",
              "lua",
              "pl",
              "pm",
              "ex",
              "exs",
              "zig" ->
              List.of(BY_KEYWORD);
          case "java", "cs", "c", "h", "cc", "cpp", "cxx", "hpp", "dart" -> List.of(AFTER_TYPE);
          case "js", "jsx", "mjs", "cjs", "ts", "tsx", "vue", "svelte" ->
              List.of(BY_KEYWORD, ASSIGNED, METHOD);
          case "sh", "bash", "zsh", "fish" -> List.of(BY_KEYWORD, SHELL);
          default -> List.of();
        };
    return functions.isEmpty() ? Optional.empty() : Optional.of(new CodeSyntax(TYPE, functions));
  }
}
