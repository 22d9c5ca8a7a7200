package gitagent.knowledge.item;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;

/** An item's identity. A skill is one item, however many files it has. */
public record Item(ItemKind kind, String name) {
  /** The item that a file belongs to. No path that passes can leave its folder. */
  public static Item at(String path) {
    return find(path)
        .orElseThrow(
            () ->
                new Failure(
                    ErrorCode.INVALID_STATE,
                    path + " is not the path of an item inside the folder.",
                    "Use memory/NAME.md, skills/NAME/SKILL.md, workflows/NAME.yaml, scripts/NAME,"
                        + " automations/NAME.yaml or policy.yaml, with letters, digits, _ . and - in NAME."));
  }

  /** The same, for a path that may be no item's. */
  public static Optional<Item> find(String path) {
    for (ItemKind kind : ItemKind.values()) {
      Matcher matcher = kind.match(path);
      if (matcher.matches()) {
        return Optional.of(new Item(kind, matcher.group(1)));
      }
    }
    return Optional.empty();
  }

  public boolean owns(String path) {
    return find(path).filter(this::equals).isPresent();
  }

  /** A fault in a file, where {@code place} is its path, with the line if that is known. */
  public static Failure invalid(String place, String fault) {
    return new Failure(
        ErrorCode.INVALID_STATE, place + ": " + fault, "Correct that file, then try again.");
  }

  /**
   * Whether a person who typed this meant the item: by name, or by a path with or without its end.
   */
  public static boolean isMeant(String typed, String path) {
    Item item = at(path);
    String wanted = typed.replaceFirst("^(\\./)?(\\.git-agent/)?", "").replaceFirst("/$", "");
    String folder = path.substring(0, path.indexOf('/') + 1);
    return List.of(
            path,
            item.name,
            folder + item.name,
            item.label(),
            folder + item.name + "/SKILL.md",
            item.name + ".md")
        .contains(wanted);
  }

  /** As in "memory/english". */
  public String label() {
    return kind == ItemKind.POLICY ? name : kind.id() + "/" + name;
  }
}
