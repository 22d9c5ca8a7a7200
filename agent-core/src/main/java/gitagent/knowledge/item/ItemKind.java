package gitagent.knowledge.item;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an item is, which its path says. */
public enum ItemKind {
  MEMORY("memory/(NAME)\\.md"),
  /** A skill's own files may have any name that is not hidden and that every system can store. */
  SKILL("skills/(NAME)(?:/(?!\\.)[^\\p{C}/\\\\:*?\"<>|]{1,120})+"),
  WORKFLOW("workflows/(NAME)\\.ya?ml"),
  SCRIPT("scripts/(NAME)"),
  AUTOMATION("automations/(NAME)\\.ya?ml"),
  POLICY("(policy)\\.yaml");

  private final Pattern path;

  ItemKind(String path) {
    this.path =
        Pattern.compile(path.replace("NAME", "[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_. -]{0,79}"));
  }

  Matcher match(String file) {
    return path.matcher(file);
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
