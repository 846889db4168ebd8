// A range is the stretch of time that the axis shows: { from, to }, with from < to.

import { DAY, MICROSECOND, OPEN, YEAR, max, min, toDate } from "#page/time.js";

const SHORTEST = 20n;
const SHARES = 1_000_000;

/** A date at the turn of a year that lies further than this from the rest is a stand-in. */
const STAND_IN_DISTANCE = Number(15n * YEAR);

export const lengthOf = (range) => range.to - range.from;

/** A share of a length. The share may be negative or above 1. */
const part = (length, share) => (length * BigInt(Math.round(share * SHARES))) / BigInt(SHARES);

export const timeAt = (range, share) => range.from + part(lengthOf(range), share);

export const shareOf = (range, time) => Number(time - range.from) / Number(lengthOf(range));

const widened = ({ from, to }, margin) => ({ from: from - margin, to: to + margin });

/**
 * The ranges that suit some versions. `home` covers their real dates, without stand-ins such as
 * 1900-01-01 and 2099-12-31. `limit` is as far as the axis can be moved, and includes them.
 */
export function extentOf(versions) {
  const starts = sorted(versions.map((version) => version.from));
  const times = sorted(versions.flatMap((version) => [version.from, version.to]));
  if (starts.length === 0) {
    const home = { from: 0n, to: DAY };
    return { home, limit: home };
  }
  const real = withoutStandIns(times, starts[starts.length >> 1]);
  const length = real.to === real.from ? 10n * DAY : max(lengthOf(real), 10n * MICROSECOND);
  const home = { from: real.from - length / 20n, to: real.to + length / 8n };
  const all = { from: BigInt(times[0]), to: BigInt(times.at(-1)) };
  return { home, limit: widened(all, max(length, lengthOf(all) / 8n)) };
}

/** The distinct times in order, as Numbers, which sort far faster and are exact enough here. */
function sorted(times) {
  const known = times.filter((time) => time !== null && time !== OPEN).map(Number);
  return new Float64Array(known).sort().filter((time, i, all) => time !== all[i - 1]);
}

/** Starts from the times that cannot be stand-ins, and grows to each neighbour that is near. */
function withoutStandIns(times, typical) {
  const isReal = (time) => time === typical || !couldStandIn(time);
  let first = times.findIndex(isReal);
  let last = times.findLastIndex(isReal);
  for (;;) {
    const near = Math.max(STAND_IN_DISTANCE, times[last] - times[first]);
    if (first > 0 && times[first] - times[first - 1] <= near) {
      first--;
    } else if (last + 1 < times.length && times[last + 1] - times[last] <= near) {
      last++;
    } else {
      return { from: BigInt(times[first]), to: BigInt(times[last]) };
    }
  }
}

/** From 30 December to 2 January, which allows for time zones, or centuries ahead. */
function couldStandIn(time) {
  const date = toDate(BigInt(time) + 2n * DAY);
  return (date.getUTCMonth() === 0 && date.getUTCDate() <= 4) || date.getUTCFullYear() >= 2200;
}

/** The nearest range to the given one that lies within the limit. */
export function confined(range, limit) {
  const length = min(max(lengthOf(range), SHORTEST), lengthOf(limit));
  const from = min(max(range.from, limit.from), limit.to - length);
  return { from, to: from + length };
}

/** Magnifies by a factor. The time at the given share of the axis stays in its place. */
export function zoomed(range, factor, share) {
  const length = max(part(lengthOf(range), 1 / factor), SHORTEST);
  const from = timeAt(range, share) - part(length, share);
  return { from, to: from + length };
}

export const panned = (range, share) => ({
  from: timeAt(range, share),
  to: timeAt(range, 1 + share),
});

/** The range that shows a period with some of its surroundings. */
export function around(period, { home }) {
  const isAtHome = period.from < home.to && period.to > home.from;
  const from = isAtHome ? max(period.from, home.from) : period.from;
  const to = isAtHome ? min(period.to, home.to) : min(period.to, from + lengthOf(home));
  if (to <= from) {
    return widened({ from, to: from }, lengthOf(home) / 2n);
  }
  const near = widened({ from, to }, 2n * (to - from));
  return isAtHome ? { from: max(near.from, home.from), to: min(near.to, home.to) } : near;
}

/** The same range if the period can be made out in it, or else one around the period. */
export function revealing(range, period, extent) {
  if (period.from === null) {
    return range;
  }
  const isVisible =
    period.to <= period.from
      ? range.from <= period.from && period.from < range.to
      : 30n * (min(period.to, range.to) - max(period.from, range.from)) >= lengthOf(range);
  return isVisible ? range : around(period, extent);
}
