package gitagent.language;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Finds the English that the source can say. Every string expression that reads as prose counts,
 * wherever it stands, so a new sentence cannot be overlooked.
 */
final class SourceTemplates {
  /**
   * A template and the first place that says it.
   *
   * @param holes the source of each hole, in order
   * @param prose whether it needs an entry; a single word or a bare frame may have one
   */
  record Found(String english, String area, String file, List<String> holes, boolean prose) {}

  /**
   * Code that speaks to programs, is a command's own, or has its words in both languages already.
   */
  private static final Pattern OUTSIDE_CONVERSATIONS =
      Pattern.compile(
          "/gitagent/(doctor|settings|secret|interpret/(phrasebook|reader|calls)|knowledge/schedule"
              + "|cases/grade|replay|message/outline|cli/(hook|mcp|json|doctor|state|repos|bisect|web/advice))/"
              + "|/gitagent/(message/SubjectWords|interpret/TypedGitLine"
              + "|cli/(\\w+|command/(Option|VerboseTrace)|journal/WatchCommand|repl/StatusPrompt"
              + "|web/(EventFeed|RequestAuth|Router|ServeCommand|WebServer)))\\.java");

  /** Calls whose text is for a model, for git or for a comparison. */
  private static final Pattern NOT_SPOKEN =
      Pattern.compile(
          "(Spec|Syntax|Option|Pattern|GitCommand)\\.\\w+|Option|Illegal\\w+Exception|AssertionError"
              + "|(.*\\.)?(matches|replaceAll|replaceFirst|split|startsWith|endsWith|contains"
              + "|equals|indexOf|lastIndexOf|requireNonNull|ofPattern)",
          Pattern.DOTALL);

  private static final Pattern PROSE =
      Pattern.compile(
          "(^|[ (\\[])[A-Za-z][a-z']*[,:;]? +[(\"'`/-]*[A-Za-z0-9{]|\\}[\"')]?[,:;]? \\(?[a-z]{2}"
              + "|^[A-Z][a-z]+[.?:]$|\\{\\d+:count");

  private final Map<String, Found> found = new LinkedHashMap<>();
  private final Set<String> optional = new HashSet<>();

  private SourceTemplates() {}

  static SourceTemplates under(Path project) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8);
        Stream<Path> core = Files.walk(project.resolve("agent-core/src/main/java"));
        Stream<Path> cli = Files.walk(project.resolve("agent-cli/src/main/java"))) {
      List<Path> sources =
          Stream.concat(core.sorted(), cli.sorted())
              .filter(path -> path.toString().endsWith(".java"))
              .filter(path -> !OUTSIDE_CONVERSATIONS.matcher(path.toString()).find())
              .toList();
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  null,
                  files,
                  null,
                  List.of("-proc:none"),
                  null,
                  files.getJavaFileObjectsFromPaths(sources));
      List<CompilationUnitTree> units = new ArrayList<>();
      task.parse().forEach(units::add);
      SourceTemplates templates = new SourceTemplates();
      units.forEach(templates::read);
      return templates;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<Found> all() {
    return List.copyOf(found.values());
  }

  /** Whether the source can give this text, if only as an enum's name or in lower case. */
  boolean gives(String english) {
    return found.containsKey(english)
        || optional.contains(english)
        || found.containsKey(
            english.substring(0, 1).toUpperCase(Locale.ROOT) + english.substring(1));
  }

  private void read(CompilationUnitTree unit) {
    String area = unit.getPackageName().toString().replaceFirst("gitagent\\.?", "");
    String file = Path.of(unit.getSourceFile().getName()).getFileName().toString();
    StringValues values = new StringValues();
    Map<Tree, List<StringValues.Text>> spoken = new LinkedHashMap<>();
    new TreePathScanner<Void, Void>() {
      @Override
      public Void scan(Tree tree, Void unused) {
        if (tree == null) {
          return null;
        }
        if (tree instanceof VariableTree constant) {
          optional.add(constant.getName().toString().toLowerCase(Locale.ROOT).replace('_', '-'));
        }
        if (isNotSpoken(tree)) {
          return tree instanceof MethodInvocationTree call
              ? scan(call.getMethodSelect(), null)
              : null;
        }
        if (StringValues.buildsText(tree) && !values.isPartOfAnother(tree)) {
          spoken.put(tree, values.of(new TreePath(getCurrentPath(), tree)));
        }
        return super.scan(tree, null);
      }
    }.scan(new TreePath(unit), null);
    spoken.keySet().removeIf(values::isPartOfAnother);
    for (List<StringValues.Text> texts : spoken.values()) {
      for (StringValues.Text text : texts) {
        // A sentence that git's own words follow can have one entry with them.
        optional.add(text.template().strip());
        for (StringValues.Text sentence : text.completed().sentences()) {
          String english = sentence.template();
          found.putIfAbsent(
              english,
              new Found(english, area, file, sentence.holes(), PROSE.matcher(english).find()));
          // In a listing, the line that leads up to some output is worded by itself.
          optional.add(english.lines().findFirst().orElse(""));
        }
      }
    }
  }

  private static boolean isNotSpoken(Tree tree) {
    return tree instanceof AnnotationTree
        || (tree instanceof MethodInvocationTree call
            && NOT_SPOKEN.matcher(StringValues.nameOf(call)).matches())
        || (tree instanceof NewClassTree made
            && NOT_SPOKEN.matcher(made.getIdentifier().toString()).matches());
  }
}
