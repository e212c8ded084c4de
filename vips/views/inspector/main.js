// The inspector's state, and how its parts follow it.
"use strict";

const ZOOM_STEP = 1.25;
const tabs = [...document.querySelectorAll("[role=tab]")];
const visibleNodes = nodes.filter((node) => node.visible);

function blockLabel(block) {
  const shortName = block.name.replace(/^.{4,}(.{12})$/, "…$1");
  const fallback = `‹${block.nodes[0]?.tag ?? "empty"}›`;
  return [
    Object.assign(swatch(block.role, shortName), { title: `${block.name}: ${block.region}, ${block.role}` }),
    make("span.doc", { title: "Degree of coherence" }, String(block.doc)),
    make("bdi.muted", block.text.slice(0, 60) || fallback),
  ];
}

function nodeLabel(node) {
  const label = node.isText ? make("bdi", `“${node.content}”`) : make("span", make("b", node.tag), node.qualifiers);
  label.classList.add(node.visible ? "node" : "unseen");
  return label;
}

class Inspector {
  selection = null;
  panel = "details";
  filter = "";
  #leaves = [];
  /** What the user chose, which comes back when a PDoC that hid it is raised again. */
  #chosen = null;

  constructor() {
    const follow = { onSelect: (item) => this.select(item), onPoint: (item) => this.point(item) };
    this.stepper = new Stepper(this);
    this.stage = new Stage({
      onPoint: (x, y, event) => this.point(this.#itemAt(x, y, event)),
      onLeave: () => this.point(null),
      onPick: (x, y, event) => this.select(this.#itemAt(x, y, event), false),
    });
    this.blockTree = new TreeView(byId("block-tree"), {
      root: blocks[0],
      childrenOf: (block) => block.childrenAt(this.pdoc),
      labelOf: blockLabel,
      ...follow,
    });
    this.domTree = new TreeView(byId("dom-tree"), {
      root: nodes[0],
      childrenOf: (node) => node.children,
      labelOf: nodeLabel,
      ...follow,
    });
    this.blockTree.open(blocks);
    this.domTree.open(nodes.filter((node) => node.depth < 2 && node.tag !== "head"));
    this.cut();
  }

  get pdoc() {
    return byId("pdoc").valueAsNumber;
  }

  /** Cut the block tree where the slider stands. */
  cut() {
    const { pdoc } = this;
    const shown = blocksAt(pdoc);
    this.#leaves = shown.filter((block) => !block.childrenAt(pdoc).length);
    byId("pdoc-value").textContent = pdoc;
    byId("leaf-count").textContent = counted(this.#leaves.length, "block");
    this.stepper.update(shown);
    this.#showSelection();
    this.draw();
  }

  select(item, scrolls = true) {
    // A round also shows blocks that this PDoC leaves merged.
    if (item instanceof Block && item.shownAt(this.pdoc) !== item) {
      byId("pdoc").value = item.parent.doc;
      this.cut();
    }
    const hadFocus = document.activeElement.closest("[role=tabpanel]");
    this.#chosen = item;
    this.#showSelection();
    this.point(null);
    if (item) this.showPanel("details");
    if (item?.rect && scrolls) this.stage.reveal(item.rect);
    byId("details").scrollTop = 0;
    if (hadFocus) byId(this.panel).focus();
  }

  point(item) {
    this.stage.outline("hover", item === this.selection ? null : item);
    byId("pointed").textContent = item?.rect ? `${item.name}  ${describeRect(item.rect)}` : "";
  }

  showPanel(name) {
    if (name === this.panel) return;
    this.panel = name;
    for (const tab of tabs) {
      const isShown = tab.id === `${name}-tab`;
      Object.assign(tab, { ariaSelected: isShown, tabIndex: isShown ? 0 : -1 });
      byId(tab.getAttribute("aria-controls")).hidden = !isShown;
    }
    this.draw(true);
  }

  showRound(subpage) {
    this.stepper.open(subpage);
    this.showPanel("rounds");
    byId("next-step").focus();
  }

  step(offset) {
    if (this.panel !== "rounds") return this.showPanel("rounds");
    this.stepper.moveStep(offset);
    this.draw(true);
  }

  moveRound(offset) {
    this.stepper.moveRound(offset);
    this.draw(true);
  }

  draw(scrolls = false) {
    const isStepping = this.panel === "rounds";
    const { marks, rect } = isStepping ? this.stepper.show() : { marks: leafMarks(this.#leaves, byId("colouring").value) };
    if (rect && scrolls) this.stage.reveal(rect);
    this.stage.showMarks(marks);
    byId("selection").hidden = isStepping;
    showLegend(marks);
  }

  #showSelection() {
    const isBlock = this.#chosen instanceof Block;
    const item = (this.selection = isBlock ? this.#chosen.shownAt(this.pdoc) : this.#chosen);
    this.blockTree.show(isBlock ? item : item?.blockAt(this.pdoc), isBlock);
    this.domTree.show(isBlock ? item.nodes[0] : item, !isBlock);
    this.stage.outline("selection", item);
    fill(byId("details"), detailsOf(item, this));
  }

  #itemAt(x, y, event) {
    if ((byId("picking").value === "nodes") !== event.shiftKey) {
      const node = smallestAt(visibleNodes, x, y);
      return node?.isText ? node.parent : node;
    }
    return smallestAt(this.#leaves, x, y) ?? smallestAt(blocksAt(this.pdoc), x, y);
  }
}

function connectControls(app) {
  byId("pdoc").oninput = () => app.cut();
  byId("colouring").onchange = () => (app.panel === "rounds" ? app.showPanel("details") : app.draw());
  byId("zoom-out").onclick = () => app.stage.zoomBy(1 / ZOOM_STEP);
  byId("zoom-in").onclick = () => app.stage.zoomBy(ZOOM_STEP);
  byId("zoom-fit").onclick = () => app.stage.fit();
  byId("previous-round").onclick = () => app.moveRound(-1);
  byId("next-round").onclick = () => app.moveRound(1);
  byId("previous-step").onclick = () => app.step(-1);
  byId("next-step").onclick = () => app.step(1);
  tabs.forEach((tab, index) => {
    tab.onclick = () => app.showPanel(tab.getAttribute("aria-controls"));
    tab.onkeydown = ({ key }) => {
      const offset = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = offset && tabs.at((index + offset) % tabs.length);
      next?.focus();
      next?.click();
    };
  });
}

function connectKeys(app) {
  const slide = (offset) => {
    byId("pdoc").stepUp(offset);
    app.cut();
  };
  const keys = {
    "[": () => slide(-1),
    "]": () => slide(1),
    ",": () => app.step(-1),
    ".": () => app.step(1),
    "-": () => byId("zoom-out").click(),
    "+": () => byId("zoom-in").click(),
    "=": () => byId("zoom-in").click(),
    0: () => app.stage.fit(),
    b: () => byId("block-tree").focus(),
    d: () => byId("dom-tree").focus(),
    p: () => byId("stage").focus(),
    u: () => app.select(app.selection?.parent ?? app.selection),
    "?": () => byId("help").togglePopover(),
    Escape: () => byId("help").matches(":popover-open") || app.select(null),
  };
  document.addEventListener("keydown", (event) => {
    // Many keyboards type brackets with AltGr, which Windows reports as Ctrl and Alt.
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    if (!isShortcut && !event.target.matches("select, [type=search]")) keys[event.key]?.();
  });
}

const inspector = new Inspector();
connectControls(inspector);
connectKeys(inspector);
