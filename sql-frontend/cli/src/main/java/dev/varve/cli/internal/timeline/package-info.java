/** The rows of a history, and their drawing in the terminal and as a web page. */
@NullMarked
package dev.varve.cli.internal.timeline;

import org.jspecify.annotations.NullMarked;
