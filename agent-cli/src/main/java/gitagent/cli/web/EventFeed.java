package gitagent.cli.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.text.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The conversation as numbered events. A page that loads or reconnects catches up. */
final class EventFeed {
  private static final int KEPT_CHARS = 4 << 20;
  private static final long HEARTBEAT_MILLIS = 15_000;

  private record Event(long number, String json) {
    String frame() {
      return "id: " + number + "\ndata: " + json + "\n\n";
    }
  }

  private final Deque<Event> events = new ArrayDeque<>();
  private @Nullable Event kept;
  private long newest;
  private long chars;
  private boolean closed;

  /** Adds an event, from its type and then its fields' names and values in turn. */
  synchronized void add(String type, @Nullable Object... fields) {
    JsonNode json = Json.object("type", type).setAll(Json.object(fields));
    newest++;
    Event event = new Event(newest, Json.write(json));
    // Old events are dropped to save memory. The last few always stay, since an open question
    // needs its plan.
    while (chars > KEPT_CHARS && events.size() > 8) {
      chars -= events.remove().json().length();
    }
    events.add(event);
    chars += event.json().length();
    notifyAll();
  }

  /** Adds an event that still holds when older ones are dropped or cleared, until the next such. */
  synchronized void keep(String type, @Nullable Object... fields) {
    add(type, fields);
    kept = events.getLast();
  }

  synchronized void clear() {
    events.clear();
    chars = 0;
    add("cleared");
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }

  /** The events after one that was seen, and the number of the last. */
  synchronized JsonNode news(long seen) {
    return Json.object(
        "events",
        after(seen).stream().map(event -> Json.parse(event.json())).toList(),
        "last",
        newest);
  }

  /** Writes the events after one that was seen, then each new one, until either side closes. */
  void stream(long seen, OutputStream out) throws IOException {
    long position = seen;
    for (boolean open = true; open; open = await(position)) {
      List<Event> fresh = after(position);
      for (Event event : fresh) {
        out.write(event.frame().getBytes(UTF_8));
        position = event.number();
      }
      if (fresh.isEmpty()) {
        // A heartbeat is sent because a failed write is the only sign that the page has gone.
        out.write(":\n\n".getBytes(UTF_8));
      }
      out.flush();
    }
  }

  private synchronized List<Event> after(long position) {
    List<Event> fresh = new ArrayList<>();
    for (var older = events.descendingIterator(); older.hasNext(); ) {
      Event event = older.next();
      if (event.number() <= position) {
        break;
      }
      fresh.add(event);
    }
    if (kept != null && kept.number() > position && !fresh.contains(kept)) {
      fresh.add(kept);
    }
    Collections.reverse(fresh);
    return fresh;
  }

  /** Waits for news or for the next heartbeat, and says whether the feed is still open. */
  private synchronized boolean await(long position) {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(HEARTBEAT_MILLIS);
    try {
      while (!closed && newest <= position && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      return false;
    }
    return !closed;
  }
}
