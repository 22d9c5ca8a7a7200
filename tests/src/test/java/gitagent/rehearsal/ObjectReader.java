package gitagent.rehearsal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import gitagent.git.RepoPath;
import gitagent.testing.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a repository's objects through one {@code git cat-file}, and each of them only once. */
final class ObjectReader implements AutoCloseable {
  private static final Pattern PARENT = Pattern.compile("(?m)^(?:parent|object) (\\w+)$");

  private final Process git;
  private final Map<String, String> objects = new HashMap<>();
  private final Map<String, Map<RepoPath, String>> trees = new HashMap<>();

  ObjectReader(Sandbox box) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder("git", "cat-file", "--batch").directory(box.root.toFile());
    builder.environment().clear();
    builder.environment().putAll(box.variables);
    git = builder.start();
  }

  /** A commit's parents, or the object that a tag names. */
  List<String> parents(String id) {
    String header = read(id).split("\n\n", 2)[0];
    return PARENT.matcher(header).results().map(match -> match.group(1)).toList();
  }

  /** These commits or tags, and all that they reach. */
  Set<String> history(Collection<String> tips) {
    Set<String> seen = new HashSet<>();
    for (Deque<String> open = new ArrayDeque<>(tips); !open.isEmpty(); ) {
      String id = open.pop();
      if (seen.add(id)) {
        open.addAll(parents(id));
      }
    }
    return seen;
  }

  /** The blob ids of a commit's files. A tag has none. */
  Map<RepoPath, String> files(String commit) {
    return trees.computeIfAbsent(
        commit,
        id -> {
          Map<RepoPath, String> files = new HashMap<>();
          if (read(id).startsWith("tree ")) {
            list(read(id).substring(5, 5 + id.length()), "", files);
          }
          return files;
        });
  }

  private void list(String tree, String prefix, Map<RepoPath, String> files) {
    String entries = read(tree);
    for (int at = 0; at < entries.length(); ) {
      int zero = entries.indexOf('\0', at);
      String[] entry = entries.substring(at, zero).split(" ", 2);
      at = zero + 1 + tree.length() / 2;
      String id = HexFormat.of().formatHex(entries.substring(zero + 1, at).getBytes(ISO_8859_1));
      if (entry[0].equals("40000")) {
        list(id, prefix + entry[1] + "/", files);
      } else if (!entry[0].equals("160000")) {
        files.put(RepoPath.ofRaw(prefix + entry[1]), id);
      }
    }
  }

  String read(String id) {
    return objects.computeIfAbsent(id, this::ask);
  }

  private String ask(String id) {
    try {
      git.getOutputStream().write((id + "\n").getBytes(ISO_8859_1));
      git.getOutputStream().flush();
      InputStream in = git.getInputStream();
      StringBuilder header = new StringBuilder();
      for (int c = in.read(); c != '\n' && c >= 0; c = in.read()) {
        header.append((char) c);
      }
      assertThat(header).as("what git has for " + id).matches("\\w+ \\w+ \\d+");
      int size = Integer.parseInt(header.substring(header.lastIndexOf(" ") + 1));
      return new String(in.readNBytes(size + 1), 0, size, ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    git.destroy();
  }
}
