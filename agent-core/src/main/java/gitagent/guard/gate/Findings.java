package gitagent.guard.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import gitagent.contract.Finding;
import gitagent.error.ErrorCode;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The findings of one plan. Past a limit the rest become one, so that none slips through. */
final class Findings {
  private static final int LISTED = 50;

  private final Map<String, Finding> listed = new LinkedHashMap<>();
  private @Nullable Finding firstOfRest;
  private String restId = "";
  private long rest;
  private final int mostListed;
  private final Set<String> known;
  private final Set<String> ids = new HashSet<>();

  /** Takes the ids of findings to pass over. */
  Findings(Set<String> known) {
    this(known, LISTED);
  }

  Findings(Set<String> known, int mostListed) {
    this.mostListed = mostListed;
    this.known = known;
  }

  Set<String> ids() {
    return ids;
  }

  /**
   * Adds a finding whose id depends on its file and content alone, so that it is the same at the
   * commit and at the push.
   */
  void add(ErrorCode code, String path, String content, String words, String hint) {
    String id = digest(code.id() + '\0' + path + '\0' + content);
    Finding finding = new Finding(id, code, words, hint);
    if (known.contains(id) || !ids.add(id)) {
      return;
    }
    if (listed.size() < mostListed) {
      listed.put(id, finding);
    } else {
      firstOfRest = firstOfRest == null ? finding : firstOfRest;
      restId = digest(restId + id);
      rest++;
    }
  }

  List<Finding> all() {
    List<Finding> all = new ArrayList<>(listed.values());
    if (firstOfRest != null) {
      String words = "There are " + rest + " more findings. The first: " + firstOfRest.words();
      all.add(new Finding(restId, firstOfRest.code(), words, firstOfRest.hint()));
    }
    return all;
  }

  static String digest(String text) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return HexFormat.of().formatHex(hash, 0, 6);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
