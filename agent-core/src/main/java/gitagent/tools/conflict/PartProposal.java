package gitagent.tools.conflict;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Context;
import gitagent.contract.Result;
import gitagent.contract.Step;
import gitagent.error.ErrorCode;
import gitagent.error.Failure;
import gitagent.secret.Redactor;

/** A resolution given as the text of one conflicting part. */
record PartProposal(Context context, ConflictedFile file, Sides sides) {

  Step step(int number, String content) {
    PartText text = PartText.of(file, number, sides);
    refuseUnseen(text, content, Proposal.isRedacted(context, content));
    refuseStale(text);
    Proposal.refuseMarkers(content, file.conflict(), context.repo());
    Splice splice = new Splice(file);
    splice.put(number, content, text.mine() + text.theirs());
    return Settlement.step(
        "Settle conflict " + number + " of " + file.path() + " with the text proposed",
        file,
        splice);
  }

  /** Our own page shows a person the part without redaction. Any other caller is not believed. */
  void refuseTyped(PartText text, String content) {
    refuseUnseen(text, content, !context.request().trusted());
    Proposal.refuseMarkers(content, file.conflict(), context.repo());
  }

  /** A caller who did not see the part as it is would write back a damaged one. */
  private void refuseUnseen(PartText text, String content, boolean shownRedacted) {
    PartText redacted = text.redacted(file.path());
    String both = text.mine() + text.theirs();
    boolean ascii = content.chars().allMatch(c -> c < 128);
    String why = null;
    if (text.cut()) {
      why = "has a side of over " + PartText.MOST_BYTES / 1000 + " KB, so it is shown cut";
    } else if (text.reencoded()) {
      why = "is not " + file.reader().charset() + ", so it is shown re-encoded";
    } else if (!ascii
        && !(file.reader().charset().newEncoder().canEncode(content) && file.isInItsCharset())) {
      why = "is in a file whose encoding may not hold that text";
    } else if ((shownRedacted && !both.equals(redacted.mine() + redacted.theirs()))
        || (content.contains(Redactor.MASK) && !both.contains(Redactor.MASK))) {
      why = "holds a secret, so it is shown redacted";
    }
    if (why != null) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          "Conflict %d of %s %s, and writing it back as text could damage it."
              .formatted(text.conflict(), file.path(), why),
          "Take mine, theirs or both, or let the person settle it in an editor.");
    }
  }

  /** A result may have been cut on its way, or be about an earlier stop of the same rebase. */
  private void refuseStale(PartText text) {
    JsonNode shown = null;
    for (Result result : context.history()) {
      if (result.tool().equals("show_conflicts")) {
        for (JsonNode listed : result.toJson().at("/data/conflicts")) {
          for (JsonNode part : listed.path("parts")) {
            boolean same = listed.path("path").asText().equals(file.path());
            shown = same && part.path("conflict").asInt() == text.conflict() ? part : shown;
          }
        }
      }
    }
    PartText now = ShowConflicts.forCaller(text, file.path(), context);
    if (shown != null
        && !(shown.path("mine").asText().equals(now.mine())
            && shown.path("theirs").asText().equals(now.theirs()))) {
      throw new Failure(
          ErrorCode.CHANGED_SINCE,
          "Conflict " + text.conflict() + " of " + file.path() + " is not as it was last shown.",
          "Call show_conflicts with that path and number, then answer what it shows.");
    }
  }
}
