package gitagent.cli.web;

import gitagent.text.wording.Language;
import gitagent.text.wording.Wording;
import java.util.Map;
import java.util.function.Supplier;

/** The language of the page, which is that of its conversation. */
final class PageLanguage {
  private final EventFeed feed;
  private final Supplier<Language> spoken;
  private Language shown = Language.ENGLISH;

  PageLanguage(EventFeed feed, Supplier<Language> spoken) {
    this.feed = feed;
    this.spoken = spoken;
  }

  /** How to word a text now. If the language has changed, the page is sent its labels first. */
  synchronized Wording now() {
    Language language = spoken.get();
    Wording wording = new Wording(language);
    if (language != shown) {
      shown = language;
      feed.keep(
          "labels",
          "language",
          language == Language.CHINESE ? "zh" : "en",
          "labels",
          language == Language.ENGLISH ? Map.of() : wording.pageLabels());
    }
    return wording;
  }
}
