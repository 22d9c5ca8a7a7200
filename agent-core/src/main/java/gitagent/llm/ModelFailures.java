package gitagent.llm;

import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.secret.Redactor;
import gitagent.text.Words;
import java.io.IOException;
import java.net.UnknownHostException;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;

/** Builds the error for each way in which a model call can fail. None of them holds the key. */
record ModelFailures(Endpoint endpoint, boolean proxied) {
  private static final int SHORTEST_REAL_KEY = 8;
  private static final int DETAIL_CHARS = 300;
  private static final String NO_TOOLS =
      "--jinja|not support (tool|function)|tool.{0,30}(not supported|unsupported)"
          + "|enable-auto-tool-choice|support tool use";

  Failure refused(ServerRefusal refusal) {
    int status = refusal.status();
    String detail = detail(refusal.words());
    if (status == ServerRefusal.STOPPED_EARLY) {
      return failure(
          "stopped its reply early" + detail + " Nothing in that reply was run.",
          "Ask again, or for less at once. A local server may need a larger context.");
    } else if (refusal.isBadKey()) {
      return badKey(status);
    } else if (refusal.isOutOfBalance()) {
      return failure(
          "says that the account has no balance or quota left" + detail,
          "Add credit at the provider, or use --offline.");
    } else if (status == 429) {
      String wait = refusal.retryAfter();
      return failure(
          "says that a rate limit was reached" + detail,
          "Wait "
              + (wait.matches("\\d{1,6}") ? wait + " seconds" : "a little")
              + ", then ask again.");
    } else if (refusal.isOverflow()) {
      return new Failure(
          ErrorCode.CONTEXT_OVERFLOW,
          "The request does not fit the context of " + endpoint.model() + detail,
          "Use /clear, or give the server a larger context and set GIT_AGENT_CONTEXT_TOKENS to it.");
    } else if (refusal.says(NO_TOOLS)) {
      return failure(
          "does not support tools with " + endpoint.model() + detail,
          "Choose a model that can call tools. llama.cpp needs --jinja.");
    }
    return other(status, detail);
  }

  private Failure other(int status, String detail) {
    String answered = (status == 200 ? "reported an error" : "answered HTTP " + status) + detail;
    String hint;
    if (status == 403) {
      hint = "Check that the API key may use " + endpoint.model() + ", and from this network.";
    } else if (status == 407) {
      hint = "Put the proxy's user and password in its URL.";
    } else if (status >= 300 && status < 400) {
      hint = "Redirects are not followed. Set GIT_AGENT_BASE_URL to the final address.";
    } else if (status >= 400 && status < 500) {
      hint = "Check GIT_AGENT_BASE_URL and the model's name, " + endpoint.model() + ".";
    } else {
      hint = "The fault is the server's. Ask again in a moment.";
    }
    return failure(answered, hint);
  }

  /** The server's words are left out, since they often quote part of the key. */
  private Failure badKey(int status) {
    Endpoint.Key key = endpoint.key();
    return key == null
        ? failure("wants an API key, and none was sent.", "Set GIT_AGENT_API_KEY.")
        : failure(
            "rejected the API key (HTTP " + status + ").",
            "Check " + key.origin() + ", or make a new key at the provider.");
  }

  Failure unreachable(IOException cause) {
    String detail = detail(String.valueOf(cause.getMessage()));
    if (cause instanceof SSLPeerUnverifiedException) {
      return failure("has a certificate for another name.", "Check GIT_AGENT_BASE_URL.");
    } else if (cause instanceof SSLException && detail.contains("PKIX")) {
      return failure(
          "has a certificate that is not trusted.",
          "If your company has its own CA, set GIT_AGENT_CA_BUNDLE to its PEM file.");
    } else if (cause instanceof SSLException) {
      return failure(
          "could not agree on TLS" + detail,
          "If it serves plain HTTP, start its URL with http://.");
    } else if (proxied) {
      return failure(
          "could not be reached through the proxy" + detail,
          "Check HTTPS_PROXY or HTTP_PROXY, with its user and password, and NO_PROXY.");
    }
    return failure(
        "could not be reached"
            + (cause instanceof UnknownHostException ? ": its name was not found." : detail),
        "Check that it is running, the network and GIT_AGENT_BASE_URL. --offline needs no model.");
  }

  Failure stalled() {
    return failure(
        "stalled: timed out after " + Words.count(endpoint.patience().toSeconds(), "second") + ".",
        "Ask again. For a slow model, raise GIT_AGENT_TIMEOUT, in seconds.");
  }

  Failure cut() {
    return failure(
        "began a reply that was cut off before its end. Nothing in that reply was run.",
        "Ask again. If it keeps happening, look at the server's log or the proxy.");
  }

  Failure endless() {
    return failure(
        "sent a reply of over " + ModelRequest.MAX_MEGABYTES + " MB. Nothing in it was run.",
        "Ask again, or try another model.");
  }

  Failure notAModel(String body) {
    return failure(
        "did not answer as an OpenAI-compatible API does"
            + detail(body.replaceAll("<[^<>]*>", " ")),
        "Check GIT_AGENT_BASE_URL. It usually ends in /v1.");
  }

  private Failure failure(String predicate, String hint) {
    return new Failure(
        ErrorCode.MODEL_FAILED,
        "The model server at " + endpoint.address() + " " + predicate,
        hint);
  }

  /**
   * Makes the server's or a library's message fit to end a sentence of ours: redacted, on one line,
   * and short.
   */
  private String detail(String words) {
    Endpoint.Key key = endpoint.key();
    String safe = words;
    if (key != null) {
      // Local servers take any key, and hiding every "x" would garble their errors.
      String edge = key.secret().length() < SHORTEST_REAL_KEY ? "\\b" : "";
      safe = words.replaceAll(edge + Pattern.quote(key.secret()) + edge, "[redacted]");
    }
    String line = Redactor.redact(safe).replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
    if (line.length() > DETAIL_CHARS) {
      return ": " + line.substring(0, DETAIL_CHARS) + "…";
    }
    return line.isEmpty() ? "." : ": " + line + (line.endsWith(".") ? "" : ".");
  }
}
