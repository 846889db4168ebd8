// The page of `varve verify`: the verdict, and a choice among the feeds that break the pipeline.

import { byId, count, el, fill, pageData, value } from "#page/dom.js";
import { drawReplay } from "#page/replay.js";
import { State } from "#page/state.js";
import { showTips } from "#page/tip.js";

const data = pageData();
const state = new State(draw);
const passed = data.verdict === "PASSED";

const buttons = data.replays.map(({ name, changes }, finding) =>
  el(
    "button",
    { className: "tab", onclick: () => state.update({ finding }) },
    `${name} `,
    el("small", {}, count(changes, "change")),
  ),
);

function drawVerdict() {
  const chips = (names, className) => names.map((name) => el("span", { className }, name));
  const broken = data.breaks.map((one) => one.name);
  const lines = {
    "Read as": data.read_as.map((line) => el("p", {}, line)),
    Holds: chips(data.holds, "chip right"),
    Breaks: chips(broken, "chip wrong"),
    "Not tried": chips(data.not_tried, "chip"),
    "Cannot happen": chips(data.impossible, "chip"),
    Seed: [value(data.seed)],
  };
  fill(
    byId("verdict"),
    Object.entries(lines)
      .filter(([, content]) => content.length > 0)
      .map(([name, content]) => [el("dt", {}, name), el("dd", {}, content)]),
  );
}

function summary() {
  if (!passed) {
    return `${count(data.breaks.length, "kind")} of input broke it.`;
  }
  const { feeds, changes } = data.exhaustive;
  return [
    `It was right in ${count(data.trials, "random feed")}`,
    feeds > 0 ? `, and in all ${count(feeds, "feed")} of up to ${count(changes, "change")}.` : ".",
    data.replays.length > 0
      ? " Caution: it fails on data that holds a separator or a stand-in from its own SQL."
      : "",
  ].join("");
}

function draw() {
  const chosen = state.current.finding in data.replays ? state.current.finding : 0;
  buttons.forEach((button, index) => (button.ariaPressed = String(index === chosen)));
  if (data.replays.length > 0) {
    drawReplay(data.replays[chosen], byId("replay"));
  }
}

document.title = `${data.target}: ${data.verdict}`;
fill(
  byId("title"),
  el("span", { className: passed ? "chip right" : "chip wrong" }, data.verdict),
  ` ${data.target}`,
);
fill(byId("summary"), summary());
fill(byId("breaks"), buttons);
fill(byId("report"), data.report);
drawVerdict();
showTips(byId("replay"), (row) => row.values.map((text, i) => ({ name: row.names[i], text })));
addEventListener("resize", draw);
draw();
