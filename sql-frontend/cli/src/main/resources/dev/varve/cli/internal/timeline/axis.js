// Draws the labelled ticks of a range, at round times from nanoseconds to millennia.

import { el } from "#page/dom.js";
import { lengthOf, shareOf } from "#page/range.js";
import { DAY, HOUR, MINUTE, SECOND, YEAR } from "#page/time.js";
import { dateAndClock, floor, fromMillis, toDate } from "#page/time.js";

const LETTER_WIDTH = 7;
const LABEL_MARGIN = 24;
const DATE_LETTERS = "2026-01-31".length;

/** Ticks that are a fixed length apart. Their labels keep so many letters of the time of day. */
const fixed = (length, letters) => ({
  length,
  letters: Math.max(letters, DATE_LETTERS),
  first: (time) => floor(time, length),
  next: (time) => time + length,
  label(time) {
    const [date, clock] = dateAndClock(time);
    return time % DAY === 0n ? date : clock.slice(0, letters);
  },
});

function monthly(months) {
  const monthOf = (time) => 12 * toDate(time).getUTCFullYear() + toDate(time).getUTCMonth();
  const startOf = (month) => fromMillis(new Date(0).setUTCFullYear(0, month, 1));
  return {
    length: (BigInt(months) * YEAR) / 12n,
    letters: months < 12 ? 7 : 4,
    first: (time) => startOf(Math.floor(monthOf(time) / months) * months),
    next: (time) => startOf(monthOf(time) + months),
    label: (time) => dateAndClock(time)[0].slice(0, months < 12 ? -3 : -6),
  };
}

const STEPS = [
  ...[0, 1, 2, 3, 4, 5, 6, 7, 8].flatMap((power) =>
    [1n, 2n, 5n].map((n) => fixed(n * 10n ** BigInt(power), 18 - power + (power % 3))),
  ),
  ...[1n, 2n, 5n, 15n, 30n].map((n) => fixed(n * SECOND, 8)),
  ...[1n, 2n, 5n, 15n, 30n].map((n) => fixed(n * MINUTE, 5)),
  ...[1n, 3n, 6n, 12n].map((n) => fixed(n * HOUR, 5)),
  ...[1n, 2n, 4n, 7n, 14n].map((n) => fixed(n * DAY, 0)),
  ...[1, 2, 3, 6].map(monthly),
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000].map((years) => monthly(12 * years)),
];

/** The ticks for an axis of so many pixels, and the first one's date if it shows a time of day. */
export function drawAxis(range, width) {
  const fits = ({ length, letters }) =>
    (Number(length) / Number(lengthOf(range))) * width >= letters * LETTER_WIDTH + LABEL_MARGIN;
  const step = STEPS.find(fits) ?? STEPS.at(-1);
  const ticks = [];
  for (let time = step.first(range.from); time < range.to; time = step.next(time)) {
    const label = step.label(time);
    const share = shareOf(range, time);
    if (share >= 0 && (1 - share) * width > label.length * LETTER_WIDTH) {
      const tick = el("span", { className: "tick" }, label);
      tick.style.left = `${100 * share}%`;
      ticks.push(tick);
    }
  }
  const firstTick = step.next(step.first(range.from - 1n));
  const needsDate = step.length < DAY && firstTick % DAY !== 0n;
  return { ticks, date: needsDate ? dateAndClock(firstTick)[0] : "" };
}
