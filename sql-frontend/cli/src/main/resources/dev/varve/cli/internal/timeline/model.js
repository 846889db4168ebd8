// The history that the command wrote, as objects. HistoryJson describes the data.

import { arrange, periodOf } from "#page/lane.js";
import { extentOf } from "#page/range.js";

/** Stands for a cell that equals the one in the key's previous row. */
const SAME = 0;

/** A bar shows all of a key's changing values if there are no more than this. */
const FEW_COLUMNS = 3;

export class HistoryModel {
  constructor(data) {
    this.title = data.title;
    this.isUtc = data.utc;
    this.columns = data.columns;
    this.roles = data.roles;
    this.lanes = data.lanes.map(readLane);
    this.extent = extentOf(this.lanes.flatMap((lane) => lane.rows));
    /** Null if the history was not checked. */
    this.findings = data.findings?.map((finding) => readFinding(finding, this.lanes)) ?? null;
  }

  /** The columns besides the key and the period. */
  get attributes() {
    const { keys, from, to } = this.roles;
    return [...this.columns.keys()].filter((c) => c !== from && c !== to && !keys.includes(c));
  }

  /** The tracked columns in which a row differs from the key's previous version. */
  changedIn({ values, previous }) {
    return previous === null
      ? []
      : this.roles.tracked.filter((column) => values[column] !== previous.values[column]);
  }

  /** The tracked columns that ever change for a key. */
  changingIn(lane) {
    const changes = (c) => lane.rows.some((row) => row.values[c] !== lane.rows[0].values[c]);
    return (lane.changing ??= this.roles.tracked.filter(changes));
  }

  /** The text on a version's bar. */
  labelOf(lane, row) {
    const changing = this.changingIn(lane);
    const choices = [changing.length > FEW_COLUMNS ? this.changedIn(row) : [], changing];
    const columns = choices.find((choice) => choice.length > 0) ?? this.roles.tracked;
    return columns.map((column) => row.values[column] ?? "NULL").join(", ");
  }

  /** The keys that hold a text: first one that equals it, then those that start with it. */
  search(text, onlyFlawed) {
    const lanes = onlyFlawed ? this.lanes.filter((lane) => lane.isFlawed) : this.lanes;
    const wanted = text.trim();
    if (wanted === "") {
      return lanes;
    }
    const lower = wanted.toLowerCase();
    const tests = [
      (lane) => lane.name === wanted,
      (lane) => lane.lowerName === lower,
      (lane) => lane.key.some((part) => part?.toLowerCase() === lower),
      (lane) => lane.lowerName.startsWith(lower),
      () => true,
    ];
    const ranks = tests.map(() => []);
    for (const lane of lanes) {
      if (lane.lowerName.includes(lower)) {
        ranks[tests.findIndex((test) => test(lane))].push(lane);
      }
    }
    return ranks.flat();
  }
}

function readLane([key, ...encoded]) {
  const rows = [];
  let previous = null;
  for (const [start, end, ...cells] of encoded) {
    const row = periodOf(start, end);
    const above = rows.at(-1)?.values;
    row.values = cells.map((cell, column) => (cell === SAME ? above[column] : cell));
    row.number = rows.length + 1;
    row.previous = previous;
    rows.push(row);
    previous = row.kind === "version" ? row : previous;
  }
  const { periods, overlaps, tracks } = arrange(rows);
  const name = key.map((part) => part ?? "NULL").join(", ");
  // Rows without a key do not describe one thing, so they have no gaps or overlaps.
  const isKey = !key.includes(null);
  return {
    id: JSON.stringify(key),
    key,
    name,
    lowerName: name.toLowerCase(),
    rows,
    periods: isKey ? periods : rows,
    overlaps: isKey ? overlaps : [],
    tracks,
    findings: 0,
    isFlawed: periods.length > rows.length,
    changing: null,
  };
}

function readFinding({ problem, detail, lane: laneIndex, row: rowIndex }, lanes) {
  const lane = lanes[laneIndex];
  const row = lane.rows[rowIndex] ?? null;
  const period = problem === "GAP" ? gapAfter(row, lane) : row;
  lane.findings++;
  lane.isFlawed = true;
  if (period !== null) {
    period.isFaulty = true;
    (period.problems ??= []).push(problem);
  }
  return { problem, detail, lane, period };
}

function gapAfter(row, lane) {
  lane.gapsByStart ??= new Map(
    lane.periods.filter((period) => period.kind === "gap").map((gap) => [gap.from, gap]),
  );
  return lane.gapsByStart.get(row?.to) ?? null;
}
