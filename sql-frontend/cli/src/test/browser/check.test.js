import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, check, fitsWidth, isInSight, open, rows, texts, varve } from "./browser.js";

const CHOSEN_KEY = '.lane[aria-selected="true"] .key .value';
const CHOSEN_ROW = '#table-body tr[aria-current="true"]';

const faulty = check(
  [
    "id,tier,from,to",
    ",nobody,2026-01-01,9999-12-31",
    "1,basic,2026-01-01,2026-03-01",
    "1,gold,2026-02-01,9999-12-31",
    "2,basic,2026-01-01,2026-02-01",
    "2,gold,2026-03-01,9999-12-31",
    "3,reversed,2026-03-01,2026-02-01",
    "3,unstarted,,2026-02-01",
    "4,old,2026-01-01,9999-12-31",
    "5,gone,2026-01-01,9999-12-31",
    "6,once,2026-01-01,2026-02-01",
    "6,twice,2026-01-01,2026-03-01",
  ],
  "--no-gaps --open-end 9999-12-31 --against source.csv",
  { "source.csv": "id,tier\n1,gold\n2,gold\n4,new\n9,unseen\n" },
);

test("the page lists the findings that the command printed", async () => {
  const page = await open(faulty);
  const printed = JSON.parse(faulty.out);

  assert.equal(printed.length, 9);
  assert.deepEqual(
    await texts(page, "#findings .detail"),
    printed.map((finding) => finding.DETAIL),
  );
  assert.deepEqual(
    await texts(page, "#findings bdi"),
    printed.map((finding) => finding.KEY),
  );
  assert.match(await page.textContent("#summary"), /, 9 findings$/);
});

test("each finding leads to its key and row, even when a search hid them", async () => {
  const page = await open(faulty);

  for (const [name, key, row] of [
    ["NULL key", "NULL", "1"],
    ["Overlap", "1", "2"],
    ["Gap of 28 d", "2", "gap"],
    ["Empty period", "3", "1"],
    ["NULL start", "3", "2"],
    ["Stale", "4", "1"],
    ["Extra", "5", "1"],
    ["Duplicate", "6", "2"],
    ["Missing", "9", undefined],
  ]) {
    await page.fill("#search", "5");
    await page.click(`#findings button:has(.problem:text-is("${name}"))`);

    assert.deepEqual(await texts(page, CHOSEN_KEY), [key], name);
    assert.equal((await rows(page, CHOSEN_ROW))[0]?.[0], row, name);
  }
});

test("on a phone, a finding brings its key into sight", async () => {
  const page = await open(faulty, PHONE);

  await page.tap('#findings button:has-text("Duplicate")');

  assert.ok(await isInSight(page, '.lane[aria-selected="true"]'));
  assert.ok(await fitsWidth(page));
});

test("keys that print alike keep their own findings, and inclusive ends meet", async () => {
  const lines = [
    "a,b,from,to",
    '"x, y",z,2026-01-01,2026-01-31',
    '"x, y",z,2026-02-02,',
    'x,"y, z",2026-01-01,2026-02-28',
    'x,"y, z",2026-03-01,',
  ];
  const command = "check dim.csv --key a,b --from from --to to --inclusive --no-gaps";
  const page = await open(varve(command, { "dim.csv": lines.join("\n") }));

  await page.click("#findings li button");

  assert.equal(await page.textContent("#summary"), "2 keys, 4 versions, 1 gap, 1 finding");
  assert.deepEqual(await rows(page, CHOSEN_ROW), [
    ["gap", "Gap", "2026-02-01", "2026-02-02", "1 d"],
  ]);
});

test("a gap of microseconds shows its true length", async () => {
  const lines = [
    "id,tier,from,to",
    "1,a,2020-03-01 00:00:00,2026-01-05 10:00:00.000001",
    "1,b,2026-01-05 10:00:00.000004,",
  ];
  const page = await open(check(lines, "--no-gaps"));

  await page.hover(".bars .gap");
  assert.deepEqual(await texts(page, "#tip > *"), [
    "Gap, 3 µs",
    "from 2026-01-05 10:00:00.000001 until 2026-01-05 10:00:00.000004",
  ]);
  await page.click('#findings button:has-text("Gap of 3 µs")');
  assert.equal((await rows(page, CHOSEN_ROW))[0][4], "3 µs");
  assert.ok((await page.locator(".bars .gap").boundingBox()).width > 100);
  assert.ok((await texts(page, ".tick")).includes("10:00:00.000005"));
});

test("markup in names, keys and values stays text", async () => {
  const markup = "</script><img src=x onerror=alert(1)><!--$1&amp;";
  const lines = [
    `id,${markup},from,to`,
    `${markup},${markup},2026-01-01,`,
    `${markup},<b>,2026-02-01,`,
  ];
  const command = "check <i>.csv --key id --from from --to to";
  const page = await open(varve(command, { "<i>.csv": lines.join("\n") }));

  await page.click("#findings li button");
  await page.hover('.bars .version:text-is("<b>")');

  assert.equal(await page.title(), "History of <i>.csv");
  for (const place of [CHOSEN_KEY, "#findings bdi", "#table-header th:last-child", "#tip del"]) {
    assert.equal(await page.textContent(place), markup);
  }
  assert.equal(await page.locator("img, b").count(), 0);
});

test("a history in which no row has a start still opens", async () => {
  const page = await open(check(["id,from,to", "1,,2026-01-01"]));

  assert.deepEqual(await rows(page), [["1", "NULL start", "NULL", "2026-01-01", "no start"]]);
});
