// The list of keys with their bars. Only the lanes that are scrolled into view exist as elements.

import { drawBars } from "#page/bars.js";
import { byId, el, fill, value, whenChanged } from "#page/dom.js";

const TRACK_HEIGHT = 22;
const LANE_PADDING = 8;
const SPARE_PIXELS = 60;

export class KeyList {
  #list = byId("keys");
  #canvas = byId("lanes");
  #model;
  #view = null;
  #laneOfNode = new WeakMap();

  /** Where each lane starts, and at last where they end. */
  #tops = [0];

  constructor(model) {
    this.#model = model;
    this.#list.addEventListener("scroll", () => this.#draw());
  }

  /** The lane that an element is part of. */
  laneAt(node) {
    return this.#laneOfNode.get(node.closest(".lane"));
  }

  show(view) {
    this.#view = view;
    this.#measure(view.lanes);
    this.#scrollTo(view.lanes, view.lane, view.finding);
    this.#draw();
  }

  #measure = whenChanged((lanes) => {
    this.#tops = [0];
    for (const lane of lanes) {
      this.#tops.push(this.#tops.at(-1) + lane.tracks.length * TRACK_HEIGHT + LANE_PADDING);
    }
    this.#canvas.style.height = `${this.#tops.at(-1)}px`;
  });

  #scrollTo = whenChanged((lanes, lane) => {
    const index = Math.max(0, lanes.indexOf(lane));
    const least = (this.#tops[index + 1] ?? 0) - this.#list.clientHeight;
    this.#list.scrollTop = Math.min(Math.max(this.#list.scrollTop, least), this.#tops[index]);
  });

  #draw() {
    const { scrollTop, clientHeight } = this.#list;
    const first = Math.max(0, this.#firstFrom(scrollTop - SPARE_PIXELS) - 1);
    const end = this.#firstFrom(scrollTop + clientHeight + SPARE_PIXELS);
    const { lanes, lane, period, range } = this.#view;
    this.#drawLanes(first, end, byId("axis").clientWidth, lanes, lane, period, range);
  }

  #drawLanes = whenChanged((first, end, width, lanes, chosenLane, period, range) => {
    const nodes = lanes.slice(first, end).map((lane, offset) => {
      const isChosen = lane === chosenLane;
      const labelOf = (row) => this.#model.labelOf(lane, row);
      const bars = drawBars(lane, { range, width, labelOf, chosen: isChosen ? period : null });
      const node = this.#frame(lane, first + offset, isChosen);
      node.append(el("div", { className: "bars", ariaHidden: "true" }, bars));
      return node;
    });
    fill(this.#canvas, nodes);
    const chosen = nodes.find((node) => node.ariaSelected === "true");
    this.#list.setAttribute("aria-activedescendant", chosen?.id ?? "");
  });

  #frame(lane, index, isChosen) {
    const node = el(
      "div",
      {
        id: `lane-${index}`,
        className: "lane",
        role: "option",
        ariaSelected: String(isChosen),
        ariaPosInSet: index + 1,
        ariaSetSize: this.#tops.length - 1,
      },
      el(
        "div",
        { className: "key", title: lane.name },
        value(lane.key.length === 1 ? lane.key[0] : lane.name),
        lane.findings > 0 && el("span", { className: "badge", title: "Findings" }, lane.findings),
      ),
    );
    node.style.top = `${this.#tops[index]}px`;
    node.style.setProperty("--tracks", lane.tracks.length);
    this.#laneOfNode.set(node, lane);
    return node;
  }

  /** The index of the first lane that starts at or below a height; the count if none does. */
  #firstFrom(height) {
    let low = 0;
    let high = this.#tops.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = this.#tops[middle] < height ? [middle + 1, high] : [low, middle];
    }
    return low;
  }
}
