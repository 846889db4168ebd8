// Draws a lane's periods within a range. Neighbours that are too short to see become one block,
// so the number of elements depends on the width and not on the number of versions.

import { classes, count, el } from "#page/dom.js";
import { lengthOf, shareOf } from "#page/range.js";
import { OPEN, max, min } from "#page/time.js";

const NARROWEST_BAR = 10;
const NARROWEST_LABEL = 22;
const LONGEST_LABEL = 200;

const drawn = new WeakMap();

/** The period that an element stands for. A block is a period of kind "block", with `members`. */
export const periodAt = (node) => drawn.get(node);

/** The elements of a lane that is `width` pixels wide. */
export function drawBars(lane, { range, width, labelOf, chosen = null }) {
  const shortest = (lengthOf(range) * BigInt(NARROWEST_BAR)) / BigInt(Math.ceil(width) || 1);
  const visible = (periods) => blocks(periods, range, shortest);
  const ofKind = (kind) => lane.periods.filter((one) => one.kind === kind && one.from !== null);

  function place(className, { from, to }, track = 0) {
    const left = shareOf(range, max(from, range.from));
    const share = Math.max(0, shareOf(range, min(to, range.to)) - left);
    const node = el("div", { className });
    node.style.cssText = `left: ${100 * left}%; width: ${100 * share}%; --track: ${track}`;
    return [node, share * width];
  }

  function draw(block, track) {
    const [first] = block.members;
    const isOne = block.members.length === 1;
    const className = classes({
      [first.kind]: true,
      block: !isOne,
      open: isOne && first.to === OPEN,
      faulty: isOne && first.isFaulty,
      deleted: isOne && first.isDeleted,
      earlier: block.from < range.from,
    });
    const [node, pixels] = place(className, block, track);
    if (first.kind === "version" && pixels >= NARROWEST_LABEL) {
      const label = isOne ? labelOf(first) : count(block.members.length, "version");
      node.textContent = label.slice(0, LONGEST_LABEL);
    }
    drawn.set(node, isOne ? first : block);
    return node;
  }

  const nodes = [
    ...lane.tracks.flatMap((periods, track) => visible(periods).map((one) => draw(one, track))),
    ...[ofKind("gap"), lane.overlaps, ofKind("empty")].flatMap(visible).map((one) => draw(one, 0)),
  ];
  if (chosen !== null && chosen.from !== null && isWithin(chosen, range)) {
    const track = lane.tracks.findIndex((periods) => periods.includes(chosen));
    nodes.push(place("chosen", chosen, Math.max(0, track))[0]);
  }
  return nodes;
}

const isWithin = ({ from, to }, range) =>
  from < range.to && (to > range.from || from >= range.from);

/** Groups the periods of one track. Each is cut at the next one's start, so that all show. */
function blocks(periods, range, shortest) {
  const result = [];
  let run = null;
  for (let i = 0; i < periods.length && periods[i].from < range.to; i++) {
    const { from } = periods[i];
    const to = max(from, min(periods[i].to, periods[i + 1]?.from ?? OPEN));
    if (!isWithin({ from, to }, range)) {
      continue;
    }
    const isShort = to - from < shortest;
    if (isShort && run !== null && (from === run.to || from - run.to < shortest)) {
      run.to = to;
      run.members.push(periods[i]);
    } else {
      result.push({ kind: "block", from, to, members: [periods[i]] });
      run = isShort ? result.at(-1) : null;
    }
  }
  return result;
}
