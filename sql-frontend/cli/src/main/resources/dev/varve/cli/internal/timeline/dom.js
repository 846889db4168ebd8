// Builds elements. Strings become text nodes, so no data is ever parsed as HTML.

export const byId = (id) => document.getElementById(id);

/** The data that the command put in the page. */
export const pageData = () => JSON.parse(byId("data").textContent);

/** An element with the given properties. Children may be in arrays; null and false are left out. */
export function el(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  fill(node, ...children);
  return node;
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(2).filter((child) => child !== null && child !== false));
}

/** The names whose conditions hold, as the value of `className`. */
export const classes = (conditions) =>
  Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");

/** A cell's value. NULL and empty text look different from any text that spells them. */
export function value(text, tag = "span") {
  return text === null || text === ""
    ? el(tag, { className: "value absent" }, text === null ? "NULL" : "empty")
    : el(tag, { className: "value" }, text);
}

/** A value, after the one that it replaced. */
export const change = (before, after) => [value(before, "del"), " → ", value(after, "ins")];

export const number = (n) => n.toLocaleString("en");

export const count = (n, noun, plural = `${noun}s`) => `${number(n)} ${n === 1 ? noun : plural}`;

/** Wraps a function so that it runs only when its arguments differ from those of the last call. */
export function whenChanged(compute) {
  let last = null;
  let result;
  return (...inputs) => {
    if (last === null || inputs.some((input, i) => input !== last[i])) {
      last = inputs;
      result = compute(...inputs);
    }
    return result;
  };
}
