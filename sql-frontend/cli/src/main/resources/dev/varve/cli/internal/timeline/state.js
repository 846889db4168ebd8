// What the reader has chosen. It is kept in the address, so that Back, a reload and a link all
// restore it. Every control is drawn from it, and so none can go stale.

import { formatInstant, parseInstant } from "#page/time.js";

/** Browsers ignore changes of the address that come too fast. */
const WRITE_DELAY = 150;

const TEXT = { read: String, write: String };
const FLAG = { read: () => true, write: () => "yes" };
const INDEX = { read: (text) => (/^\d+$/.test(text) ? Number(text) : null), write: String };
const INSTANT = { read: parseInstant, write: formatInstant };
const RANGE = {
  read(text) {
    const match = /^(-?\d+)_(-?\d+)$/.exec(text);
    return match && { from: BigInt(match[1]), to: BigInt(match[2]) };
  },
  write: ({ from, to }) => `${from}_${to}`,
};

/** A field that is not set is null. */
const FIELDS = {
  search: TEXT,
  flawed: FLAG,
  key: TEXT,
  period: INDEX,
  finding: INDEX,
  asOf: INSTANT,
  table: TEXT,
  range: RANGE,
  model: TEXT,
};

function read() {
  const query = new URLSearchParams(location.hash.slice(1));
  const entry = ([name, field]) => [name, query.has(name) ? field.read(query.get(name)) : null];
  return Object.fromEntries(Object.entries(FIELDS).map(entry));
}

function address(state) {
  const set = Object.entries(state).filter(([, value]) => value !== null);
  return `#${new URLSearchParams(set.map(([name, value]) => [name, FIELDS[name].write(value)]))}`;
}

export class State {
  current = read();
  #draw;
  #activity = null;
  #timer;

  /** Calls `draw` after each change. */
  constructor(draw) {
    this.#draw = draw;
    addEventListener("popstate", () => {
      clearTimeout(this.#timer);
      this.#activity = null;
      this.current = read();
      draw();
    });
  }

  /**
   * Changes some fields, as a step that Back undoes. Changes in a row that name the same activity,
   * such as typing or dragging, are one step.
   */
  update(fields, activity = null) {
    const before = address(this.current);
    this.current = { ...this.current, ...fields };
    const after = address(this.current);
    if (after === before) {
      return;
    }
    clearTimeout(this.#timer);
    if (activity !== null && activity === this.#activity) {
      this.#timer = setTimeout(() => history.replaceState(null, "", after), WRITE_DELAY);
    } else {
      history.replaceState(null, "", before);
      history.pushState(null, "", after);
    }
    this.#activity = activity;
    this.#draw();
  }
}
