import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, check, day, fitsWidth, isInSight, open } from "./browser.js";
import { range, rows, texts, varve } from "./browser.js";

const CHOSEN_KEY = '.lane[aria-selected="true"] .key .value';
const CHOSEN_ROW = '#table-body tr[aria-current="true"]';

const history = (lines) =>
  varve("history feed.csv --key id --time at --format csv", { "feed.csv": lines.join("\n") });

const daily = history([
  "id,n,at",
  ...range(100).flatMap((key) => range(365).map((n) => `${key + 1},${n},${day(n)}`)),
]);

const brief = history([
  "id,tier,at",
  "7,basic,2019-03-01 00:00:00",
  "7,trial,2022-06-01 12:00:00",
  "7,locked,2022-06-01 12:00:02",
  "7,review,2022-06-01 12:00:05",
  "7,gold,2022-06-01 12:00:06",
  "7,,2026-02-01 00:00:00",
  "8,basic,2024-05-01 00:00:00",
]);

const widthOf = async (page, selector) => (await page.locator(selector).boundingBox()).width;
const ticks = (page) => texts(page, ".tick");

test("versions of seconds in a history of years can each be reached and read", async () => {
  const page = await open(brief);

  for (const [index, tier, length] of [
    [1, "trial", "2 s"],
    [2, "locked", "3 s"],
    [3, "review", "1 s"],
  ]) {
    await page.locator("#table-body tr").nth(index).click();
    assert.ok((await widthOf(page, `.bars .version:text-is("${tier}")`)) > 60);
    assert.equal((await rows(page, CHOSEN_ROW))[0][3], length);
  }
  assert.ok((await ticks(page)).includes("12:00:05"));
  assert.equal(await page.textContent("#axis-date"), "2022-06-01");
});

test("a block of short versions comes apart on a click", async () => {
  const page = await open(brief);

  await page.click(".bars .block");

  assert.deepEqual(await texts(page, "#lane-0 .version"), [
    "basic",
    "trial",
    "locked",
    "review",
    "gold",
  ]);
});

test("the keyboard walks through versions and keys, and zooms", async () => {
  const page = await open(brief);
  const whole = await ticks(page);

  await page.focus("#keys");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  assert.match(await page.textContent("#spoken"), /^Version, 2 s, .* trial$/);
  const width = await widthOf(page, ".chosen");
  await page.keyboard.press("+");
  assert.ok(Math.abs((await widthOf(page, ".chosen")) - 2 * width) < 1);
  await page.keyboard.press("0");
  assert.deepEqual(await ticks(page), whole);
  await page.keyboard.press("ArrowDown");
  assert.equal(await page.textContent("#show-versions"), "Versions of 8");
});

test("the wheel zooms at the pointer, and a drag moves the axis without choosing", async () => {
  const page = await open(brief);
  const start = async () => (await page.locator("#lane-1 .version").boundingBox()).x;
  const { x, y } = await page.locator("#lane-1 .version").boundingBox();
  const whole = await ticks(page);

  await page.mouse.move(x, y + 5);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -300);
  await page.keyboard.up("Control");
  await page.waitForURL(/range=/);
  assert.notDeepEqual(await ticks(page), whole);
  assert.ok(Math.abs((await start()) - x) < 5);

  const before = await start();
  await page.mouse.down();
  await page.mouse.move(x - 200, y + 5, { steps: 5 });
  await page.mouse.up();
  assert.ok(Math.abs((await start()) - (before - 200)) < 2);
  assert.deepEqual(await texts(page, CHOSEN_KEY), ["7"]);
});

test("scrolling reaches all of 100 keys with 365 versions, and paging all versions", async () => {
  const page = await open(daily);
  const seen = new Set();

  for (let top = 0; top <= 3000; top += 250) {
    await page.$eval("#keys", (list, top) => list.scrollTo(0, top), top);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    (await texts(page, ".lane .key")).forEach((key) => seen.add(key));
  }
  assert.equal(seen.size, 100);
  assert.ok(await isInSight(page, "#lane-99"));

  await page.click("#lane-99 .key");
  await page.click('#table-pager [aria-label="Last page"]');
  assert.deepEqual((await rows(page)).at(-1).slice(0, 5), [
    "365",
    "2025-12-31",
    "NULL",
    "still open",
    "363 → 364",
  ]);
});

test("the axis covers the real dates when starts are in 1900 or ends in 9999", async () => {
  for (const [first, last] of [
    ["1900-01-01", "9999-12-31"],
    ["0001-01-01", "2099-12-31"],
  ]) {
    const page = await open(
      check([
        "id,tier,from,to",
        `1,a,${first},2026-02-01`,
        `1,b,2026-02-01,2026-05-01`,
        `1,c,2026-05-01,${last}`,
      ]),
    );

    assert.ok((await widthOf(page, '.bars .version:text-is("b")')) > 600);
    assert.ok((await ticks(page)).every((label) => label.startsWith("2026")));
    assert.deepEqual(await texts(page, ".bars .version"), ["a", "b", "c"]);
    const table = await rows(page);
    assert.deepEqual([table[0][1], table[2][2]], [first, last]);
  }
});

test("with 40 columns, the tip and the table show what changed from what", async () => {
  const columns = range(40).map((n) => `column_${n}`);
  const cells = (changed) =>
    range(40).map((n) => (n === 37 ? changed : `${n} ${"long ".repeat(40)}`));
  const wide = history([
    `id,${columns},at`,
    `1,${cells("old")},2026-01-01`,
    `1,${cells("new")},2026-02-01`,
  ]);

  for (const viewport of [
    { width: 1280, height: 800 },
    { width: 480, height: 400 },
  ]) {
    const page = await open(wide, { viewport });
    await page.hover(".bars .open");

    const tip = await page.locator("#tip").boundingBox();
    assert.ok(tip.x >= 0 && tip.x + tip.width <= viewport.width);
    assert.ok(tip.y >= 0 && tip.y + tip.height <= viewport.height);
    assert.deepEqual((await texts(page, "#tip dl > *")).slice(0, 2), ["column_37", "old → new"]);
    assert.equal((await texts(page, "#table-header th"))[4], "column_37");
    assert.deepEqual(await texts(page, ".changed"), ["old → new"]);
    assert.equal((await rows(page))[1].length, 4 + 41);
  }
});

test("where many columns change, each row names those that did", async () => {
  const feed = ["1,0,0,0,0,0,2026-01-01", "1,1,1,1,0,0,2026-02-01", "1,1,1,1,1,1,2026-03-01"];
  const page = await open(history(["id,a,b,c,d,e,at", ...feed]));

  assert.deepEqual(
    (await rows(page)).map((row) => row[4]),
    ["", "a, b, c", "d, e"],
  );
});

test("a search for key 1 gives that key first", async () => {
  const page = await open(
    history(["id,n,at", ...["01", "21", "10", "1", "2"].map((id) => `${id},0,2026-01-01`)]),
  );

  await page.fill("#search", "1");

  assert.deepEqual(await texts(page, ".lane .key"), ["1", "10", "01", "21"]);
  assert.equal(await page.textContent("#show-versions"), "Versions of 1");
  await page.fill("#search", "none");
  assert.ok(await page.isVisible("#no-keys"));
  assert.deepEqual(await rows(page), []);
});

test("the focus stays in sight, in the keys and under the table's header", async () => {
  const page = await open(daily);
  const hasRing = (selector) =>
    page.$eval(selector, (node) => getComputedStyle(node).outlineStyle === "solid");

  const stops = [];
  while (stops.at(-1) !== "table-body") {
    await page.keyboard.press("Tab");
    assert.ok((await isInSight(page, ":focus")) && (await hasRing(":focus")));
    stops.push(await page.$eval(":focus", (node) => node.closest("[id]").id));
  }
  assert.ok(stops.includes("keys"));
  for (const key of ["End", ...Array(70).fill("ArrowUp")]) {
    await page.keyboard.press(key);
    assert.ok(await isInSight(page, ":focus"));
  }
  assert.equal(await page.textContent(":focus"), "295");

  await page.focus("#keys");
  for (const key of ["End", "PageUp", "PageUp", "ArrowUp"]) {
    await page.keyboard.press(key);
    assert.ok(await isInSight(page, '.lane[aria-selected="true"]'));
    assert.ok(await hasRing('.lane[aria-selected="true"]'));
  }
  assert.deepEqual(await texts(page, CHOSEN_KEY), ["79"]);
});

test("after Back, Forward and a reload, the controls match the view", async () => {
  const page = await open(daily);
  const shown = async () => [
    await page.inputValue("#search"),
    await page.isChecked("#flawed"),
    await page.inputValue("#as-of"),
    (await page.textContent("#summary")).split(",")[0],
  ];

  await page.locator("#search").pressSequentially("42");
  await page.fill("#as-of", "2025-03-01");
  await page.check("#flawed");
  assert.deepEqual(await shown(), ["42", true, "2025-03-01", "0 of 100 keys"]);
  await page.goBack();
  assert.deepEqual(await shown(), ["42", false, "2025-03-01", "1 of 100 keys"]);
  await page.goBack();
  await page.goBack();
  assert.deepEqual(await shown(), ["", false, "", "100 keys"]);
  await page.goForward();
  await page.reload();
  assert.deepEqual(await shown(), ["42", false, "", "1 of 100 keys"]);
  await page.goto("about:blank");
  await page.goBack();
  assert.deepEqual(await shown(), ["42", false, "", "1 of 100 keys"]);
});

test("an address that makes no sense shows the whole history", async () => {
  const page = await open({ url: `${brief.url}#key=x&period=99&finding=4&asOf=x&range=a` });

  assert.deepEqual(await texts(page, CHOSEN_KEY), ["7"]);
  assert.equal((await rows(page)).length, 6);
});

test("as of shows the rows that held at an instant, with starts but not ends", async () => {
  const page = await open(brief);
  const asOf = async (time) => {
    await page.fill("#as-of", time);
    return (await rows(page)).map((row) => row.slice(0, 2).join());
  };

  assert.deepEqual(await asOf("2022-06-01 12:00:01.999999999"), ["7,trial"]);
  assert.deepEqual(await asOf("2022-06-01 12:00:02"), ["7,locked"]);
  assert.deepEqual(await asOf("2019-02-28"), []);
  assert.deepEqual(await asOf("2030-01-01"), ["7,NULL", "8,basic"]);
  await page.fill("#as-of", "2026-02-30");
  await page.keyboard.press("Tab");
  assert.ok(await page.isVisible("#as-of-error"));

  const { x } = await page.locator("#lane-1 .version").boundingBox();
  await page.mouse.click(x + 30, (await page.locator("#axis").boundingBox()).y + 10);
  assert.match(await page.inputValue("#as-of"), /^2024-\d\d-\d\d$/);
  assert.ok(Math.abs((await page.locator("#cursor").boundingBox()).x - (x + 30)) < 3);
  await page.locator("#table-body tr").last().click();
  assert.equal(await page.textContent('.tab[aria-pressed="true"]'), "Versions of 8");
});

test("on a phone the page fits, a tap chooses and a pinch zooms", async () => {
  const page = await open(brief, PHONE);
  assert.ok(await fitsWidth(page));

  await page.tap("#lane-1 .version");
  assert.equal(await page.textContent("#show-versions"), "Versions of 8");

  const whole = await widthOf(page, "#lane-0 .version:text-is('gold')");
  const { x, y } = await page.locator("#lane-0 .version:text-is('gold')").boundingBox();
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...places) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: places.map((place, id) => ({ id, x: x + place, y: y + 10 })),
    });
  await touch("touchStart", 20, 60);
  await touch("touchMove", 10, 70);
  await touch("touchMove", 0, 80);
  await touch("touchEnd");
  await page.waitForURL(/range=/);
  assert.ok((await widthOf(page, "#lane-0 .version:text-is('gold')")) > 1.3 * whole);
});

test("text has a contrast of 4.5 or more, in light and in dark", async () => {
  for (const colorScheme of ["light", "dark"]) {
    const page = await open(brief, { colorScheme });
    const { background, least } = await page.evaluate(() => {
      const luminance = (color) =>
        color
          .match(/[\d.]+/g)
          .slice(0, 3)
          .map((n, i) => [0.2126, 0.7152, 0.0722][i] * ((n / 255 + 0.055) / 1.055) ** 2.4)
          .reduce((a, b) => a + b);
      const behind = (node) => {
        const color = getComputedStyle(node).backgroundColor;
        return color === "rgba(0, 0, 0, 0)" ? behind(node.parentElement) : luminance(color);
      };
      const contrasts = [...document.body.querySelectorAll("*")].map((node) => {
        const pair = [luminance(getComputedStyle(node).color), behind(node)];
        return node.textContent ? (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05) : 21;
      });
      return { background: behind(document.body), least: Math.min(...contrasts) };
    });

    assert.equal(background < 0.1, colorScheme === "dark");
    assert.ok(least >= 4.5, `${colorScheme}: ${least}`);
  }
});
