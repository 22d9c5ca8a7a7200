package gitagent.cli.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gitagent.contract.Risk;
import gitagent.contract.Spec;
import gitagent.text.Json;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.LinkedHashMap;
import java.util.Map;

/** A tool as MCP lists it. The annotations only inform the client: the guard rates each call. */
final class ToolDescription {
  private ToolDescription() {}

  static boolean isRead(Spec<?> spec) {
    return spec.usual() == Risk.READ;
  }

  static McpSchema.Tool of(Spec<?> spec) {
    ObjectNode schema = spec.schema();
    schema
        .withObjectProperty("properties")
        .<ObjectNode>set("repo", Json.object("type", "string", "description", "Name or path"))
        .set("dry_run", Json.object("type", "boolean"));
    Map<String, Object> fields = new LinkedHashMap<>();
    schema.properties().forEach(field -> fields.put(field.getKey(), field.getValue()));
    return McpSchema.Tool.builder(spec.name(), fields)
        .description(spec.description())
        .annotations(
            McpSchema.ToolAnnotations.builder()
                .readOnlyHint(isRead(spec))
                .destructiveHint(
                    spec.usual() == Risk.DESTRUCTIVE || spec.has(Spec.Trait.CAN_DESTROY))
                .openWorldHint(spec.has(Spec.Trait.OPEN_WORLD))
                .build())
        .build();
  }
}
