package gitagent.knowledge.item;

/** A skill's entry in the index. Its instructions are read only when the model asks for them. */
public record Skill(String name, String description) {
  private static final int MAX_DESCRIPTION = 1024;

  /**
   * Parses a skill. Unknown keys are allowed, since the Agent Skills format and its hosts define
   * more.
   */
  static Skill parse(String name, String file, String content) {
    Yaml front = Markdown.parse(file, content).front();
    if (front == null) {
      throw Item.invalid(
          file + ", line 1",
          "a skill starts with front matter that gives its name and description.");
    }
    String declared = front.optionalText("name");
    if (declared != null && !declared.equals(name)) {
      throw front.get("name").invalid("name must be that of the skill's folder, " + name + ".");
    }
    String description = front.get("description").text("description").strip();
    if (description.isEmpty() || description.length() > MAX_DESCRIPTION) {
      throw front
          .get("description")
          .invalid("description holds 1 to " + MAX_DESCRIPTION + " characters.");
    }
    return new Skill(name, description);
  }
}
