// Building elements. A page's text only ever becomes a text node or an attribute's value, never markup.
"use strict";

const byId = (id) => document.getElementById(id);

/** `make("span.muted", {title: "…"}, "text", child)`. The properties are optional, and false children are left out. */
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child) element.append(child);
  }
  return element;
}

/** A description list of `[name, value]` pairs, less those without a value. */
function facts(pairs) {
  return make("dl", pairs.filter(([, value]) => value).map(([name, value]) => [make("dt", name), make("dd", value)]));
}

/** A list that builds its rows a batch at a time. */
function longList(items, rowOf, batch = 40) {
  const list = make("ul.rows");
  const addFrom = (start) => {
    const end = start + batch;
    list.append(...items.slice(start, end).map((item) => make("li", rowOf(item))));
    if (end >= items.length) return;
    const onclick = () => {
      more.remove();
      addFrom(end);
      list.children[end].querySelector("button, summary")?.focus();
    };
    const more = make("li", make("button.link", { onclick }, `${items.length - end} more…`));
    list.append(more);
  };
  addFrom(0);
  return list;
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const describeRect = ([x, y, width, height]) => `${width} × ${height} at ${x}, ${y}`;
