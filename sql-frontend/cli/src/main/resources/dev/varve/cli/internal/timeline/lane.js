// A lane is one key's versions, with the gaps and overlaps among them.
//
// A period is { kind, from, to } and holds from `from` up to, and without, `to`. Its kind is
// "version", "gap", "overlap", or "empty" for a row that has no start or does not end after it.

import { OPEN, min } from "#page/time.js";

const MOST_TRACKS = 3;

/** A row's period, from the command's nanoseconds as text. */
export function periodOf(start, end) {
  const from = start === null ? null : BigInt(start);
  const to = end === null ? OPEN : BigInt(end);
  return { kind: from === null || to <= from ? "empty" : "version", from, to };
}

/**
 * Arranges rows that are in order of their start.
 *
 * `periods` are the rows with the gaps between them. `tracks` spread the versions over lines so
 * that none hides another; the last line takes all that are left.
 */
export function arrange(rows) {
  const periods = [];
  const overlaps = [];
  const tracks = [[]];
  let reach = null;
  for (const row of rows) {
    if (row.kind === "version") {
      if (reach !== null && row.from > reach) {
        periods.push({ kind: "gap", from: reach, to: row.from });
      } else if (reach !== null && row.from < reach) {
        addOverlap(overlaps, row.from, min(row.to, reach));
      }
      reach = reach === null || row.to > reach ? row.to : reach;
      trackFor(row, tracks).push(row);
    }
    periods.push(row);
  }
  return { periods, overlaps, tracks };
}

function addOverlap(overlaps, from, to) {
  const last = overlaps.at(-1);
  if (last === undefined || last.to < from) {
    overlaps.push({ kind: "overlap", from, to });
  } else if (last.to < to) {
    last.to = to;
  }
}

function trackFor(version, tracks) {
  const free = tracks.find((track) => track.length === 0 || track.at(-1).to <= version.from);
  if (free === undefined && tracks.length < MOST_TRACKS) {
    tracks.push([]);
  }
  return free ?? tracks.at(-1);
}
