// A tree view after the ARIA pattern. Only the rows in sight exist as elements, however many are open.
"use strict";

const ROW_HEIGHT = 22;
const SPARE_ROWS = 10;
const INDENT = 11;

class TreeView {
  #open = new Set();
  #rows = [];
  #current = null;
  #isSelected = false;
  #body = make("div", { role: "presentation" });

  /** `source` has `root`, `childrenOf(item)`, `labelOf(item)`, `onSelect(item)` and `onPoint(item or null)`. */
  constructor(element, source) {
    this.element = element;
    this.source = source;
    element.append(this.#body);
    element.addEventListener("scroll", () => this.#draw());
    element.addEventListener("keydown", (event) => this.#onKey(event));
    element.addEventListener("click", (event) => this.#onClick(event));
    element.addEventListener("pointerover", (event) => source.onPoint(this.#itemOf(event)));
    element.addEventListener("pointerleave", () => source.onPoint(null));
    new ResizeObserver(() => this.#draw()).observe(element);
  }

  open(items) {
    for (const item of items) this.#open.add(item);
    this.refresh();
  }

  refresh() {
    this.#rows = [...walk(this.source.root, (item) => (this.#open.has(item) ? this.source.childrenOf(item) : []))];
    this.#body.style.height = `${this.#rows.length * ROW_HEIGHT}px`;
    this.#draw();
  }

  /** Bring an item into sight: the selection, or its counterpart in this tree. */
  show(item, isSelected) {
    this.#current = item;
    this.#isSelected = isSelected;
    this.open(item?.ancestors ?? []);
    if (!item) return;
    const { scrollTop, clientHeight } = this.element;
    const top = this.#rows.indexOf(item) * ROW_HEIGHT;
    const isFar = top < scrollTop - 2 * ROW_HEIGHT || top > scrollTop + clientHeight + ROW_HEIGHT;
    this.element.scrollTop = isFar ? top - clientHeight / 2 : clamp(scrollTop, top + ROW_HEIGHT - clientHeight, top);
    this.#draw();
  }

  #draw() {
    const { scrollTop, clientHeight, clientWidth } = this.element;
    const first = Math.max(Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
    const items = this.#rows.slice(first, first + Math.ceil(clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
    // Deep rows are indented less, so that their labels stay in sight.
    const indent = Math.min(INDENT, (0.4 * clientWidth) / Math.max(1, ...items.map((item) => item.depth)));
    this.element.removeAttribute("aria-activedescendant");
    fill(this.#body, items.map((item, offset) => this.#row(item, first + offset, indent)));
  }

  #row(item, index, indent) {
    const row = make("div.row", { role: "treeitem" }, make("span.twisty", { ariaHidden: true }), this.source.labelOf(item));
    row.dataset.index = index;
    row.ariaLevel = item.depth + 1;
    row.ariaPosInSet = item.position;
    row.ariaSetSize = item.parent?.children.length ?? 1;
    row.ariaSelected = item === this.#current && this.#isSelected;
    if (this.source.childrenOf(item).length) row.ariaExpanded = this.#open.has(item);
    if (item === this.#current) {
      row.id = `${this.element.id}-current`;
      row.classList.add("current");
      this.element.setAttribute("aria-activedescendant", row.id);
    }
    row.style.top = `${index * ROW_HEIGHT}px`;
    row.style.paddingLeft = `${item.depth * indent}px`;
    return row;
  }

  #itemOf(event) {
    return this.#rows[event.target.closest(".row")?.dataset.index] ?? null;
  }

  #toggle(item) {
    if (!this.#open.delete(item)) this.#open.add(item);
    this.refresh();
  }

  #onClick(event) {
    const item = this.#itemOf(event);
    if (!item) return;
    if (event.target.matches("[aria-expanded] > .twisty") || event.detail === 2) this.#toggle(item);
    else this.source.onSelect(item);
  }

  #onKey(event) {
    const index = this.#rows.indexOf(this.#current);
    const item = this.#rows[index];
    const hasChildren = item && this.source.childrenOf(item).length > 0;
    const isOpen = hasChildren && this.#open.has(item);
    const screen = Math.floor(this.element.clientHeight / ROW_HEIGHT);
    const goTo = (row) => this.source.onSelect(this.#rows[clamp(row, 0, this.#rows.length - 1)]);
    const action = {
      ArrowDown: () => goTo(index + 1),
      ArrowUp: () => goTo(index - 1),
      PageDown: () => goTo(index + screen),
      PageUp: () => goTo(index - screen),
      Home: () => goTo(0),
      End: () => goTo(Infinity),
      Enter: () => goTo(index),
      ArrowRight: () => (hasChildren && !isOpen ? this.#toggle(item) : goTo(index + Number(isOpen))),
      ArrowLeft: () => (isOpen ? this.#toggle(item) : goTo(this.#rows.indexOf(item?.parent))),
    }[event.key];
    if (action && !event.altKey) {
      event.preventDefault();
      action();
    }
  }
}
