package gitagent.knowledge.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One commit of the state. */
public record Version(String id, @Nullable String parent, Instant time, VersionNote note) {}
