package gitagent.guard;

import gitagent.host.Cancellation;

/** A front end's side of one request. */
public record Channel(Consent consent, Events events, Cancellation cancellation) {}
