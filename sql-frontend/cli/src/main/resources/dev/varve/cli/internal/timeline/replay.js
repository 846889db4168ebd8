// Draws a feed that breaks a pipeline, batch by batch: what was delivered, and the target beside
// what it should have been. PageReport describes the data.

import { drawAxis } from "#page/axis.js";
import { drawBars } from "#page/bars.js";
import { classes, el, fill, value } from "#page/dom.js";
import { arrange, periodOf } from "#page/lane.js";
import { extentOf } from "#page/range.js";

export function drawReplay(replay, container) {
  const sections = replay.batches.map((batch, index) => drawBatch(replay, batch, index));
  fill(container, replay.disturbance !== null && el("p", {}, replay.disturbance), sections);
  // A chart is drawn to fit its width, which is known only once its section is in the page.
  const lanes = replay.batches.map((batch) => lanesOf(replay, batch));
  const { home } = extentOf(lanes.flat().flatMap((lane) => lane.rows));
  sections.forEach((section, index) => drawChart(lanes[index], home, section));
}

function drawBatch(replay, batch, index) {
  const isLast = index === replay.batches.length - 1;
  const [verdict, className] = isLast
    ? [replay.error ? "the step failed" : "wrong", "chip wrong"]
    : ["right", "chip right"];
  return el(
    "section",
    { className: "panel batch" },
    el("h2", {}, `Batch ${index + 1} `, el("span", { className }, verdict)),
    drawDelivery(replay.feedColumns, batch.changes),
    isLast &&
      el(
        "div",
        { className: "fault" },
        el(replay.error ? "pre" : "p", {}, replay.fault),
        replay.blame !== null && el("p", {}, replay.blame),
      ),
    el(
      "div",
      { className: "sides" },
      batch.sides.map((side, i) => drawSide(side, batch.sides[1 - i], replay.keyWidth)),
    ),
    !isLast &&
      batch.sides.length === 0 &&
      el("p", {}, "The rows are not shown, because this batch went differently when run again."),
  );
}

function drawDelivery(columns, changes) {
  const row = ({ cells, remark }) =>
    el(
      "tr",
      {},
      cells.map((text) => el("td", {}, cell(text))),
      el("td", { className: "remark" }, remark),
    );
  return table("Delivered", [...columns, "remark"], changes.map(row));
}

/** In a row at fault, the cells are marked that differ in the other side's row of that start. */
function drawSide(side, other, keyWidth) {
  const identity = (row) => JSON.stringify([row.cells.slice(0, keyWidth), row.start]);
  const draw = (row) => {
    const partner = row.faulty ? other?.rows.find((one) => identity(one) === identity(row)) : null;
    const differs = (i) => partner?.cells[i] !== undefined && partner.cells[i] !== row.cells[i];
    return el(
      "tr",
      { className: classes({ "faulty-row": row.faulty }) },
      row.cells.map((text, i) =>
        el("td", {}, differs(i) ? el("mark", {}, cell(text)) : cell(text)),
      ),
      el("td", { className: "remark" }, remarkOn(row)),
    );
  };
  const none = el("tr", {}, el("td", { colSpan: side.columns.length + 1 }, "no rows"));
  return table(side.title, [...side.columns, ""], side.rows.length ? side.rows.map(draw) : [none]);
}

const remarkOn = (row) =>
  [row.deleted && "deleted", row.faulty && "◂ here"].filter(Boolean).join(" ");

/** The verifier quotes text that could be misread, so a bare NULL is no text. */
const cell = (text) => (text === "" ? "" : value(text === "NULL" ? null : text));

function table(caption, columns, rows) {
  const header = columns.map((name) => el("th", { scope: "col" }, name));
  return el(
    "div",
    { className: "scroller" },
    el(
      "table",
      {},
      el("caption", {}, caption),
      el("thead", {}, el("tr", {}, header)),
      el("tbody", {}, rows),
    ),
  );
}

/** For each key, a lane for each side. A target without ends has none. */
function lanesOf({ hasPeriods, keyWidth }, { sides }) {
  const keyOf = (row) => row.cells.slice(0, keyWidth).join(", ");
  const keys = new Set(hasPeriods ? sides.flatMap((side) => side.rows.map(keyOf)) : []);
  return [...keys].flatMap((key) =>
    sides.map((side) => {
      const rows = side.rows
        .filter((row) => keyOf(row) === key)
        .map((row) => ({
          ...periodOf(row.start, row.end),
          names: side.columns,
          values: row.cells,
          label: row.deleted ? "deleted" : row.label,
          isFaulty: row.faulty,
          isDeleted: row.deleted,
        }));
      return { name: `${key}: ${side.title.toLowerCase()}`, rows, ...arrange(rows) };
    }),
  );
}

function drawChart(lanes, range, section) {
  if (lanes.length === 0) {
    return;
  }
  const date = el("div", { className: "key" });
  const axis = el("div", { className: "axis" });
  const chart = el("div", { ariaHidden: "true" }, el("div", { className: "ruler" }, date, axis));
  section.append(chart);
  const width = axis.clientWidth;
  const scale = drawAxis(range, width);
  fill(date, scale.date);
  fill(axis, scale.ticks);
  for (const lane of lanes) {
    const bars = drawBars(lane, { range, width, labelOf: (row) => row.label });
    const node = el(
      "div",
      { className: "lane" },
      el("div", { className: "key", title: lane.name }, value(lane.name)),
      el("div", { className: "bars" }, bars),
    );
    node.style.setProperty("--tracks", lane.tracks.length);
    chart.append(node);
  }
}
