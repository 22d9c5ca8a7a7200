/** A change's way from proposal to use: validation, risk, review, activation and rollback. */
@NullMarked
package gitagent.knowledge.review;

import org.jspecify.annotations.NullMarked;
