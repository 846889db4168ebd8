// The axis and the keys under it, and what the mouse, touch and the keyboard do there.

import { drawAxis } from "#page/axis.js";
import { periodAt } from "#page/bars.js";
import { byId, fill } from "#page/dom.js";
import { followGestures, placeOn } from "#page/gestures.js";
import { KeyList } from "#page/keys.js";
import { around, confined, panned, revealing, shareOf, timeAt, zoomed } from "#page/range.js";
import { OPEN } from "#page/time.js";
import { showTips } from "#page/tip.js";
import { bounds, headline } from "#page/words.js";

const ZOOM_STEP = 2;
const BLOCK_ZOOM = 8;
const PAN_STEP = 0.2;
const KEYS_A_PAGE = 10;

export class Chart {
  #model;
  #state;
  #keys;
  #view = null;

  constructor(model, state) {
    this.#model = model;
    this.#state = state;
    this.#keys = new KeyList(model);
    const list = byId("keys");
    list.addEventListener("click", (event) => this.#click(event));
    list.addEventListener("keydown", (event) => this.#press(event));
    byId("zoom-in").addEventListener("click", () => this.#zoom(ZOOM_STEP));
    byId("zoom-out").addEventListener("click", () => this.#zoom(1 / ZOOM_STEP));
    byId("zoom-home").addEventListener("click", () => state.update({ range: null }));
    followGestures(byId("plot"), byId("axis"), {
      pan: (distance) => this.#pan(distance),
      zoom: (factor, place) => this.#zoom(factor, place),
    });
    showTips(list, (row) => this.#cellsOf(row));
    addEventListener("resize", () => this.show(this.#view));
  }

  show(view) {
    this.#view = view;
    const { ticks, date } = drawAxis(view.range, byId("axis").clientWidth);
    fill(byId("axis"), ticks);
    fill(byId("axis-date"), date, this.#model.isUtc && " UTC");
    const place = view.asOf === null ? -1 : shareOf(view.range, view.asOf);
    byId("cursor").hidden = place < 0 || place > 1;
    byId("cursor").style.left = `${100 * place}%`;
    byId("no-keys").hidden = view.lanes.length > 0;
    this.#keys.show(view);
  }

  #click({ target, clientX, detail: clicks }) {
    const lane = this.#keys.laneAt(target);
    const period = periodAt(target);
    if (lane === undefined) {
      return;
    }
    if (period?.kind === "block") {
      this.#enter(lane, period, placeOn(byId("axis"), clientX));
    } else {
      const zooms = clicks > 1 && period !== undefined;
      this.#choose(lane, period, zooms ? { range: around(period, this.#model.extent) } : {});
    }
  }

  /** Zooms to a narrow block, or into a wide one at the place that was clicked. */
  #enter(lane, block, place) {
    const { range } = this.#view;
    const time = timeAt(range, place);
    const isNarrow = shareOf(range, block.to) - shareOf(range, block.from) < 1 / BLOCK_ZOOM;
    this.#choose(lane, block.members.findLast(({ from }) => from <= time) ?? block.members[0], {
      range: isNarrow ? around(block, this.#model.extent) : zoomed(range, BLOCK_ZOOM, place),
    });
  }

  #press(event) {
    const { lanes, lane, period } = this.#view;
    if (lane === null || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    const sideways = (step) => (event.shiftKey ? this.#pan(step * PAN_STEP) : this.#step(step));
    const toKey = (step) => this.#choose(neighbour(lanes, lane, step), null, {}, "walk");
    const action = {
      ArrowUp: () => toKey(-1),
      ArrowDown: () => toKey(1),
      PageUp: () => toKey(-KEYS_A_PAGE),
      PageDown: () => toKey(KEYS_A_PAGE),
      Home: () => toKey(-lanes.length),
      End: () => toKey(lanes.length),
      ArrowLeft: () => sideways(-1),
      ArrowRight: () => sideways(1),
      Enter: () => isPlaced(period) && this.#move(around(period, this.#model.extent)),
      "+": () => this.#zoom(ZOOM_STEP),
      "=": () => this.#zoom(ZOOM_STEP),
      "-": () => this.#zoom(1 / ZOOM_STEP),
      0: () => this.#state.update({ range: null }),
    }[event.key];
    if (action !== undefined) {
      event.preventDefault();
      action();
    }
  }

  /** Goes to the key's next or previous period. From none, it goes to the first or the last. */
  #step(step) {
    const { lane, period, range } = this.#view;
    const next =
      period === null ? lane.periods.at(Math.min(step, 0)) : neighbour(lane.periods, period, step);
    if (next !== undefined) {
      this.#choose(lane, next, { range: revealing(range, next, this.#model.extent) }, "walk");
      const label = next.values === undefined ? "" : this.#model.labelOf(lane, next);
      byId("spoken").textContent = `${headline(next)}, ${bounds(next)}. ${label}`;
    }
  }

  #choose(lane, period, more, activity) {
    const index = lane.periods.indexOf(period);
    const choice = { key: lane.id, period: index < 0 ? null : index, finding: null, table: null };
    this.#state.update({ ...choice, ...more }, activity);
  }

  #zoom(factor, place = this.#focus()) {
    this.#move(zoomed(this.#view.range, factor, place));
  }

  /** Where the buttons and keys zoom: at the chosen period if it is in view, or else the middle. */
  #focus() {
    const { period, range } = this.#view;
    if (!isPlaced(period)) {
      return 0.5;
    }
    const isPoint = period.to === OPEN || period.kind === "empty";
    const place = shareOf(range, isPoint ? period.from : (period.from + period.to) / 2n);
    return place >= 0 && place <= 1 ? place : 0.5;
  }

  #pan(distance) {
    this.#move(panned(this.#view.range, distance));
  }

  #move(range) {
    this.#state.update({ range: confined(range, this.#model.extent.limit) }, "move");
  }

  #cellsOf(row) {
    const { columns, attributes } = this.#model;
    const changed = this.#model.changedIn(row);
    const cell = (column) => ({ name: columns[column], text: row.values[column] });
    return [
      ...changed.map((column) => ({ ...cell(column), before: row.previous.values[column] })),
      ...attributes.filter((column) => !changed.includes(column)).map(cell),
    ];
  }
}

const isPlaced = (period) => period !== null && period.from !== null;

const neighbour = (items, item, step) =>
  items[Math.max(0, Math.min(items.length - 1, items.indexOf(item) + step))];
