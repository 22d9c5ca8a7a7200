package gitagent.language;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/**
 * The texts that a string expression of one file can give. It follows concatenation, both branches
 * of a condition, formats, and the variables and constants that hold a part. The rest are holes.
 */
final class StringValues {
  /** In the words of a text, a hole is its kind between these two characters. */
  private static final Pattern HOLE = Pattern.compile("\uE000([^\uE001]*)\uE001");

  /** A hole alone on the last line belongs to the sentence that leads up to it. */
  private static final Pattern SENTENCE_END =
      Pattern.compile(
          "(?<=[^ ][.?!]) +(?=[A-Za-z`\uE000])|(?<=[^.]\\.)(?=\uE000\uE001([A-Z ]|$))|(?<!:)\n|\n(?!\uE000\uE001$)");

  /** What holds whole sentences already, and so ends the sentence that it is in. */
  private static final Pattern SENTENCES = Pattern.compile(".*\\.(getMessage|hint|summary)\\(\\)");

  private static final Pattern FORMAT = Pattern.compile("%(?:(\\d+)\\$)?[-,0-9]*[sd]");

  /**
   * One text that an expression can give.
   *
   * @param holes the source of each hole
   * @param assumed the conditions that it rests on, so that no text takes both branches of one
   */
  record Text(String words, List<String> holes, Map<String, Boolean> assumed) {
    static Text literal(String words) {
      return new Text(words, List.of(), Map.of());
    }

    static Text hole(String kind, Tree source) {
      return new Text("\uE000" + kind + "\uE001", List.of(source.toString()), Map.of());
    }

    Optional<Text> then(Text next) {
      Map<String, Boolean> both = new HashMap<>(assumed);
      for (Map.Entry<String, Boolean> condition : next.assumed.entrySet()) {
        if (!both.computeIfAbsent(condition.getKey(), key -> condition.getValue())
            .equals(condition.getValue())) {
          return Optional.empty();
        }
      }
      return Optional.of(
          new Text(
              words + next.words,
              Stream.concat(holes.stream(), next.holes.stream()).toList(),
              both));
    }

    /** A fragment that is made to be put before or after some other text gets a hole for it. */
    Text completed() {
      Text other = new Text("\uE000\uE001", List.of("the rest"), Map.of());
      Text whole = words.matches("(?s)([,;] | \\().*") ? other.then(this).orElseThrow() : this;
      return words.matches("(?s).*([a-z][:,]?|\uE001:) +")
          ? whole.then(other).orElseThrow()
          : whole;
    }

    List<Text> sentences() {
      List<Text> sentences = new ArrayList<>();
      int used = 0;
      for (String sentence : SENTENCE_END.split(words, -1)) {
        int count = (int) HOLE.matcher(sentence).results().count();
        boolean follows =
            sentence.startsWith("\uE000\uE001 ") && SENTENCES.matcher(holes.get(used)).matches();
        sentences.add(
            new Text(
                sentence.substring(follows ? 2 : 0).strip(),
                holes.subList(used + (follows ? 1 : 0), used + count),
                assumed));
        used += count;
      }
      return sentences;
    }

    /** As the catalogue writes it, with numbered holes. */
    String template() {
      int[] number = {0};
      return HOLE.matcher(words).replaceAll(hole -> "{" + ++number[0] + hole.group(1) + "}");
    }
  }

  private final Set<Tree> parts = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Whether a text can start at this tree. */
  static boolean buildsText(Tree tree) {
    if (tree instanceof BinaryTree sum && sum.getKind() == Tree.Kind.PLUS) {
      return buildsText(sum.getLeftOperand()) || buildsText(sum.getRightOperand());
    } else if (tree instanceof ConditionalExpressionTree choice) {
      return buildsText(choice.getTrueExpression()) || buildsText(choice.getFalseExpression());
    } else if (tree instanceof ParenthesizedTree inner) {
      return buildsText(inner.getExpression());
    } else if (tree instanceof MethodInvocationTree call) {
      return nameOf(call).equals("Words.count") || nameOf(call).equals("formatted");
    }
    return tree.getKind() == Tree.Kind.STRING_LITERAL;
  }

  /** The method's name, after that of its class if the call gives one. */
  static String nameOf(MethodInvocationTree call) {
    if (call.getMethodSelect() instanceof MemberSelectTree member) {
      boolean onClass =
          member.getExpression() instanceof IdentifierTree owner
              && owner.getName().toString().matches("[A-Z][a-z]\\w*");
      return onClass ? member.toString() : member.getIdentifier().toString();
    }
    return call.getMethodSelect().toString();
  }

  /** Whether the tree has been read as a part of a longer text. */
  boolean isPartOfAnother(Tree tree) {
    return parts.contains(tree);
  }

  List<Text> of(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof LiteralTree literal && literal.getValue() != null) {
      return List.of(Text.literal(literal.getValue().toString()));
    } else if (tree instanceof ParenthesizedTree inner && buildsText(inner)) {
      return part(path, inner.getExpression());
    } else if (tree instanceof BinaryTree sum && sum.getKind() == Tree.Kind.PLUS) {
      return joined(part(path, sum.getLeftOperand()), part(path, sum.getRightOperand()));
    } else if (tree instanceof ConditionalExpressionTree choice && buildsText(choice)) {
      return Stream.concat(
              branch(path, choice, true).stream(), branch(path, choice, false).stream())
          .toList();
    } else if (tree instanceof IdentifierTree name) {
      return declared(name, path).map(this::of).orElse(List.of(Text.hole("", tree)));
    } else if (tree instanceof MethodInvocationTree call) {
      return called(call, path);
    }
    return List.of(Text.hole("", tree));
  }

  private List<Text> part(TreePath parent, Tree tree) {
    parts.add(tree);
    return of(new TreePath(parent, tree));
  }

  private List<Text> branch(TreePath path, ConditionalExpressionTree choice, boolean taken) {
    Text assumption = new Text("", List.of(), Map.of(choice.getCondition().toString(), taken));
    return joined(
        List.of(assumption),
        part(path, taken ? choice.getTrueExpression() : choice.getFalseExpression()));
  }

  private List<Text> called(MethodInvocationTree call, TreePath path) {
    List<? extends ExpressionTree> arguments = call.getArguments();
    String name = nameOf(call);
    if (name.equals("Words.count") && arguments.get(1) instanceof LiteralTree noun) {
      parts.add(noun);
      return List.of(Text.hole(":count " + noun.getValue(), arguments.get(0)));
    } else if (name.equals("Words.list")) {
      return List.of(Text.hole(":list", arguments.get(0)));
    } else if (name.equals("formatted") && call.getMethodSelect() instanceof MemberSelectTree on) {
      return part(path, on.getExpression()).stream()
          .flatMap(format -> filled(format, arguments, path).stream())
          .toList();
    }
    return List.of(Text.hole("", call));
  }

  private List<Text> filled(Text format, List<? extends ExpressionTree> arguments, TreePath path) {
    if (!format.holes().isEmpty()) {
      return List.of(format);
    }
    List<Text> texts = List.of(new Text("", List.of(), format.assumed()));
    Matcher slot = FORMAT.matcher(format.words());
    int from = 0;
    for (int next = 0; slot.find(); from = slot.end()) {
      int index = slot.group(1) == null ? next++ : Integer.parseInt(slot.group(1)) - 1;
      texts = joined(texts, List.of(Text.literal(format.words().substring(from, slot.start()))));
      texts = joined(texts, part(path, arguments.get(index)));
    }
    return joined(texts, List.of(Text.literal(format.words().substring(from))));
  }

  /** The text that a local variable or a constant of this file starts with. */
  private Optional<TreePath> declared(IdentifierTree name, TreePath use) {
    for (TreePath scope = use; scope != null; scope = scope.getParentPath()) {
      List<? extends Tree> members =
          scope.getLeaf() instanceof BlockTree block
              ? block.getStatements()
              : scope.getLeaf() instanceof ClassTree type ? type.getMembers() : List.of();
      for (Tree member : members) {
        if (member instanceof VariableTree variable
            && variable.getName().equals(name.getName())
            && variable.getInitializer() != null
            && buildsText(variable.getInitializer())
            && !isAssignedAgain(variable, scope.getLeaf())) {
          List<Use> uses = usesOf(variable, scope.getLeaf());
          // A value that is also passed on by itself needs an entry of its own.
          if (uses.stream().allMatch(other -> parts.contains(other.name()))
              && !variable.getModifiers().getFlags().equals(Set.of(Modifier.STATIC, Modifier.FINAL))
              && !variable.getModifiers().getFlags().contains(Modifier.PUBLIC)) {
            parts.add(variable.getInitializer());
          }
          return Optional.of(new TreePath(scope, variable.getInitializer()));
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isAssignedAgain(VariableTree variable, Tree scope) {
    return usesOf(variable, scope).stream()
        .anyMatch(
            use ->
                (use.parent() instanceof AssignmentTree set && set.getVariable().equals(use.name()))
                    || (use.parent() instanceof CompoundAssignmentTree add
                        && add.getVariable().equals(use.name())));
  }

  private record Use(Tree name, Tree parent) {}

  private static List<Use> usesOf(VariableTree variable, Tree scope) {
    List<Use> uses = new ArrayList<>();
    new TreeScanner<Void, Tree>() {
      @Override
      public Void scan(Tree tree, Tree parent) {
        if (tree instanceof IdentifierTree name && name.getName().equals(variable.getName())) {
          uses.add(new Use(name, parent));
        }
        return super.scan(tree, tree);
      }
    }.scan(scope, scope);
    return uses;
  }

  private static List<Text> joined(List<Text> first, List<Text> second) {
    return first.stream()
        .flatMap(one -> second.stream().flatMap(other -> one.then(other).stream()))
        .toList();
  }
}
