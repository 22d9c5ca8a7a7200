package gitagent.cli.state;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.cli.command.Invocation;
import gitagent.cli.render.TextStyle;
import gitagent.knowledge.review.ReviewConsent;
import gitagent.knowledge.review.StateChange;
import gitagent.knowledge.review.VersionMove;
import gitagent.knowledge.review.VersionSwitch;
import gitagent.text.Json;
import org.jspecify.annotations.Nullable;

/** The commands that move between accepted versions. Each lists all that it changes. */
record MoveCommands(Invocation in, ReviewConsent consent) {

  int run(VersionSwitch.Kind kind, @Nullable String id) {
    VersionSwitch versions = new VersionSwitch(in.agent().state());
    VersionMove preview = versions.preview(kind, id);
    boolean shown = preview.change().mustBeSeenInFull() || in.dryRun();
    if (shown) {
      StateChangePrinter.facts(preview.change(), in.text());
      ListingPrinter.inFull(preview.listing(), in.text());
    }
    if (in.dryRun()) {
      return report(
          "Dry run: it would " + doing(kind, preview.change()) + ". Nothing was changed.",
          Json.object("ok", true, "dry_run", true, "risk", preview.change().risk()),
          preview);
    }
    VersionMove made = versions.make(kind, id, consent.toSwitch(preview));
    if (!shown) {
      if (kind != VersionSwitch.Kind.ACTIVATE) {
        StateChangePrinter.headline(made.change(), in.text());
      }
      ListingPrinter.briefly(made.listing(), in.text());
    }
    return report(
        done(kind, preview.change(), made.change()),
        Json.object("ok", true).setAll(Json.fields(made.change())),
        made);
  }

  private static String doing(VersionSwitch.Kind kind, StateChange preview) {
    return switch (kind) {
      case ROLLBACK -> "roll back as shown";
      case REVERT -> "revert " + preview.shortId();
      case ACTIVATE -> "activate " + preview.shortId();
    };
  }

  private static String done(VersionSwitch.Kind kind, StateChange preview, StateChange version) {
    return switch (kind) {
      case ROLLBACK -> "Rolled back. New conversations use " + version.shortId() + ".";
      case REVERT ->
          "Reverted "
              + preview.shortId()
              + " and kept the rest. `git-agent state revert "
              + version.shortId()
              + "` brings it back.";
      case ACTIVATE -> "New conversations now use " + version.shortId() + ".";
    };
  }

  private int report(String sentence, ObjectNode json, VersionMove move) {
    in.text().line(in.dryRun() ? TextStyle.DIM : TextStyle.PLAIN, sentence);
    if (in.json()) {
      in.out().json(json.set("listing", Json.of(move.listing())));
    }
    return 0;
  }
}
