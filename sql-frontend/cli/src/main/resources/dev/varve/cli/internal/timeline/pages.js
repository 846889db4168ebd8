// Shows a list of any length one page at a time. The list is one stop for Tab, and the arrow keys
// move through it, also from page to page.

import { el, fill, number } from "#page/dom.js";

export class PagedList {
  #scroller;
  #body;
  #status = el("span", { role: "status" });
  #buttons;
  #pager;
  #content = { items: [], pageSize: 1 };
  #first = 0;
  #chosen = -1;

  constructor({ scroller, body, pager }) {
    this.#scroller = scroller;
    this.#body = body;
    this.#pager = pager;
    const button = (text, name, index) =>
      el("button", { title: name, ariaLabel: name, onclick: () => this.#turnTo(index()) }, text);
    this.#buttons = [
      button("«", "First page", () => 0),
      button("‹", "Previous page", () => this.#first - 1),
      button("›", "Next page", () => this.#first + this.#content.pageSize),
      button("»", "Last page", () => Infinity),
    ];
    fill(pager, this.#status, this.#buttons);
    body.addEventListener("click", (event) => this.#click(event));
    body.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * Takes new content: { items, pageSize, draw, choose }. `draw` makes an item's element, which
   * must hold one button. `choose` is called with an item that was picked and its index.
   */
  set(content) {
    const hadFocus = this.#body.contains(document.activeElement);
    this.#content = content;
    this.#chosen = -1;
    this.#drawPage(0);
    if (hadFocus) {
      this.#scroller.focus();
    }
  }

  /** Marks an item and scrolls to it, without moving the window. -1 marks none. */
  mark(index) {
    this.#chosen = index;
    if (index >= 0) {
      this.#turnTo(index);
      const item = this.#nodeOf(index).getBoundingClientRect();
      const frame = this.#scroller.getBoundingClientRect();
      const header = this.#body.previousElementSibling?.offsetHeight ?? 0;
      const below = item.bottom - frame.top - this.#scroller.clientHeight;
      this.#scroller.scrollTop += Math.min(Math.max(0, below), item.top - frame.top - header);
    }
    this.#markNodes(index);
  }

  #nodeOf(index) {
    return this.#body.children[index - this.#first];
  }

  #indexOf(node) {
    return this.#first + [...this.#body.children].findIndex((item) => item.contains(node));
  }

  #clamp(index) {
    return Math.max(0, Math.min(index, this.#content.items.length - 1));
  }

  #turnTo(index) {
    const first = this.#clamp(index) - (this.#clamp(index) % this.#content.pageSize);
    if (first !== this.#first) {
      this.#drawPage(first);
    }
  }

  #drawPage(first) {
    const { items, pageSize, draw } = this.#content;
    const end = Math.min(first + pageSize, items.length);
    this.#first = first;
    fill(this.#body, items.slice(first, end).map(draw));
    this.#markNodes(this.#chosen);
    this.#scroller.scrollTop = 0;
    this.#pager.hidden = items.length <= pageSize;
    fill(this.#status, `${number(first + 1)}–${number(end)} of ${number(items.length)}`);
    // A button that is really disabled would lose the focus.
    this.#buttons.forEach((button, i) => {
      button.ariaDisabled = String(i < 2 ? first === 0 : end === items.length);
    });
  }

  #markNodes(tabStop) {
    const stop = this.#nodeOf(tabStop) ?? this.#body.firstElementChild;
    for (const node of this.#body.children) {
      node.ariaCurrent = node === this.#nodeOf(this.#chosen) ? "true" : null;
      node.querySelector("button").tabIndex = node === stop ? 0 : -1;
    }
  }

  #click({ target }) {
    const index = this.#indexOf(target);
    const selectsText = !getSelection().isCollapsed && target.closest("button") === null;
    if (index >= this.#first && !selectsText) {
      this.#content.choose(this.#content.items[index], index);
    }
  }

  #press(event) {
    const step = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity }[event.key];
    if (step !== undefined && event.target.matches("button")) {
      event.preventDefault();
      const index = this.#clamp(this.#indexOf(event.target) + step);
      this.#turnTo(index);
      this.#markNodes(index);
      this.#nodeOf(index).querySelector("button").focus();
    }
  }
}
