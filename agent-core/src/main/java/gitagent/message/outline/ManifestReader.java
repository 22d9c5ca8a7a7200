package gitagent.message.outline;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a project's dependencies and its own version from the file of its package manager. */
final class ManifestReader implements LineReader {
  private enum Format {
    JSON,
    TOML,
    MAVEN,
    GRADLE,
    GO,
    PIP,
    GEMS
  }

  private static final Pattern JSON_SECTION = Pattern.compile("\"([\\w-]++)\": *+[{\\[]");
  private static final Pattern JSON_PAIR = Pattern.compile("\"([\\w@./-]++)\": *+\"([^\"]*+)\",?");
  private static final Pattern TOML_SECTION = Pattern.compile("\\[++([^\\]]++)]++");
  private static final Pattern TOML_PAIR =
      Pattern.compile(
          "([\\w-]++)(?:\\.workspace)? *+= *+(?:(?:\\{.*?version *+= *+)?\"([^\"]*+)\")?.*");
  private static final Pattern REQUIREMENT =
      Pattern.compile(
          "\"?([A-Za-z][\\w.-]*+)(?:\\[[^\\]]*+])? *+(?:[=~>]=+ *+([\\w.]++).*|[\";#<>!].*)?");
  private static final Pattern ELEMENT = Pattern.compile("<([\\w.-]++)>([^<]*+)</");
  private static final Pattern COORDINATES =
      Pattern.compile(
          "\\w++[ (]++(?:platform\\()?[\"'][\\w.-]++:([\\w.-]++)(?::([^\"']++))?[\"'].*");
  private static final Pattern GO_MODULE =
      Pattern.compile("(?:require )?([\\w.-]++/\\S++) (v\\S++).*");
  private static final Pattern GEM =
      Pattern.compile("gem [\"']([\\w.-]++)[\"'](?:, *+[\"']([^\"']++))?.*");

  /** Anything else in a version's place may be an address with a password in it. */
  private static final Pattern VERSION = Pattern.compile("[~^>= ]*+(v?\\d[\\w.+-]{0,24})");

  private final Format format;
  private String section = "";
  private boolean inRequirements;
  private @Nullable Place artifact;

  private ManifestReader(Format format) {
    this.format = format;
  }

  static Optional<LineReader> of(String name) {
    Format format =
        switch (name) {
          case "package.json", "composer.json" -> Format.JSON;
          case "cargo.toml", "pyproject.toml", "pipfile" -> Format.TOML;
          case "pom.xml" -> Format.MAVEN;
          case "build.gradle", "build.gradle.kts" -> Format.GRADLE;
          case "go.mod" -> Format.GO;
          case "gemfile" -> Format.GEMS;
          default -> name.matches("requirements.*\\.txt") ? Format.PIP : null;
        };
    return Optional.ofNullable(format).map(ManifestReader::new);
  }

  @Override
  public @Nullable Place read(String whole) {
    String line = whole.strip();
    return switch (format) {
      case JSON -> json(line);
      case TOML -> toml(line);
      case MAVEN -> maven(line);
      case GRADLE -> dependency(COORDINATES.matcher(line));
      case GO -> line.endsWith("// indirect") ? null : dependency(GO_MODULE.matcher(line));
      case PIP -> dependency(REQUIREMENT.matcher(line));
      case GEMS -> dependency(GEM.matcher(line));
    };
  }

  private @Nullable Place json(String line) {
    Matcher opening = JSON_SECTION.matcher(line);
    if (opening.matches() || line.matches("[}\\]],?")) {
      section = opening.matches() ? opening.group(1) : "";
      return null;
    }
    Matcher pair = JSON_PAIR.matcher(line);
    if (section.matches("(?i).*dependencies|require(-dev)?")) {
      return dependency(pair);
    } else if (!pair.matches()) {
      return null;
    }
    return section.isEmpty()
        ? ownSetting(pair.group(1), pair.group(2))
        : setting(section + "." + pair.group(1));
  }

  private @Nullable Place toml(String line) {
    Matcher opening = TOML_SECTION.matcher(line);
    if (opening.matches()) {
      section = opening.group(1);
      return null;
    } else if (inRequirements) {
      inRequirements = !line.startsWith("]");
      return dependency(REQUIREMENT.matcher(line));
    }
    Matcher pair = TOML_PAIR.matcher(line);
    if (!pair.matches()) {
      return null;
    }
    boolean lists = section.matches(".*dependencies|dependency-groups|(dev-)?packages");
    if (line.endsWith("[")
        && !line.contains("{")
        && (lists || pair.group(1).equals("dependencies"))) {
      inRequirements = true;
      return null;
    } else if (lists) {
      return dependency(pair);
    } else if (section.matches(".*dependencies\\..+")) {
      return named(
          Definition.Kind.DEPENDENCY,
          section.substring(section.lastIndexOf('.') + 1),
          pair.group(1).equals("version") ? pair.group(2) : null);
    }
    return section.matches("(workspace\\.)?package|project|tool\\.poetry")
        ? ownSetting(pair.group(1), pair.group(2))
        : setting(pair.group(1));
  }

  /** A dependency's version comes on a line of its own, after its name. */
  private @Nullable Place maven(String line) {
    if (line.matches("<(dependency|plugin|parent)>.*")) {
      section = line.substring(1, line.indexOf('>'));
      artifact = null;
    }
    Place place = artifact;
    for (MatchResult element : ELEMENT.matcher(line).results().toList()) {
      String tag = element.group(1);
      boolean own = section.isEmpty() || section.equals("parent");
      if (tag.equals("artifactId") && !own && artifact == null) {
        artifact = named(Definition.Kind.DEPENDENCY, element.group(2), null);
        place = artifact;
      } else if (tag.equals("version") && artifact != null) {
        place = named(Definition.Kind.DEPENDENCY, artifact.definition().name(), element.group(2));
      } else if (tag.equals("version") && section.isEmpty()) {
        place = ownSetting(tag, element.group(2));
      } else if (tag.matches(".+[.-]version")) {
        place =
            named(
                Definition.Kind.DEPENDENCY,
                tag.substring(0, tag.length() - ".version".length()),
                element.group(2));
      }
    }
    if (line.matches(".*</(dependency|plugin|parent)>")) {
      section = "";
      artifact = null;
    }
    return place;
  }

  private static Place ownSetting(String key, @Nullable String value) {
    return key.equals("version") ? named(Definition.Kind.VERSION, key, value) : setting(key);
  }

  private static Place setting(String key) {
    return new Place("", Definition.of(Definition.Kind.SETTING, key));
  }

  private static @Nullable Place dependency(Matcher nameAndVersion) {
    return nameAndVersion.matches()
        ? named(Definition.Kind.DEPENDENCY, nameAndVersion.group(1), nameAndVersion.group(2))
        : null;
  }

  private static Place named(Definition.Kind kind, String name, @Nullable String version) {
    Matcher plain = VERSION.matcher(Objects.requireNonNullElse(version, ""));
    return new Place("", new Definition(kind, name, plain.matches() ? plain.group(1) : "", false));
  }
}
