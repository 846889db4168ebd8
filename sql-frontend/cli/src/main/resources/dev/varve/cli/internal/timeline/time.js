// Instants and durations are BigInt nanoseconds, and instants count from 1970. A Number would
// round away the microseconds that some gaps consist of.

export const MICROSECOND = 1000n;
export const MILLISECOND = 1000n * MICROSECOND;
export const SECOND = 1000n * MILLISECOND;
export const MINUTE = 60n * SECOND;
export const HOUR = 60n * MINUTE;
export const DAY = 24n * HOUR;
export const YEAR = 365n * DAY;

/** The end of a version that is still open. It is later than any time that a file can hold. */
export const OPEN = 10n ** 30n;

const UNITS = [
  [DAY, "d"],
  [HOUR, "h"],
  [MINUTE, "min"],
  [SECOND, "s"],
  [MILLISECOND, "ms"],
  [MICROSECOND, "µs"],
  [1n, "ns"],
];
const INSTANT =
  /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d)(:\d\d)?(?:\.(\d{1,9}))? ?(?:Z|([+-]\d\d):?(\d\d))?)?$/;

export const min = (a, b) => (a < b ? a : b);
export const max = (a, b) => (a > b ? a : b);

/** The last multiple of `unit` that is not after `time`, also before 1970. */
export const floor = (time, unit) => time - (((time % unit) + unit) % unit);

export const toDate = (time) => new Date(Number(floor(time, MILLISECOND) / MILLISECOND));

export const fromMillis = (millis) => BigInt(millis) * MILLISECOND;

/** The date, and the time of day with all nine decimals. */
export function dateAndClock(time) {
  const [date, clock] = toDate(time).toISOString().split("T");
  const fraction = String(time - floor(time, SECOND)).padStart(9, "0");
  return [date, `${clock.slice(0, 8)}.${fraction}`];
}

/** With all the digits that it has, and no time of day at midnight. */
export function formatInstant(time) {
  const [date, clock] = dateAndClock(time);
  return time % DAY === 0n ? date : `${date} ${clock.replace(/\.?0*$/, "")}`;
}

/** The exact length, such as `2 d 3 h` or `1 s 5 µs`. */
export function formatDuration(length) {
  const parts = [];
  let rest = length;
  for (const [unit, name] of UNITS) {
    if (rest >= unit) {
      parts.push(`${(rest / unit).toLocaleString("en")} ${name}`);
      rest %= unit;
    }
  }
  return parts.join(" ") || "0 s";
}

/** Reads a date or a timestamp in ISO form. Gives null for anything else, such as 30 February. */
export function parseInstant(text) {
  const match = INSTANT.exec(text.trim());
  if (match === null) {
    return null;
  }
  const [, date, minute = "00:00", second = ":00", fraction = "", hours, minutes] = match;
  const offset = hours === undefined ? "Z" : `${hours}:${minutes}`;
  const millis = Date.parse(`${date}T${minute}${second}${offset}`);
  if (Number.isNaN(millis) || !new Date(date).toISOString().startsWith(date)) {
    return null;
  }
  return fromMillis(millis) + BigInt(fraction.padEnd(9, "0"));
}
