// The box that describes the period under the mouse. It always lies within the window.

import { periodAt } from "#page/bars.js";
import { change, count, el, fill, value } from "#page/dom.js";
import { bounds, headline } from "#page/words.js";

const MOST_CELLS = 20;
const MARGIN = 8;

/**
 * Shows tips for the bars within an element. `cellsOf` gives a row's cells as { name, text }, the
 * most important first. A cell that changed also has `before`.
 */
export function showTips(area, cellsOf) {
  const tip = el("div", { id: "tip", role: "tooltip", hidden: true });
  const hide = () => (tip.hidden = true);
  document.body.append(tip);

  area.addEventListener("pointerover", (event) => {
    const period = periodAt(event.target);
    tip.hidden = period === undefined || event.pointerType === "touch" || event.buttons !== 0;
    if (!tip.hidden) {
      const cells = period.values === undefined ? [] : cellsOf(period);
      let shown = MOST_CELLS;
      do {
        describe(tip, period, cells, shown);
      } while (tip.offsetHeight > innerHeight - 2 * MARGIN && shown-- > 0);
      moveBeside(tip, event);
    }
  });
  area.addEventListener("pointerleave", hide);
  for (const type of ["pointerdown", "keydown", "scroll"]) {
    addEventListener(type, hide, { capture: true });
  }
}

function describe(tip, period, cells, shown) {
  const line = ({ name, text, before }) => [
    el("dt", {}, name),
    el("dd", {}, before === undefined ? value(text) : change(before, text)),
  ];
  fill(
    tip,
    el("strong", {}, headline(period)),
    el("p", {}, bounds(period)),
    cells.length > 0 && el("dl", {}, cells.slice(0, shown).map(line)),
    cells.length > shown && el("p", {}, `and ${count(cells.length - shown, "more column")}`),
    period.kind === "block" && el("p", {}, "Click to zoom in."),
  );
}

function moveBeside(tip, { clientX, clientY }) {
  const start = (pointer, size, room) => {
    const after = pointer + 2 * MARGIN;
    const wanted = after + size + MARGIN <= room ? after : pointer - 2 * MARGIN - size;
    return `${Math.max(MARGIN, wanted)}px`;
  };
  const { clientWidth, clientHeight } = document.documentElement;
  tip.style.left = start(clientX, tip.offsetWidth, clientWidth);
  tip.style.top = start(clientY, tip.offsetHeight, clientHeight);
}
