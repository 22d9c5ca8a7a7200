package gitagent.message;

import gitagent.patch.FileChange;
import gitagent.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** A message from the changed files alone, for when there is no model. */
final class PlainMessage {
  private static final int LISTED = 20;

  private PlainMessage() {}

  static String of(List<FileChange> files, boolean conventional, boolean chinese, int longest) {
    String type = conventional ? type(files) + ": " : "";
    String verb = verb(files, chinese);
    String start = type + (conventional ? verb.toLowerCase(Locale.ROOT) : verb) + " ";
    for (String object : namings(files, chinese)) {
      String subject = start + object;
      if (subject.length() <= longest && !MessageRules.isFiller(subject) && isPrintable(subject)) {
        return subject + (files.size() == 1 ? "" : body(files));
      }
    }
    return start + count(files, chinese) + body(files);
  }

  /** Ways to name the files, the most exact first. */
  private static List<String> namings(List<FileChange> files, boolean chinese) {
    FileChange first = files.get(0);
    if (files.size() == 1) {
      return first.kind() == FileChange.Kind.RENAMED
          ? List.of(first.from() + (chinese ? " 为 " : " to ") + first.path(), first.name())
          : List.of(first.path(), first.name());
    }
    List<String> ways = new ArrayList<>();
    if (files.size() <= 3) {
      ways.add(join(files.stream().map(FileChange::path).toList(), chinese));
      ways.add(join(files.stream().map(FileChange::name).distinct().toList(), chinese));
    }
    String folder = commonFolder(files);
    if (!folder.isEmpty()) {
      ways.add(
          chinese ? folder + " 中的 " + count(files, true) : count(files, false) + " in " + folder);
    }
    String largest =
        Collections.max(
                files,
                Comparator.comparingLong(
                    f -> FileRole.of(f.path()).isMachineMade() ? 0 : f.added() + f.removed()))
            .name();
    ways.add(
        chinese
            ? largest + " 等 " + count(files, true)
            : largest + " and " + Words.count(files.size() - 1L, "other file"));
    return ways;
  }

  private static String verb(List<FileChange> files, boolean chinese) {
    FileChange.Kind kind = files.get(0).kind();
    return switch (files.stream().allMatch(f -> f.kind() == kind)
        ? kind
        : FileChange.Kind.MODIFIED) {
      case ADDED -> chinese ? "添加" : "Add";
      case DELETED -> chinese ? "删除" : "Remove";
      case RENAMED -> chinese ? "重命名" : "Rename";
      case MODIFIED -> chinese ? "更新" : "Update";
    };
  }

  /** Names cannot tell a feature from a fix, so edited code is a chore: that bumps no version. */
  private static String type(List<FileChange> files) {
    Set<String> types = new HashSet<>();
    boolean newCode = false;
    for (FileChange file : files) {
      FileRole role = FileRole.of(file.path());
      newCode |= role == FileRole.CODE && file.kind() == FileChange.Kind.ADDED && !file.binary();
      types.add(role == FileRole.CODE ? "chore" : role.type());
    }
    return newCode ? FileRole.CODE.type() : types.size() == 1 ? types.iterator().next() : "chore";
  }

  private static String commonFolder(List<FileChange> files) {
    String folder = files.get(0).path();
    for (FileChange file : files) {
      while (!folder.isEmpty() && !file.path().startsWith(folder + "/")) {
        folder = folder.substring(0, Math.max(folder.lastIndexOf('/'), 0));
      }
    }
    return folder;
  }

  private static String body(List<FileChange> files) {
    return files.stream()
            .limit(LISTED)
            .map(file -> "- " + file.describe().replaceAll("\\p{Cntrl}", "?"))
            .collect(Collectors.joining("\n", "\n\n", ""))
        + (files.size() > LISTED ? "\n- and " + (files.size() - LISTED) + " more" : "");
  }

  private static String count(List<FileChange> files, boolean chinese) {
    return chinese ? files.size() + " 个文件" : Words.count(files.size(), "file");
  }

  private static String join(List<String> names, boolean chinese) {
    int last = names.size() - 1;
    return chinese || last == 0
        ? String.join("、", names)
        : String.join(", ", names.subList(0, last)) + " and " + names.get(last);
  }

  private static boolean isPrintable(String text) {
    return text.chars().noneMatch(Character::isISOControl);
  }
}
