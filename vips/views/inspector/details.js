// The attributes of the selected block or node. `app` is the Inspector of main.js.
"use strict";

const ACTIONS = { keep: "Kept whole", divide: "Divided", drop: "Dropped" };
const CRUMBS = 4;

/** Pointing at it outlines the item on the page, and pressing it selects the item. */
function itemLink(item, app, text = item.name) {
  return pointing(make("button.link", { onclick: () => app.select(item) }, text), item, app);
}

function pointing(element, item, app) {
  element.onpointerenter = element.onfocus = () => app.point(item);
  element.onpointerleave = element.onblur = () => app.point(null);
  return element;
}

function reasonTable(reasons) {
  const largest = Math.max(...reasons.map(([, share]) => Math.abs(share)));
  const row = ([name, share]) => {
    const bar = make(share < 0 ? "i.against" : "i");
    bar.style.width = `${(100 * Math.abs(share)) / largest}%`;
    return make("tr", make("th", name), make("td", `${share < 0 ? "−" : "+"}${Math.abs(share).toFixed(2)}`), make("td", bar));
  };
  return reasons.length ? make("table.reasons", reasons.map(row)) : make("p.hint", "No cue adds to its weight.");
}

function separatorRow(separator, app, open = false) {
  const { direction, rect, weight, reasons } = separator;
  const width = Math.round(direction === "horizontal" ? rect[3] : rect[2]);
  const summary = make("summary", make("b", `Weight ${weight}`), make("span.muted", ` ${direction}, ${width} px`));
  const details = make("details", { open }, summary, reasonTable(reasons));
  summary.onclick = () => app.stage.reveal(rect);
  pointing(summary, { rect, name: `weight ${weight}` }, app);
  return details;
}

function rulingRow({ node, action, words }, app) {
  return [make("b", ACTIONS[action]), " ", itemLink(node, app), make("p.muted", words)];
}

function heading(item, app) {
  const above = item.ancestors;
  const crumbs = above.slice(-CRUMBS).map((outer) => [itemLink(outer, app, outer.tag ?? outer.name), " › "]);
  return [make("p.crumbs", above.length > CRUMBS && "… › ", crumbs), make("h2", item.name)];
}

function section(title, items, rowOf) {
  return items.length > 0 && [make("h3", title, " ", make("span.muted", String(items.length))), longList(items, rowOf, 12)];
}

function roundLink(subpage, app) {
  return make("button.link", { onclick: () => app.showRound(subpage) }, `the round on ${subpage.name}`);
}

function rulingInRound({ action, words, subpage }, app) {
  return [make("b", ACTIONS[action]), " in ", roundLink(subpage, app), ".", make("p.muted", words)];
}

function originOf(block, app) {
  if (block.kept) return rulingInRound(block.kept, app);
  if (block.isMerged) {
    const across = `across ${counted(block.separators.length, "separator")} lighter than those around it.`;
    return [make("b", "Merged"), " in ", roundLink(block.source, app), `, ${across}`];
  }
  return block.isOverlay ? "It lies over the page, so it is segmented apart." : "It is the whole page.";
}

function fateOf(block, app) {
  const { doc, children, rulings } = block;
  if (!children.length) return [make("b", "A leaf"), " at any PDoC: the rules find no two blocks in it."];
  if (doc > app.pdoc) return [make("b", "A leaf"), `: its DoC of ${doc} is above the PDoC of ${app.pdoc}.`];
  return [
    [make("b", "Divided"), ` into ${children.length}`, rulings[0] && [" in ", roundLink(block, app)]],
    `: its DoC of ${doc} is not above the PDoC of ${app.pdoc}.`,
    rulings[0] && make("p.muted", rulings[0].words),
  ];
}

function blockDetails(block, app) {
  return [
    heading(block, app),
    facts([
      ["DoC", String(block.doc)],
      ["Role", swatch(block.role, block.role)],
      ["Region", swatch(block.region, block.region + (block.isOverlay ? ", over the page" : ""))],
      ["Rectangle", describeRect(block.rect)],
    ]),
    block.text && make("blockquote", { dir: "auto" }, block.text),
    make("h3", "Why"),
    make("ul.rows", make("li", originOf(block, app)), make("li", fateOf(block, app))),
    block.reasons.length > 0 && make("details", make("summary", "What gave it this DoC"), reasonTable(block.reasons)),
    section("Separators", block.childrenAt(app.pdoc).length ? block.separators : [], (one) => separatorRow(one, app)),
    section("Nodes", block.nodes, (node) => itemLink(node, app)),
  ];
}

function declarationOf({ declaration }, benefactor, app) {
  if (!declaration) return make("p.muted", "initial value");
  const [selector, property, value, isImportant, sheet] = declaration;
  return make(
    "p.muted",
    make("code", `${selector} { ${property}: ${value}${isImportant ? " !important" : ""} }`),
    make("span.sheet", { title: data.sheets[sheet] }, ` ${data.sheets[sheet].replace(/^.*\/(?=.)/, "")}`),
    benefactor && [", inherited from ", itemLink(benefactor, app)],
  );
}

function styleList(node, app) {
  const { benefactors } = node;
  const values = node.values.sort((one, other) => one.name.replace(/^-/, "~") < other.name.replace(/^-/, "~") ? -1 : 1);
  const row = (value) => [
    make("code", make("b", value.name), `: ${value.value}`),
    declarationOf(value, value.isInherited && benefactors.get(value.name), app),
  ];
  const list = make("ul.rows.styles");
  const filter = make("input", { type: "search", placeholder: "Filter", ariaLabel: "Filter styles", value: app.filter });
  filter.oninput = () => {
    app.filter = filter.value;
    const matching = values.filter(({ name }) => name.includes(app.filter.trim().toLowerCase()));
    const rows = matching.map((value) => make("li", row(value)));
    fill(list, rows.length ? rows : make("li.muted", "No declaration sets a property of that name."));
  };
  filter.oninput();
  return [make("div.titled", make("h3", "Style"), filter), list];
}

function nodeDetails(node, app) {
  const block = node.blockAt(app.pdoc);
  const styled = node.isText ? node.parent : node;
  const rulings = node.rulings.filter(({ subpage }) => subpage.doc <= app.pdoc);
  return [
    heading(node, app),
    facts([
      ["Rectangle", node.rect ? describeRect(node.rect) : "no box"],
      ["Visible", node.visible ? "yes" : "no"],
      ["Block", block && itemLink(block, app)],
      ["XPath", make("code", node.xpath)],
    ]),
    node.isText && make("blockquote", { dir: "auto" }, node.content),
    section("Rules", rulings, (ruling) => rulingInRound(ruling, app)),
    section("Attributes", node.attributes, ([name, value]) => make("code", make("b", name), `="${value}"`)),
    styled.style ? styleList(styled, app) : make("p.hint", "It has no style: it is inside an element with display: none."),
  ];
}

function detailsOf(item, app) {
  if (item instanceof Block) return blockDetails(item, app);
  if (item) return nodeDetails(item, app);
  return [
    make("p.hint", "Click the page or a row of a tree to see what it is, and why it was cut so."),
    make("p.hint", "Move the PDoC slider for coarser or finer blocks. Rounds steps through the method."),
  ];
}
