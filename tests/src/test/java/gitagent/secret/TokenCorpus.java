package gitagent.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;
import java.util.regex.Pattern;

/** Made-up tokens of the formats in {@code token-corpus.txt}, in lines such as people write. */
public final class TokenCorpus {
  /**
   * A token in a line.
   *
   * @param marked whether its format has a prefix or another fixed part
   */
  public record Sample(String format, boolean marked, Place place, String token, String line) {}

  /** A kind of line. Its name is written as in a shell, in YAML, in code or in a flag. */
  public record Place(String file, String pattern) {
    public boolean named() {
      return pattern.toLowerCase(Locale.ROOT).contains("name");
    }
  }

  private static final List<Place> PLACES =
      List.of(
          new Place("settings.py", "THE_NAME = \"%s\""),
          new Place("deploy.sh", "export THE_NAME=%s"),
          new Place("values.yaml", "  the_name: %s"),
          new Place("app.json", "  \"theName\": \"%s\","),
          new Place("client.go", "\ttheName := \"%s\""),
          new Place("config.js", "const value = process.env.THE_NAME || '%s';"),
          new Place("main.py", "value = os.getenv(\"THE_NAME\", \"%s\")"),
          new Place("Dockerfile", "ENV THE_NAME %s"),
          new Place("service.xml", "  <theName>%s</theName>"),
          new Place("release.sh", "upload --the-name %s --quiet"),
          new Place("app.py", "client = Client(\"%s\")"),
          new Place("list.yaml", "  - %s"),
          new Place("run.sh", "run --with=%s now"),
          new Place("data.json", "{\"value\": \"%s\"}"),
          new Place("notes.md", "Log in with `%s` for now."));

  private static final Pattern PART = Pattern.compile("\\{(\\w)(\\d+)}");
  private static final String DIGITS = "0123456789";
  private static final String SMALL = "abcdefghijklmnopqrstuvwxyz";
  private static final String CAPITALS = SMALL.toUpperCase(Locale.ROOT);
  private static final Map<String, String> ALPHABETS =
      Map.ofEntries(
          Map.entry("a", SMALL + CAPITALS + DIGITS),
          Map.entry("h", DIGITS + "abcdef"),
          Map.entry("H", DIGITS + "ABCDEF"),
          Map.entry("d", DIGITS),
          Map.entry("c", CAPITALS + DIGITS),
          Map.entry("l", SMALL + DIGITS),
          Map.entry("w", SMALL + CAPITALS),
          Map.entry("t", CAPITALS + "234567"),
          Map.entry("e", (CAPITALS + DIGITS).replaceAll("[1BIO]", "")),
          Map.entry("u", SMALL + CAPITALS + DIGITS + "_-"),
          Map.entry("b", SMALL + CAPITALS + DIGITS + "+/"));

  private final Random random;

  public TokenCorpus(long seed) {
    random = new Random(seed);
  }

  /** So many tokens for each format in each kind of line. */
  public List<Sample> samples(int each) {
    List<Sample> samples = new ArrayList<>();
    boolean marked = false;
    for (String row : rows()) {
      if (row.startsWith("[")) {
        marked = row.equals("[marked]");
        continue;
      }
      String[] columns = row.split(" ", 2);
      for (Place place : PLACES) {
        String pattern = withName(place.pattern, columns[0]);
        for (int i = 0; i < each; i++) {
          String token = draw(columns[1]);
          samples.add(new Sample(row, marked, place, token, pattern.replace("%s", token)));
        }
      }
    }
    return samples;
  }

  /** A token of a form such as {@code tag_{a40}}. */
  public String draw(String form) {
    return PART.matcher(form)
        .replaceAll(part -> draw(part.group(1), Integer.parseInt(part.group(2))));
  }

  private String draw(String kind, int length) {
    if (kind.equals("g")) {
      return new UUID(random.nextLong(), random.nextLong()).toString();
    }
    String alphabet = Objects.requireNonNull(ALPHABETS.get(kind), kind);
    StringBuilder text = new StringBuilder();
    random.ints(length, 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
    return text.toString();
  }

  private static String withName(String pattern, String name) {
    String small = name.toLowerCase(Locale.ROOT);
    String camel =
        Pattern.compile("_(.)")
            .matcher(small)
            .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    return pattern
        .replace("THE_NAME", name)
        .replace("the_name", small)
        .replace("the-name", small.replace('_', '-'))
        .replace("theName", camel);
  }

  private static List<String> rows() {
    try (InputStream in = TokenCorpus.class.getResourceAsStream("/token-corpus.txt")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
