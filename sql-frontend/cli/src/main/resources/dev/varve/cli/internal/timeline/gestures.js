// Turns drags, pinches and the wheel into moves of the axis.

const DRAG_THRESHOLD = 4;
const WHEEL_PIXELS_TO_DOUBLE = 150;

/**
 * Listens within `area`. Places and distances are shares of the width of `axis`:
 * `pan(distance)` moves on in time, and `zoom(factor, place)` magnifies.
 */
export function followGestures(area, axis, { pan, zoom }) {
  const pointers = new Map();
  let isDragging = false;

  area.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) {
      pointers.clear();
      isDragging = false;
    }
    if (event.button === 0) {
      pointers.set(event.pointerId, event.clientX);
    }
  });

  area.addEventListener("pointermove", ({ pointerId, clientX, buttons }) => {
    const last = pointers.get(pointerId);
    if (last === undefined || buttons === 0) {
      return;
    }
    isDragging ||= Math.abs(clientX - last) >= DRAG_THRESHOLD;
    if (!isDragging) {
      return;
    }
    // Drawing replaces the bar under the pointer, which would end the gesture.
    area.setPointerCapture(pointerId);
    pointers.set(pointerId, clientX);
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    if (other === undefined) {
      pan((last - clientX) / axis.clientWidth);
    } else {
      const spread = (x) => Math.max(DRAG_THRESHOLD, Math.abs(x - other));
      zoom(spread(clientX) / spread(last), placeOn(axis, other));
    }
  });

  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => pointers.delete(event.pointerId));
  }

  // The wheel alone scrolls the keys. A pinch on a touchpad arrives as the wheel with Ctrl.
  area.addEventListener(
    "wheel",
    (event) => {
      const { deltaX, deltaY, clientX } = event;
      if (Math.abs(deltaX) > Math.abs(deltaY) || event.shiftKey) {
        pan((deltaX || deltaY) / axis.clientWidth);
      } else if (event.ctrlKey || event.metaKey || axis.contains(event.target)) {
        const doublings = Math.max(-2, Math.min(2, -deltaY / WHEEL_PIXELS_TO_DOUBLE));
        zoom(2 ** doublings, placeOn(axis, clientX));
      } else {
        return;
      }
      event.preventDefault();
    },
    { passive: false },
  );
}

/** The share of an element's width that lies to the left of a point. */
export function placeOn(element, clientX) {
  const { left, width } = element.getBoundingClientRect();
  return Math.max(0, Math.min(1, (clientX - left) / width));
}
