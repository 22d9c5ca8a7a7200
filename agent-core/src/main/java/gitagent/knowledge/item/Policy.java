package gitagent.knowledge.item;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules of one policy.yaml, or of several together.
 *
 * @param convention {@link #CONVENTIONAL}, {@link #PLAIN} or null
 * @param patterns a new branch's name must match them all
 */
public record Policy(
    @Nullable String convention,
    @Nullable Integer maxSubject,
    List<String> checks,
    List<String> patterns,
    List<String> protectedBranches,
    List<String> unattended) {
  public static final String FILE = "policy.yaml";
  public static final String CONVENTIONAL = "conventional";
  public static final String PLAIN = "plain";
  public static final Policy NONE =
      new Policy(null, null, List.of(), List.of(), List.of(), List.of());

  public static Policy parse(String file, String content) {
    Yaml root = Yaml.parse(file, content).only("commit", "branches", "permissions");
    Yaml commit = root.get("commit").only("convention", "max_subject", "checks");
    Yaml branches = root.get("branches").only("pattern", "protected");
    String limit = commit.optionalText("max_subject");
    if (limit != null && !limit.matches("[1-9]\\d{0,5}")) {
      throw commit.get("max_subject").invalid("max_subject must be a whole number above 0.");
    }
    String pattern = branches.optionalText("pattern");
    try {
      if (pattern != null) {
        NamePattern.of(pattern);
      }
    } catch (PatternSyntaxException e) {
      throw branches
          .get("pattern")
          .invalid("pattern is not a regular expression: " + e.getDescription() + ".");
    }
    List<String> guarded = branches.texts("protected");
    if (guarded.stream().anyMatch(name -> name.contains(" "))) {
      throw branches
          .get("protected")
          .invalid("protected must be a list, such as [main, \"release/*\"].");
    }
    return new Policy(
        convention(commit.get("convention")),
        limit == null ? null : Integer.valueOf(limit),
        commit.texts("checks"),
        Stream.ofNullable(pattern).toList(),
        guarded,
        root.get("permissions").only("unattended").texts("unattended"));
  }

  private static @Nullable String convention(Yaml value) {
    String text = value.isAbsent() ? "none" : value.text("convention").toLowerCase(Locale.ROOT);
    return switch (text.replaceAll("[-_ ]", "")) {
      case CONVENTIONAL, "conventionalcommits" -> CONVENTIONAL;
      case PLAIN -> PLAIN;
      case "none", "any" -> null;
      default -> throw value.invalid("convention must be conventional, plain or none.");
    };
  }

  /** Only the rules that restrict, which need nobody's consent. */
  public Policy restrictions() {
    return new Policy(convention, maxSubject, List.of(), patterns, protectedBranches, List.of());
  }

  /**
   * Combines two policies so that the rules of both hold. No message can follow two conventions, so
   * this one's convention wins.
   */
  public Policy and(Policy other) {
    return new Policy(
        convention != null ? convention : other.convention,
        Stream.of(maxSubject, other.maxSubject)
            .filter(Objects::nonNull)
            .min(Integer::compare)
            .orElse(null),
        union(checks, other.checks),
        union(patterns, other.patterns),
        union(protectedBranches, other.protectedBranches),
        union(unattended, other.unattended));
  }

  /** Whether it may allow anything that the old one did not. */
  public boolean isLooserThan(Policy old) {
    return (old.convention != null && !old.convention.equals(convention))
        || (old.maxSubject != null && (maxSubject == null || maxSubject > old.maxSubject))
        || !checks.containsAll(old.checks)
        || !patterns.containsAll(old.patterns)
        || !protectedBranches.containsAll(old.protectedBranches)
        || !old.unattended.containsAll(unattended);
  }

  public boolean protects(String branch) {
    return protectedBranches.stream().anyMatch(glob -> NamePattern.glob(glob).matches(branch));
  }

  /** The pattern that a new branch of this name would break, if any. */
  public Optional<String> brokenPattern(String branch) {
    return protectedBranches.contains(branch)
        ? Optional.empty()
        : patterns.stream().filter(pattern -> !NamePattern.of(pattern).matches(branch)).findFirst();
  }

  private static List<String> union(List<String> one, List<String> other) {
    return Stream.concat(one.stream(), other.stream()).distinct().toList();
  }
}
