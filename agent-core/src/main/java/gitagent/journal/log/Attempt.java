package gitagent.journal.log;

import com.fasterxml.jackson.databind.JsonNode;
import gitagent.contract.Caller;
import gitagent.contract.Request;
import gitagent.contract.Risk;
import org.jspecify.annotations.Nullable;

/**
 * A call as the journal records it.
 *
 * @param approvedBy how consent was given, such as "person" or "--yes"; null if it was not
 */
public record Attempt(
    Caller caller,
    Request request,
    @Nullable String model,
    String tool,
    JsonNode args,
    Risk risk,
    @Nullable String approvedBy) {}
