import assert from "node:assert/strict";
import { test } from "node:test";
import { periodOf } from "#page/lane.js";
import { extentOf } from "#page/range.js";
import { DAY, SECOND, formatDuration, formatInstant, parseInstant } from "#page/time.js";

test("an instant prints as it was read, in any year and to the nanosecond", () => {
  for (const text of [
    "0001-01-01",
    "1969-12-31 23:59:59.999999999",
    "2024-02-29 10:00:00",
    "2026-01-05 00:00:10.00005",
    "9999-12-31",
  ]) {
    assert.equal(formatInstant(parseInstant(text)), text);
  }
  assert.equal(formatInstant(parseInstant("2026-01-01T08:30+09:00")), "2025-12-31 23:30:00");
});

test("a time that does not exist is not read", () => {
  for (const text of ["", "2026", "2026-02-29", "2026-13-01", "2026-01-01 25:00", "1/2/2026"]) {
    assert.equal(parseInstant(text), null, text);
  }
});

test("a duration is exact", () => {
  assert.equal(formatDuration(1500n * DAY + SECOND + 7n), "1,500 d 1 s 7 ns");
});

test("the axis leaves out stand-ins, and keeps dates that are only old", () => {
  const covered = (...dates) => {
    const times = dates.map(parseInstant);
    const { home } = extentOf(times.slice(1).map((to, i) => periodOf(times[i], to)));
    return dates.filter((date, i) => home.from <= times[i] && times[i] <= home.to).length;
  };

  assert.equal(covered("1970-01-01", "2026-01-01", "2026-02-01", "2262-04-11"), 2);
  assert.equal(covered("1899-12-30", "2026-01-01", "2099-12-31"), 1);
  assert.equal(covered("1957-03-04", "2026-01-01", "2026-02-01"), 3);
  assert.equal(covered("1990-01-01", "2000-01-01", "2010-01-01", "2020-01-01"), 4);
});
