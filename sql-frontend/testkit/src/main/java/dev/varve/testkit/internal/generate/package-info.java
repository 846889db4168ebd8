/**
 * Which feeds are allowed, and how they are generated and shrunk. Nothing here touches a database.
 */
@NullMarked
package dev.varve.testkit.internal.generate;

import org.jspecify.annotations.NullMarked;
