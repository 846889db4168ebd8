/** Says what a target should hold after a feed, and what is wrong with what it does hold. */
@NullMarked
package dev.varve.testkit.internal.judge;

import org.jspecify.annotations.NullMarked;
