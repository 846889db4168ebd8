// The table under the chart: a key's versions, or all keys as of an instant.

import { byId, change, classes, count, el, fill, value, whenChanged } from "#page/dom.js";
import { problemName } from "#page/findings.js";
import { PagedList } from "#page/pages.js";
import { revealing } from "#page/range.js";
import { formatInstant } from "#page/time.js";
import { lengthInWords } from "#page/words.js";

/** A wide table has fewer rows on a page, so that each page is as quick to draw. */
const CELLS_A_PAGE = 1500;
const MOST_ROWS = 100;
const FEWEST_ROWS = 10;

/** With more changing columns than this, some lie off the screen, so each row names its own. */
const COLUMNS_IN_SIGHT = 4;

export class Tables {
  #model;
  #state;
  #view = null;
  #list = new PagedList({
    scroller: byId("table"),
    body: byId("table-body"),
    pager: byId("table-pager"),
  });

  constructor(model, state) {
    this.#model = model;
    this.#state = state;
    byId("show-versions").addEventListener("click", () => state.update({ table: null }));
    byId("show-as-of").addEventListener("click", () => state.update({ table: "as-of" }));
  }

  show(view) {
    this.#view = view;
    const { lanes, lane, period, asOf } = view;
    const showsAsOf = view.table === "as-of" && asOf !== null;
    fill(byId("show-versions"), "Versions", lane !== null && [" of ", el("bdi", {}, lane.name)]);
    fill(byId("show-as-of"), asOf !== null && `As of ${formatInstant(asOf)}`);
    byId("show-as-of").hidden = asOf === null;
    byId("show-as-of").ariaPressed = String(showsAsOf);
    byId("show-versions").ariaPressed = String(!showsAsOf);
    if (showsAsOf) {
      this.#fill(null, lanes, asOf);
    } else {
      this.#fill(lane, null, null);
    }
    this.#mark(showsAsOf ? null : lane, period);
  }

  #fill = whenChanged((lane, lanes, asOf) => {
    const { header, note, ...content } =
      asOf === null ? this.#versionsOf(lane) : this.#rowsAsOf(lanes, asOf);
    const rows = Math.floor(CELLS_A_PAGE / header.length);
    fill(
      byId("table-header"),
      header.map((name) => el("th", { scope: "col" }, name)),
    );
    byId("table-note").textContent = note;
    this.#list.set({ ...content, pageSize: Math.max(FEWEST_ROWS, Math.min(MOST_ROWS, rows)) });
  });

  #mark = whenChanged((lane, period) => this.#list.mark(lane?.periods.indexOf(period) ?? -1));

  /** The columns that change come first, so that a wide table shows them without scrolling. */
  #versionsOf(lane) {
    const { columns, roles, attributes, extent } = this.#model;
    const changing = lane === null ? [] : this.#model.changingIn(lane);
    const shown = [...new Set([...changing, ...attributes])];
    const hasFindings = lane !== null && lane.findings > 0;
    const namesChanges = changing.length > COLUMNS_IN_SIGHT;
    const names = [...(namesChanges ? ["changed"] : []), ...shown.map((column) => columns[column])];
    const drawRow = (row) => {
      const changed = this.#model.changedIn(row);
      const cells = shown.map((c) =>
        changed.includes(c)
          ? el("td", { className: "changed" }, change(row.previous.values[c], row.values[c]))
          : el("td", {}, value(row.values[c])),
      );
      const list = changed.map((column) => columns[column]).join(", ");
      return namesChanges ? [el("td", {}, list !== "" && value(list)), ...cells] : cells;
    };
    const draw = (period) => {
      const isGap = period.kind === "gap";
      const times = isGap
        ? [period.from, period.to].map(formatInstant)
        : [period.values[roles.from], period.values[roles.to]];
      return el(
        "tr",
        { className: classes({ "gap-row": isGap, "faulty-row": period.isFaulty }) },
        rowHeader(isGap ? "gap" : String(period.number)),
        hasFindings &&
          el("td", { className: "problem" }, period.problems?.map(problemName).join(", ") ?? ""),
        times.map((time) => el("td", {}, value(time))),
        el("td", { className: "length" }, lengthInWords(period)),
        isGap ? names.length > 0 && el("td", { colSpan: names.length }) : drawRow(period),
      );
    };
    return {
      header: [
        "#",
        ...(hasFindings ? ["finding"] : []),
        columns[roles.from],
        columns[roles.to],
        "length",
        ...names,
      ],
      note: lane === null ? "" : count(lane.rows.length, "version"),
      items: lane?.periods ?? [],
      draw,
      choose: (period, index) => {
        const range = revealing(this.#view.range, period, extent);
        this.#state.update({ key: lane.id, period: index, finding: null, range });
      },
    };
  }

  #rowsAsOf(lanes, asOf) {
    const { columns, roles, attributes } = this.#model;
    const shown = [...attributes, roles.from, roles.to];
    const items = [];
    for (const lane of lanes) {
      for (const row of lane.rows) {
        if (row.kind === "version" && row.from <= asOf && asOf < row.to) {
          items.push({ lane, row });
        }
      }
    }
    return {
      header: [roles.keys.map((c) => columns[c]).join(", "), ...shown.map((c) => columns[c])],
      note: count(items.length, "row"),
      items,
      draw: ({ lane, row }) =>
        el(
          "tr",
          {},
          rowHeader(value(lane.key.length === 1 ? lane.key[0] : lane.name)),
          shown.map((column) => el("td", {}, value(row.values[column]))),
        ),
      choose: ({ lane, row }) => {
        const period = lane.periods.indexOf(row);
        this.#state.update({ key: lane.id, period, finding: null, table: null });
      },
    };
  }
}

const rowHeader = (content) => el("th", { scope: "row" }, el("button", {}, content));
