import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, ROOT, fitsWidth, open, rows, texts, varve } from "./browser.js";

const SEED = "9007199254740993";

const example = (name) => readFileSync(`${ROOT}examples/pipelines/${name}`, "utf8");
const verify = (sql, options = "") =>
  varve(`verify load.sql --trials 20 --seed ${SEED} ${options}`.trim(), { "load.sql": sql });
const side = (page, batch, title) =>
  rows(page, `.batch:nth-of-type(${batch}) table:has(caption:text-is("${title}")) tbody tr`);

const failed = verify(example("customers.sql"));

test("a failure shows the feed batch by batch, with expected beside actual", async () => {
  const page = await open(failed);

  assert.deepEqual(await texts(page, ".batch h2"), ["Batch 1 right", "Batch 2 wrong"]);
  assert.deepEqual(await side(page, 1, "Actual"), [["1", "a", "2026-01-03", "NULL", ""]]);
  assert.deepEqual(await side(page, 2, "Delivered"), [["1", "b", "2026-01-02", "late"]]);
  assert.deepEqual(await side(page, 2, "Expected"), [
    ["1", "b", "2026-01-02", "2026-01-03", ""],
    ["1", "a", "2026-01-03", "NULL", ""],
  ]);
  assert.deepEqual(await side(page, 2, "Actual"), [
    ["1", "b", "2026-01-02", "NULL", ""],
    ["1", "a", "2026-01-03", "2026-01-02", "◂ here"],
  ]);
  assert.deepEqual(await texts(page, "mark"), ["2026-01-02"]);
  for (const sentence of await texts(page, ".fault p")) {
    assert.ok(failed.out.includes(sentence), sentence);
  }
  assert.match(await page.textContent("#verdict"), new RegExp(`Seed${SEED}$`));
});

test("each input that breaks has its own feed, and Back returns to the last", async () => {
  const page = await open(failed, PHONE);
  const names = await texts(page, "#verdict .wrong");

  assert.deepEqual(names, ["late", "bursts", "nulls", "replay"]);
  for (const [index, remark] of ["late", "same batch", "NULL", "replayed"].entries()) {
    await page.tap(`#breaks button:has-text("${names[index]}")`);
    assert.ok((await texts(page, ".remark")).some((text) => text.includes(remark)));
    assert.ok(await fitsWidth(page));
  }
  await page.goBack();
  assert.match(await page.textContent('#breaks [aria-pressed="true"]'), /^nulls/);
});

test("a pass says how the pipeline was read and what holds", async () => {
  const passed = verify(example("customers.sql"), "--without late,bursts,nulls,replay");
  const page = await open(passed);

  assert.equal(await page.textContent("h1"), "PASSED customers");
  assert.deepEqual(await texts(page, "#verdict p"), [
    "source updates: key id, time updated_at, holds one batch at a time",
    "target customers: type 2 on [valid_from, valid_to)",
  ]);
  assert.ok((await texts(page, "#verdict .right")).includes("retry"));
  assert.equal(await page.textContent("#report"), passed.out.trimEnd());
  assert.equal(await page.locator(".batch").count(), 0);
});

test("a step that fails shows its error, and names stay text", async () => {
  const sql = `
    CREATE TABLE f (id INT, "<b>" TEXT, seen TIMESTAMP);
    CREATE TABLE d (id INT, "<b>" TEXT, seen TIMESTAMP);
    MERGE INTO d USING f ON d.id = f.id
    WHEN MATCHED AND f.seen > d.seen THEN UPDATE SET "<b>" = f."<b>", seen = f.seen
    WHEN NOT MATCHED AND 1 / IFF(f."<b>" IS NULL, 0, 1) = 1
      THEN INSERT VALUES (f.id, f."<b>", f.seen);`;
  const page = await open(verify(sql, "--load replace --without bursts"));

  assert.deepEqual(await texts(page, ".batch h2"), ["Batch 1 the step failed"]);
  assert.match(await page.textContent(".fault pre"), /DIVISION_BY_ZERO/);
  assert.deepEqual(await texts(page, "caption"), ["Delivered", "Expected"]);
  assert.ok((await texts(page, "th")).includes("<b>"));
  assert.equal(await page.locator("b").count(), 0);
});
