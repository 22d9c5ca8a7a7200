package gitagent.loop;

import gitagent.contract.Preview;
import gitagent.contract.Result;
import gitagent.contract.Step;
import gitagent.guard.Events;
import java.util.function.Predicate;

/** Passes every event on, except the results that are not wanted. */
record FilteredEvents(Events shown, Predicate<Result> wanted) implements Events {
  @Override
  public void thinking() {
    shown.thinking();
  }

  @Override
  public void text(String piece) {
    shown.text(piece);
  }

  @Override
  public boolean wantsForecast() {
    return shown.wantsForecast();
  }

  @Override
  public void previewed(Preview preview) {
    shown.previewed(preview);
  }

  @Override
  public void running(Step step) {
    shown.running(step);
  }

  @Override
  public void finished(Result result) {
    if (wanted.test(result)) {
      shown.finished(result);
    }
  }

  @Override
  public void notice(String sentence) {
    shown.notice(sentence);
  }
}
