// The page of `varve verify`: a verdict, and a choice among the feeds that break the pipeline.
// A dbt project has a verdict for each model.

import { byId, count, el, fill, pageData, value, whenChanged } from "#page/dom.js";
import { drawReplay } from "#page/replay.js";
import { State } from "#page/state.js";
import { showTips } from "#page/tip.js";

const VERDICT_CLASSES = { PASSED: "chip right", FAILED: "chip wrong", "NOT JUDGED": "chip" };
const CAUTIONS = {
  markers: "on data that holds a separator or a stand-in from its own SQL",
  reinserts: "if a row is deleted and inserted again between two runs",
};

const data = pageData();
const reports = data.models ?? [data];
const state = new State(draw);

const nameOf = (report) => report.model ?? report.target;
const verdictOf = ({ verdict }) => el("span", { className: VERDICT_CLASSES[verdict] }, verdict);
const tab = (choice, ...content) =>
  el("button", { className: "tab", onclick: () => state.update(choice) }, ...content);

function press(tabs, chosen) {
  [...tabs.children].forEach((button, index) => (button.ariaPressed = String(index === chosen)));
}

function summaryOf({ verdict, breaks, exhaustive, trials, replays }) {
  if (verdict === "FAILED") {
    return `${count(breaks.length, "kind")} of input broke it.`;
  }
  const { feeds, changes } = exhaustive;
  return [
    `It was right in ${count(trials, "random feed")}`,
    feeds > 0 ? `, and in all ${count(feeds, "feed")} of up to ${count(changes, "change")}.` : ".",
    ...replays.map(({ name }) => ` Caution: it fails ${CAUTIONS[name]}.`),
  ];
}

function factsOf(report) {
  const chips = (names, className) => names.map((name) => el("span", { className }, name));
  const broken = report.breaks.map((one) => one.name);
  return {
    "Read as": report.read_as.map((line) => el("p", {}, line)),
    Holds: chips(report.holds, "chip right"),
    Breaks: chips(broken, "chip wrong"),
    "Not tried": chips(report.not_tried, "chip"),
    "Cannot happen": chips(report.impossible, "chip"),
    Seed: [value(report.seed)],
  };
}

const drawReport = whenChanged((report) => {
  const isJudged = report.verdict !== "NOT JUDGED";
  const facts = isJudged ? factsOf(report) : { Reason: [value(report.report)] };
  document.title = `${nameOf(report)}: ${report.verdict}`;
  fill(byId("title"), verdictOf(report), ` ${nameOf(report)}`);
  fill(byId("summary"), isJudged && summaryOf(report));
  fill(
    byId("verdict"),
    Object.entries(facts)
      .filter(([, content]) => content.length > 0)
      .map(([name, content]) => [el("dt", {}, name), el("dd", {}, content)]),
  );
  fill(
    byId("breaks"),
    (report.replays ?? []).map(({ name, changes }, finding) =>
      tab({ finding }, `${name} `, el("small", {}, count(changes, "change"))),
    ),
  );
  fill(byId("report"), report.report);
});

function draw() {
  const { model, finding } = state.current;
  const report = reports.find((one) => nameOf(one) === (model ?? nameOf(data))) ?? reports[0];
  const replays = report.replays ?? [];
  const replay = replays[finding] ?? replays[0];
  drawReport(report);
  press(byId("models"), reports.indexOf(report));
  press(byId("breaks"), replays.indexOf(replay));
  if (replay === undefined) {
    fill(byId("replay"));
  } else {
    drawReplay(replay, byId("replay"));
  }
}

fill(
  byId("models"),
  reports.length > 1 &&
    reports.map((one) => tab({ model: nameOf(one), finding: null }, verdictOf(one), nameOf(one))),
);
showTips(byId("replay"), (row) => row.values.map((text, i) => ({ name: row.names[i], text })));
addEventListener("resize", draw);
draw();
