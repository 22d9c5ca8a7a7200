package gitagent.cli.web;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.text.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** The routes of the API, by method and path. */
final class Router {
  private final Map<String, Function<RequestValues, JsonNode>> routes = new HashMap<>();

  /** A route that only reads. */
  void get(String path, Function<RequestValues, JsonNode> view) {
    routes.put("GET " + path, view);
  }

  /** A route that has nothing to say but that it took the request. */
  void post(String path, Consumer<RequestValues> action) {
    postWithReply(
        path,
        input -> {
          action.accept(input);
          return Json.object("ok", true);
        });
  }

  void postWithReply(String path, Function<RequestValues, JsonNode> action) {
    routes.put("POST " + path, action);
  }

  JsonNode answer(String method, String path, RequestValues input) {
    Function<RequestValues, JsonNode> route = routes.get(method + " " + path);
    if (route != null) {
      return route.apply(input);
    }
    for (String other : List.of("GET", "POST")) {
      if (routes.containsKey(other + " " + path)) {
        throw new HttpFailure(
            405,
            ErrorCode.NOT_ALLOWED,
            path + " does not take " + method + ".",
            "Use " + other + ".");
      }
    }
    throw missing(path);
  }

  static Failure missing(String path) {
    return new Failure(
        ErrorCode.NOT_FOUND,
        "There is nothing at " + path + ".",
        "docs/web-api.md lists the routes.");
  }
}
