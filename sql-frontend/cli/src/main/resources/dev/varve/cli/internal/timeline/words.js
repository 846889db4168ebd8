// Says in words what a period is.

import { count } from "#page/dom.js";
import { OPEN, formatDuration, formatInstant } from "#page/time.js";

const NOUNS = { version: "version", gap: "gap", overlap: "overlap", empty: "empty period" };

/** How long a period lasts, or why it has no length. */
export function lengthInWords({ from, to }) {
  if (from === null) {
    return "no start";
  }
  if (to === OPEN) {
    return "still open";
  }
  return to < from ? `ends ${formatDuration(from - to)} early` : formatDuration(to - from);
}

/** Such as `Gap, 3 µs` or `120 versions`. */
export function headline(period) {
  if (period.kind === "block") {
    return count(period.members.length, NOUNS[period.members[0].kind]);
  }
  return `${capitalized(NOUNS[period.kind])}, ${lengthInWords(period)}`;
}

export function bounds({ from, to }) {
  const start = from === null ? "NULL" : formatInstant(from);
  return to === OPEN ? `from ${start}` : `from ${start} until ${formatInstant(to)}`;
}

export const capitalized = (text) => text[0].toUpperCase() + text.slice(1);
