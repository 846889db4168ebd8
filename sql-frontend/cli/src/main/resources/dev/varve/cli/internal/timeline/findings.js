// The findings of `varve check`, in words. Each leads to its key and period.

import { byId, el, number, whenChanged } from "#page/dom.js";
import { PagedList } from "#page/pages.js";
import { revealing } from "#page/range.js";
import { bounds, capitalized, lengthInWords } from "#page/words.js";

const PAGE_SIZE = 100;

/** Such as `Empty period` for EMPTY_PERIOD. */
export const problemName = (problem) =>
  capitalized(problem.toLowerCase().replaceAll("_", " ")).replace("Null", "NULL");

export class FindingList {
  #list = new PagedList({
    scroller: byId("finding-list"),
    body: byId("finding-items"),
    pager: byId("finding-pager"),
  });

  constructor(model, state) {
    const findings = model.findings ?? [];
    byId("findings").hidden = findings.length === 0;
    byId("finding-counts").textContent = tally(findings);
    this.#list.set({
      items: findings,
      pageSize: PAGE_SIZE,
      draw,
      choose: (finding, index) => {
        state.update({ ...placeOf(finding, model), finding: index });
        byId("chart").scrollIntoView({ block: "nearest" });
      },
    });
  }

  show({ finding }) {
    this.#mark(finding ?? -1);
  }

  #mark = whenChanged((index) => this.#list.mark(index));
}

function tally(findings) {
  const counts = new Map();
  findings.forEach(({ problem }) => counts.set(problem, (counts.get(problem) ?? 0) + 1));
  return [...counts].map(([problem, n]) => `${problemName(problem)} ${number(n)}`).join(" · ");
}

function draw({ problem, detail, lane, period }) {
  const length = period?.kind === "gap" ? ` of ${lengthInWords(period)}` : "";
  return el(
    "li",
    {},
    el(
      "button",
      {},
      el("strong", {}, el("span", { className: "problem" }, problemName(problem), length)),
      [" in key ", el("bdi", {}, lane.name)],
      period !== null && el("small", {}, bounds(period)),
      el("span", { className: "detail" }, detail),
    ),
  );
}

/** The state that shows a finding. It drops the search, which could hide the key. */
function placeOf({ lane, period }, { extent }) {
  return {
    search: null,
    table: null,
    key: lane.id,
    period: period === null ? null : lane.periods.indexOf(period),
    range: period === null ? null : revealing(extent.home, period, extent),
  };
}
