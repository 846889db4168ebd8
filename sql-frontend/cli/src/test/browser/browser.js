// Writes pages with the varve command, and opens them in Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../../../../", import.meta.url));
export const PHONE = { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true };

const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
];

const folder = mkdtempSync(join(tmpdir(), "varve-page-"));
const complaints = [];
let browser;

before(async () => {
  const executablePath = process.env.CHROMIUM;
  assert.ok(executablePath, "Set CHROMIUM to the browser's path, or run .ci/page.");
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", ...OFFLINE] });
});

// No test may cause an error in the page, a dialog, or a request for anything but the page.
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(complaints.splice(0), []);
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Runs a command with --html beside the given files. Gives the page's address and the output. */
export function varve(command, files = {}) {
  const cwd = mkdtempSync(join(folder, "run-"));
  Object.entries(files).forEach(([name, text]) => writeFileSync(join(cwd, name), text));
  const run = spawnSync(
    process.env.VARVE ?? join(ROOT, "varve"),
    [...command.split(" "), "--html", "page.html"],
    { cwd, encoding: "utf8", maxBuffer: 2 ** 30 },
  );
  assert.ok(run.status === 0 || run.status === 1, run.error ?? run.stderr);
  return { url: pathToFileURL(join(cwd, "page.html")).href, out: run.stdout };
}

/** Checks a history whose lines are CSV, with the columns id, from and to among them. */
export const check = (lines, options = "", files = {}) =>
  varve(`check dim.csv --key id --from from --to to --format json ${options}`.trim(), {
    "dim.csv": lines.join("\n"),
    ...files,
  });

export async function open({ url }, device = {}) {
  const viewport = { width: 1280, height: 800 };
  const page = await browser.newPage({ viewport, offline: true, ...device });
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("console", (message) => complaints.push(message.text()));
  page.on("dialog", (dialog) => complaints.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => {
    if (!url.startsWith(request.url().split("#")[0]) && !request.url().startsWith("data:")) {
      complaints.push(request.url());
    }
  });
  await page.goto(url);
  return page;
}

export const texts = (page, selector) => page.locator(selector).allTextContents();

/** The cells of table rows, as text. */
export const rows = (page, selector = "#table-body tr") =>
  page.$$eval(selector, (all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));

export const range = (length) => [...Array(length).keys()];

/** The date so many days after the start of 2025. */
export const day = (n) => new Date(Date.UTC(2025, 0, 1 + n)).toISOString().slice(0, 10);

/** Whether the first match is in the window, and nothing covers its top or bottom edge. */
export const isInSight = (page, selector) =>
  page.$eval(selector, (node) => {
    const { left, top, bottom } = node.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) =>
      node.contains(document.elementFromPoint(left + 4, y)),
    );
  });

export const fitsWidth = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth <= screen.width);
