/** The contract of a tool: an arguments record in, steps as data out. A tool never executes. */
@NullMarked
package gitagent.contract;

import org.jspecify.annotations.NullMarked;
