package gitagent.message;

import gitagent.message.outline.Definition;
import gitagent.message.outline.Edit;
import gitagent.message.outline.Outline;
import gitagent.text.Words;
import java.util.List;
import java.util.Locale;

/** The words of an offline message, in the language of the history. */
record SubjectWords(boolean chinese) {
  String verb(Edit.Verb verb) {
    return switch (verb) {
      case ADD -> chinese ? "添加" : "add";
      case RENAME -> chinese ? "重命名" : "rename";
      case REMOVE -> chinese ? "删除" : "remove";
      case BUMP -> chinese ? "升级" : "bump";
      case DOWNGRADE -> chinese ? "降级" : "downgrade";
      case UPDATE -> chinese ? "更新" : "update";
    };
  }

  /** Such as "add logout to login.py". The place may be empty. */
  String clause(Edit.Verb verb, String things, String place) {
    String said =
        verb(verb) + (chinese && things.matches("\\p{IsHan}++( .*)?") ? "" : " ") + things;
    if (place.isEmpty()) {
      return said;
    } else if (chinese) {
      return "在 " + place + " 中" + said;
    }
    String to = verb == Edit.Verb.ADD ? " to " : verb == Edit.Verb.REMOVE ? " from " : " in ";
    return said + to + place;
  }

  String both(String first, String second) {
    return first
        + (chinese ? "，" : first.contains(" and ") || second.contains(" and ") ? "; " : " and ")
        + second;
  }

  String withTests(String subject) {
    return subject + (chinese ? "及测试" : ", with tests");
  }

  String becomes(String old, String fresh) {
    return old + (chinese ? " 为 " : " to ") + fresh;
  }

  String moved(String things, String place) {
    return chinese ? "移动 " + things + " 到 " + place : "move " + things + " to " + place;
  }

  /** The first of some names, and the count of the rest. */
  String list(List<String> names, int most, String noun) {
    int rest = names.size() - most;
    if (rest > 0) {
      String first = String.join(chinese ? "、" : ", ", names.subList(0, most));
      return chinese
          ? first + " 等 " + names.size() + " 项"
          : first + " and " + (noun.isEmpty() ? rest + " more" : count(rest, "other " + noun));
    }
    int last = names.size() - 1;
    return chinese || last == 0
        ? String.join("、", names)
        : String.join(", ", names.subList(0, last)) + " and " + names.get(last);
  }

  String files(int count) {
    return chinese ? count + " 个文件" : Words.count(count, "file");
  }

  String tests(int count) {
    return chinese ? count + " 个测试" : count == 1 ? "a test" : count + " tests";
  }

  /** A thing as a sentence names it. */
  String name(Edit edit, boolean withOwner) {
    Definition thing = edit.definition();
    boolean sentence = thing.kind() == Definition.Kind.HEADING || thing.name().contains(" ");
    String quote = sentence ? "\"" : "";
    String owner =
        withOwner && !edit.owner().isEmpty() && thing.kind() != Definition.Kind.TEST
            ? edit.owner() + "."
            : "";
    // Without its brackets, a name such as "of" or "all" would read as a word of the sentence.
    String call = thing.kind() == Definition.Kind.FUNCTION && owner.isEmpty() ? "()" : "";
    String name = quote + owner + thing.name() + call + quote;
    return switch (edit.verb()) {
      case RENAME ->
          becomes(quote + owner + edit.was() + call + quote, quote + thing.name() + call + quote);
      case BUMP, DOWNGRADE ->
          (thing.kind() != Definition.Kind.VERSION ? name : chinese ? "版本" : "the version")
              + (chinese ? " 到 " : " to ")
              + thing.value();
      default -> name;
    };
  }

  /** Says what things are, where their names alone would not. */
  String introduced(Definition.Kind kind, String names, int count) {
    return switch (kind) {
      case HEADING ->
          chinese ? names + " 章节" : "the " + names + (count == 1 ? " section" : " sections");
      case DEPENDENCY ->
          chinese ? "依赖 " + names : "the " + names + (count == 1 ? " dependency" : " dependencies");
      case TEST ->
          names.toLowerCase(Locale.ROOT).startsWith("test")
              ? names
              : (chinese ? "测试 " : count == 1 ? "the test " : "the tests ") + names;
      default -> names;
    };
  }

  /** For a change that touches nothing but these. */
  String extent(Outline.Extent extent) {
    return switch (extent) {
      case WHITESPACE -> chinese ? "空白" : "white space";
      case COMMENTS -> chinese ? "注释" : "comments";
      case IMPORTS -> chinese ? "导入" : "imports";
      case CONTENT -> chinese ? "内容" : "content";
    };
  }

  static String noun(Definition.Kind kind) {
    return kind == Definition.Kind.HEADING ? "section" : kind.name().toLowerCase(Locale.ROOT);
  }

  private static String count(int n, String noun) {
    return n > 1 && noun.endsWith("y")
        ? n + " " + noun.replaceFirst("y$", "ies")
        : Words.count(n, noun);
  }
}
