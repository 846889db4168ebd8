// The search, the filter and the "as of" controls.

import { byId, whenChanged } from "#page/dom.js";
import { placeOn } from "#page/gestures.js";
import { lengthOf, shareOf, timeAt } from "#page/range.js";
import { DAY, HOUR, MICROSECOND, MILLISECOND, MINUTE, SECOND } from "#page/time.js";
import { floor, formatInstant, parseInstant } from "#page/time.js";

const ROUND_UNITS = [DAY, HOUR, MINUTE, SECOND, MILLISECOND, MICROSECOND];
const SLIDER_STEPS = 100;

export class Controls {
  #state;
  #view = null;

  constructor(state) {
    this.#state = state;
    const unchosen = { key: null, period: null, finding: null };
    byId("search").addEventListener("input", ({ target }) =>
      state.update({ search: target.value || null, ...unchosen }, "search"),
    );
    byId("flawed").addEventListener("input", ({ target }) =>
      state.update({ flawed: target.checked || null, ...unchosen }),
    );
    byId("as-of").addEventListener("input", ({ target }) =>
      this.#setAsOf(parseInstant(target.value)),
    );
    byId("as-of").addEventListener("change", ({ target }) =>
      this.#complain(target.value.trim() !== "" && parseInstant(target.value) === null),
    );
    byId("as-of-slider").max = SLIDER_STEPS;
    byId("as-of-slider").addEventListener("input", ({ target }) =>
      this.#pointAt(target.value / SLIDER_STEPS),
    );
    byId("axis").addEventListener("click", ({ clientX }) =>
      this.#pointAt(placeOn(byId("axis"), clientX)),
    );
  }

  show(view) {
    this.#view = view;
    byId("search").value = view.search ?? "";
    byId("flawed").checked = view.flawed ?? false;
    this.#showAsOf(view.asOf);
    const slider = byId("as-of-slider");
    slider.value = view.asOf === null ? 0 : SLIDER_STEPS * shareOf(view.range, view.asOf);
    slider.ariaValueText = view.asOf === null ? "none" : formatInstant(view.asOf);
  }

  /** Text that means the instant is left as it was typed. */
  #showAsOf = whenChanged((asOf) => {
    if (parseInstant(byId("as-of").value) !== asOf) {
      byId("as-of").value = asOf === null ? "" : formatInstant(asOf);
    }
    this.#complain(false);
  });

  #complain(isInvalid) {
    byId("as-of").ariaInvalid = String(isInvalid);
    byId("as-of-error").hidden = !isInvalid;
  }

  /** Takes the roundest time that is within half a step of a place on the axis. */
  #pointAt(share) {
    const { range } = this.#view;
    const step = lengthOf(range) / BigInt(SLIDER_STEPS);
    const unit = ROUND_UNITS.find((round) => round < step) ?? 1n;
    this.#setAsOf(floor(timeAt(range, share) + unit / 2n, unit));
  }

  #setAsOf(asOf) {
    this.#state.update({ asOf, table: asOf === null ? null : "as-of" }, "as-of");
  }
}
