/** The MCP server. */
@NullMarked
package gitagent.cli.mcp;

import org.jspecify.annotations.NullMarked;
