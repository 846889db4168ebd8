// At the limit of 200,000 versions, the page stays quick because it draws only what is in view.

import assert from "node:assert/strict";
import { test } from "node:test";
import { check, open, range, rows } from "./browser.js";

const LIMIT = 200_000;
const MOST_ELEMENTS = 4000;

const minute = (n) => new Date(Date.UTC(2025, 0, 1, 0, n)).toISOString().slice(0, 19);

for (const [shape, line] of Object.entries({
  "as many keys": (n) => `${n},${n},${minute(n)},`,
  "one key": (n) => `1,${n},${minute(n)},${minute(n + 1)}`,
  "one key that overlaps everywhere": (n) => `1,${n},${minute(n)},`,
})) {
  test(`200,000 versions of ${shape} take few elements, and the last can be reached`, async () => {
    const page = await open(check(["id,n,from,to", ...range(LIMIT).map(line)]));

    await page.focus("#keys");
    for (const key of ["+", "+", "Shift+ArrowRight", "End", "ArrowLeft"]) {
      await page.keyboard.press(key);
      assert.ok((await page.evaluate(() => document.querySelectorAll("*").length)) < MOST_ELEMENTS);
    }

    const [last] = await rows(page, '#table-body tr[aria-current="true"]');
    assert.match(last.at(-1), /199999$/);
    assert.ok(await page.isVisible(".chosen"));
  });
}
