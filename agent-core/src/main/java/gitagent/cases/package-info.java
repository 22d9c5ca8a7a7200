/** Requests that a person kept as tests: how one is kept, stored and laid out for a run. */
@NullMarked
package gitagent.cases;

import org.jspecify.annotations.NullMarked;
