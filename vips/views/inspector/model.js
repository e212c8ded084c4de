// The embedded rows as objects. nodes.py, styles.py and blocks.py write them.
"use strict";

const data = JSON.parse(byId("data").textContent);
const LONGEST_EXCERPT = 300;

/** What nodes and blocks share: a place in a tree. */
class Item {
  children = [];

  constructor(parent, rect) {
    this.parent = parent;
    this.rect = rect;
    this.depth = parent ? parent.depth + 1 : 0;
    this.position = parent ? parent.children.push(this) : 1;
  }

  /** From the root down to its parent. */
  get ancestors() {
    const found = [];
    for (let item = this.parent; item; item = item.parent) found.push(item);
    return found.reverse();
  }
}

/** An item and what `childrenOf` leads to, each before its children. */
function* walk(root, childrenOf) {
  const stack = [root];
  while (stack.length) {
    const item = stack.pop();
    yield item;
    const children = childrenOf(item);
    for (let index = children.length - 1; index >= 0; index--) stack.push(children[index]);
  }
}

class DomNode extends Item {
  /** What the rules made of it, in each round that asked. */
  rulings = [];
  /** The smallest block that has it among its outermost nodes. */
  block = null;

  constructor([parent, tag, path, rect, visible, content, style]) {
    super(nodes[parent], rect);
    Object.assign(this, { tag, path, visible, content, style, isText: tag === "#text" });
  }

  get xpath() {
    return this.path.startsWith("/") ? this.path : `${this.parent.xpath}/${this.path}`;
  }

  get attributes() {
    return this.isText ? [] : this.content.map((number) => data.attributes[number]);
  }

  attribute(name) {
    return this.attributes.find((pair) => pair[0] === name)?.[1] ?? "";
  }

  /** Its id and classes, as a selector writes them. */
  get qualifiers() {
    const id = this.attribute("id");
    const classes = this.attribute("class").split(/\s+/).filter(Boolean);
    return [id && `#${id}`, ...classes.map((name) => `.${name}`)].join("");
  }

  get name() {
    return (this.tag + this.qualifiers).replace(/^(.{40}).+/su, "$1…");
  }

  /** Its computed values by name, each with the declaration behind it. */
  get values() {
    const rows = (this.style ?? []).flatMap((list) => data.valueLists[list]).map((number) => data.values[number]);
    return rows.map(([name, value, declaration, isInherited]) => ({
      name,
      value,
      isInherited,
      declaration: data.declarations[declaration],
    }));
  }

  /** For each property, the nearest ancestor that did not itself inherit it. */
  get benefactors() {
    const own = (node) => node.values.filter((value) => !value.isInherited).map(({ name }) => [name, node]);
    return new Map(this.ancestors.flatMap(own));
  }

  /** The smallest block at this PDoC that holds all of it; null if nothing of it is seen. */
  blockAt(pdoc) {
    const inner = [...walk(this, (node) => (node.block ? [] : node.children))].filter((node) => node.block);
    const outer = this.visible ? this.ancestors.findLast((node) => node.block) : null;
    const holders = (inner.length ? inner : [outer]).map((node) => node?.block).filter(Boolean);
    return holders.length ? holders.reduce(commonBlock).shownAt(pdoc) : null;
  }
}

function commonBlock(one, other) {
  while (one !== other) {
    if (one.depth > other.depth) one = one.parent;
    else other = other.parent;
  }
  return one;
}

const reasonsOf = (numbers) => numbers.map((number) => data.reasons[number]);

function rulingOf([node, rule], subpage) {
  const [action, words] = data.rules[rule];
  return { node: nodes[node], action, words, subpage };
}

class Block extends Item {
  constructor([parent, doc, rect, role, region, isOverlay, isMerged, members, text, separators, kept, rulings, why]) {
    super(blocks[parent], rect);
    Object.assign(this, { doc, role, region, isOverlay, isMerged, ownText: text, reasons: reasonsOf(why) });
    this.name = this.parent ? `${this.parent.name}${this.parent.parent ? "_" : ""}${this.position}` : "VB";
    this.nodes = members.map((number) => nodes[number]);
    this.separators = separators.map(([isHorizontal, rect, weight, reasons]) => ({
      direction: isHorizontal ? "horizontal" : "vertical",
      rect,
      weight,
      reasons: reasonsOf(reasons),
    }));
    this.kept = kept && rulingOf(kept, this.source);
    /** Those of the round for which it is the sub-page. */
    this.rulings = rulings.map((ruling) => rulingOf(ruling, this));
    for (const node of this.nodes) node.block = this;
    for (const ruling of this.rulings) ruling.node.rulings.push(ruling);
  }

  /** The sub-page of the round that made it. */
  get source() {
    let block = this.parent;
    while (block?.isMerged) block = block.parent;
    return block;
  }

  get text() {
    let text = "";
    for (const block of walk(this, (inner) => inner.children)) {
      if (block.ownText) text += `${block.ownText} `;
      if (text.length > LONGEST_EXCERPT + 2) return `${text.slice(0, LONGEST_EXCERPT).toWellFormed()}…`;
    }
    return text.trimEnd();
  }

  childrenAt(pdoc) {
    return this.doc <= pdoc ? this.children : [];
  }

  /** Itself, or the leaf that it is part of at this PDoC. */
  shownAt(pdoc) {
    return this.ancestors.find((block) => block.doc > pdoc) ?? this;
  }
}

const nodes = [];
const blocks = [];
for (const row of data.nodes) nodes.push(new DomNode(row));
for (const row of data.blocks) blocks.push(new Block(row));

const blocksAt = (pdoc) => [...walk(blocks[0], (block) => block.childrenAt(pdoc))];

/** The smallest of the items whose rectangles hold a point; of equal ones, the last. */
function smallestAt(items, x, y) {
  let best = null;
  let least = Infinity;
  for (const item of items) {
    const [left, top, width, height] = item.rect;
    if (x >= left && y >= top && x < left + width && y < top + height && width * height <= least) {
      [best, least] = [item, width * height];
    }
  }
  return best;
}
