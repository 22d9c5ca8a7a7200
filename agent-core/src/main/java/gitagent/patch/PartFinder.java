package gitagent.patch;

import gitagent.patch.ConflictPart.Span;
import gitagent.patch.HashedLines.Marker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells git's conflict markers from a file's own lines that look like them, such as the underline
 * of a heading or an example in a page about conflicts.
 */
final class PartFinder {
  /** How many markers after an opening one are looked at, which bounds the ways to pair them. */
  private static final int MOST_INSIDE = 60;

  private final HashedLines file;
  private final HashedLines base;
  private final HashedLines ours;
  private final HashedLines theirs;
  private final int markerSize;
  private final Set<Integer> own = new HashSet<>();

  /** The markers that may make one part. Without a base, the second is the third. */
  private record Reading(Marker open, Marker oursEnd, Marker middle, Marker close) {}

  PartFinder(
      HashedLines file, HashedLines base, HashedLines ours, HashedLines theirs, int markerSize) {
    this.file = file;
    this.base = base;
    this.ours = ours;
    this.theirs = theirs;
    this.markerSize = markerSize;
    for (HashedLines side : List.of(base, ours, theirs)) {
      side.markers.forEach(marker -> own.add(side.hash(marker)));
    }
  }

  MarkedFile find() {
    List<ConflictPart> parts = new ArrayList<>();
    int stray = 0;
    int reached = 0;
    for (int at = 0; at < file.markers.size(); at++) {
      Marker marker = file.markers.get(at);
      if (marker.line() < reached) {
        continue;
      }
      Optional<ConflictPart> part = marker.sign() == '<' ? partFrom(at) : Optional.empty();
      if (part.isPresent()) {
        parts.add(part.get());
        reached = part.get().whole().to();
      } else if (stray == 0 && "<>".indexOf(marker.sign()) >= 0 && !isOwn(marker)) {
        stray = marker.line() + 1;
      }
    }
    return new MarkedFile(file, parts, stray);
  }

  private Optional<ConflictPart> partFrom(int at) {
    Marker open = file.markers.get(at);
    List<Marker> following = new ArrayList<>();
    for (int i = at + 1; i < file.markers.size() && following.size() < MOST_INSIDE; i++) {
      Marker next = file.markers.get(i);
      if (next.size() == open.size()) {
        following.add(next);
        if (next.sign() == '>' && !isOwn(next)) {
          break;
        }
      }
    }
    List<Reading> readings = readings(open, following);
    if (!own.isEmpty()) {
      Optional<Reading> proven = readings.stream().filter(this::fitsTheSides).findFirst();
      if (proven.isPresent()) {
        return Optional.of(part(proven.get(), true));
      }
    }
    // Once it has been edited, a part is known only by its form, which must leave no doubt.
    String form = following.stream().map(next -> "" + next.sign()).collect(Collectors.joining());
    if (!form.matches("\\|?=>.*")) {
      return Optional.empty();
    }
    Reading plain = readings.get(0);
    if (!isOwn(plain.close())) {
      return Optional.of(part(plain, isIntact(plain)));
    }
    // A file that was renamed in two ways is merged first, with longer markers, and that result
    // then stands in the index as a side.
    boolean merged = base.count() == 0 && open.size() == markerSize + 1;
    int[] whole = file.range(open.line(), plain.close().line() + 1);
    return merged
        ? Optional.of(part(plain, ours.has(whole) || theirs.has(whole)))
        : Optional.empty();
  }

  /** Every way to pair the markers, the shortest first. */
  private static List<Reading> readings(Marker open, List<Marker> following) {
    List<Reading> readings = new ArrayList<>();
    List<Marker> bases = new ArrayList<>();
    List<Reading> begun = new ArrayList<>();
    for (Marker marker : following) {
      if (marker.sign() == '|') {
        bases.add(marker);
      } else if (marker.sign() == '=') {
        bases.forEach(oursEnd -> begun.add(new Reading(open, oursEnd, marker, marker)));
        begun.add(new Reading(open, marker, marker, marker));
      } else if (marker.sign() == '>') {
        begun.forEach(way -> readings.add(new Reading(open, way.oursEnd(), way.middle(), marker)));
      }
    }
    return readings;
  }

  /**
   * The lines next to a conflict are common to both sides, so each side must be found between them.
   */
  private boolean fitsTheSides(Reading reading) {
    return fits(ours, between(reading.open(), reading.oursEnd()), reading)
        && fits(theirs, between(reading.middle(), reading.close()), reading)
        && base.has(between(reading.oursEnd(), reading.middle()));
  }

  private boolean fits(HashedLines side, int[] lines, Reading reading) {
    int from = reading.open().line();
    int to = reading.close().line() + 1;
    int[] before = file.range(Math.max(0, from - 1), from);
    int[] after = file.range(to, Math.min(file.count(), to + 1));
    int[] run = Stream.of(before, lines, after).flatMapToInt(Arrays::stream).toArray();
    return (before.length > 0 || side.hasAt(0, run))
        && (after.length > 0 || side.endsWith(run))
        && side.has(run);
  }

  private boolean isIntact(Reading reading) {
    return ours.has(between(reading.open(), reading.oursEnd()))
        && theirs.has(between(reading.middle(), reading.close()))
        && base.has(between(reading.oursEnd(), reading.middle()));
  }

  private int[] between(Marker first, Marker second) {
    return file.range(Math.min(first.line() + 1, second.line()), second.line());
  }

  private boolean isOwn(Marker marker) {
    return own.contains(file.hash(marker));
  }

  private ConflictPart part(Reading reading, boolean intact) {
    Marker open = reading.open();
    Marker close = reading.close();
    boolean last = close.line() + 1 == file.count();
    return new ConflictPart(
        new Span(open.line(), close.line() + 1, open.start(), close.end(), false),
        span(open, reading.oursEnd(), ours, last),
        reading.oursEnd().equals(reading.middle())
            ? null
            : span(reading.oursEnd(), reading.middle(), base, last),
        span(reading.middle(), close, theirs, last),
        HexFormat.of().toHexDigits(Arrays.hashCode(between(open, reading.oursEnd())))
            + HexFormat.of().toHexDigits(Arrays.hashCode(between(reading.middle(), close))),
        intact,
        open.crlf());
  }

  private Span span(Marker first, Marker second, HashedLines side, boolean last) {
    boolean padded = last && side.endsOpen() && second.line() > first.line() + 1;
    long start = first.end();
    long end = second.start();
    return new Span(first.line() + 1, second.line(), start, end, padded);
  }
}
