// The page of `varve history` and `varve check`. It works out what to show from the reader's
// choices, and hands that view to each part of the page.

import { Chart } from "#page/chart.js";
import { Controls } from "#page/controls.js";
import { byId, count, number, pageData, whenChanged } from "#page/dom.js";
import { FindingList } from "#page/findings.js";
import { HistoryModel } from "#page/model.js";
import { confined } from "#page/range.js";
import { State } from "#page/state.js";
import { Tables } from "#page/tables.js";

const model = new HistoryModel(pageData());
const state = new State(draw);
const parts = [
  new FindingList(model, state),
  new Controls(state),
  new Chart(model, state),
  new Tables(model, state),
];

const matching = whenChanged((search, flawed) => model.search(search ?? "", flawed));
const laneIn = whenChanged((lanes, id) => lanes.find((lane) => lane.id === id) ?? lanes[0] ?? null);
const rangeOf = whenChanged((range) =>
  range === null ? model.extent.home : confined(range, model.extent.limit),
);

const summarize = whenChanged((lanes) => {
  const total = (size) => lanes.reduce((sum, lane) => sum + size(lane), 0);
  const some = lanes.length < model.lanes.length ? `${number(lanes.length)} of ` : "";
  const counts = {
    version: total((lane) => lane.rows.length),
    gap: total((lane) => lane.periods.length - lane.rows.length),
    ...(model.findings === null ? {} : { finding: total((lane) => lane.findings) }),
  };
  byId("summary").textContent = [
    some + count(model.lanes.length, "key"),
    ...Object.entries(counts).map(([noun, n]) => count(n, noun)),
  ].join(", ");
});

function draw() {
  const chosen = state.current;
  const lanes = matching(chosen.search, chosen.flawed);
  const lane = laneIn(lanes, chosen.key);
  const view = {
    ...chosen,
    lanes,
    lane,
    period: lane?.periods[chosen.period] ?? null,
    finding: model.findings?.[chosen.finding] === undefined ? null : chosen.finding,
    range: rangeOf(chosen.range),
  };
  summarize(lanes);
  parts.forEach((part) => part.show(view));
}

document.title = byId("title").textContent = `History of ${model.title}`;
// A browser may restore the controls' last values as it shows the page.
addEventListener("pageshow", draw);
draw();
