// Stepping through the rounds. A step is `{name, view(app)}`, and its view has `marks`, `rect` and `content`.
"use strict";

/** The three steps on one sub-page, read back from the blocks that they made. */
class Round {
  constructor(subpage) {
    const parts = (block) => block.children.filter((child) => child.isOverlay === block.isOverlay);
    const made = [...walk(subpage, (block) => (block === subpage || block.isMerged ? parts(block) : []))];
    this.subpage = subpage;
    this.parts = parts;
    this.pool = made.filter((block) => block !== subpage && !block.isMerged);
    this.merges = lightestFirst(made.filter((block) => block.isMerged));
    this.separators = made.flatMap((block) => (block === subpage || block.isMerged ? block.separators : []));
    this.steps = [
      { name: "Pool", view: (app) => this.#poolView(app) },
      { name: "Separators", view: (app) => this.#separatorView(app) },
      ...this.merges.map((_, index) => ({
        name: `Merge ${index + 1} of ${this.merges.length}`,
        view: (app) => this.#mergeView(index, app),
      })),
      { name: "Result", view: (app) => this.#resultView(app) },
    ];
  }

  #poolView(app) {
    return {
      marks: this.pool.map((block) => blockMark(block, "pool")),
      content: [
        make("p", `The rules divide nodes from the top. The ${this.pool.length} that they keep whole are the pool.`),
        longList(this.subpage.rulings, (ruling) => rulingRow(ruling, app)),
      ],
    };
  }

  #separatorView(app) {
    const heaviestFirst = this.separators.toSorted((one, other) => other.weight - one.weight);
    return {
      marks: [...this.pool.map((block) => blockMark(block, "pool", "")), ...this.separators.map((one) => separatorMark(one))],
      content: [
        make("p", "A separator parts two blocks of the pool. The more its sides differ, the more it weighs."),
        longList(heaviestFirst, (separator) => separatorRow(separator, app, separator === heaviestFirst[0])),
      ],
    };
  }

  #mergeView(index, app) {
    const block = this.merges[index];
    const done = new Set(this.merges.slice(0, index + 1));
    const standing = [...this.pool, ...done].filter((other) => other !== block && !done.has(other.parent));
    const waiting = [this.subpage, ...this.merges.slice(index + 1)].flatMap((other) => other.separators);
    return {
      rect: block.rect,
      marks: [
        ...standing.map((other) => blockMark(other, "pool", "")),
        ...waiting.map((separator) => separatorMark(separator)),
        blockMark(block, "merged"),
        ...block.separators.map((separator) => separatorMark(separator, "crossed")),
      ],
      content: [
        make("p", `${block.children.length} blocks merge into `, itemLink(block, app), `, with a DoC of ${block.doc}.`),
        section("Separators crossed", block.separators, (one) => separatorRow(one, app, one === block.separators[0])),
      ],
    };
  }

  #resultView(app) {
    const children = this.parts(this.subpage);
    const fate = (block) => (block.childrenAt(app.pdoc).length ? "to divide" : "final");
    const row = (block) => make("div.spread", itemLink(block, app), `DoC ${block.doc}`, swatch(fate(block), fate(block)));
    return {
      marks: [
        ...children.map((block) => blockMark(block, fate(block), `${block.name} ${fate(block)}`)),
        ...this.subpage.separators.map((separator) => separatorMark(separator)),
      ],
      content: [
        make("p", "The heaviest separators are left. ", `A block with a DoC above ${app.pdoc} is final.`),
        longList(children, row),
      ],
    };
  }
}

/** Merged blocks, given outermost first, by the heaviest separator inside them, and each after its parts. */
function lightestFirst(merged) {
  const weights = new Map();
  for (const block of merged.toReversed()) {
    const inside = [...block.separators.map(({ weight }) => weight), ...block.children.map((part) => weights.get(part))];
    weights.set(block, inside.reduce((most, weight) => (weight > most ? weight : most)));
  }
  return merged.toSorted((one, other) => weights.get(one) - weights.get(other) || other.depth - one.depth);
}

class Stepper {
  #subpages = [];
  #round = null;
  #step = 0;

  constructor(app) {
    this.app = app;
  }

  /** Take the rounds that run at a PDoC, given its blocks. Stay in the present one, or go to the nearest around it. */
  update(shown) {
    this.#subpages = shown.filter((block) => block.rulings.length && block.doc <= this.app.pdoc);
    const present = this.#round?.subpage;
    if (!this.#subpages.includes(present)) {
      this.open(present?.ancestors.findLast((block) => this.#subpages.includes(block)) ?? this.#subpages[0]);
    }
  }

  open(subpage) {
    this.#round = subpage ? new Round(subpage) : null;
    this.#step = 0;
  }

  /** False if there is no such round. */
  moveRound(offset) {
    const subpage = this.#subpages[this.#subpages.indexOf(this.#round?.subpage) + offset];
    if (subpage) this.open(subpage);
    return Boolean(subpage);
  }

  moveStep(offset) {
    if (this.#round?.steps[this.#step + offset]) this.#step += offset;
    else if (this.moveRound(offset) && offset < 0) this.#step = this.#round.steps.length - 1;
  }

  /** Fill in the panel, and give what to draw on the page and where to look. */
  show() {
    const round = this.#round;
    const number = this.#subpages.indexOf(round?.subpage) + 1;
    const [isFirst, isLast] = [number <= 1, number === this.#subpages.length];
    byId("previous-round").ariaDisabled = isFirst;
    byId("next-round").ariaDisabled = isLast;
    byId("previous-step").ariaDisabled = isFirst && this.#step === 0;
    byId("next-step").ariaDisabled = isLast && !round?.steps[this.#step + 1];
    if (!round) {
      fill(byId("round-name"), "No round");
      fill(byId("step-name"));
      fill(byId("step"), make("p.hint", "Nothing is divided at this PDoC."));
      return { marks: [] };
    }
    const { name, view } = round.steps[this.#step];
    const { marks, content, rect = round.subpage.rect } = view(this.app);
    fill(byId("round-name"), `Round ${number} of ${this.#subpages.length}, on `, itemLink(round.subpage, this.app));
    fill(byId("step-name"), name);
    fill(byId("step"), content);
    return { marks: [{ rect: round.subpage.rect, kind: "subpage", tone: "sub-page" }, ...marks], rect };
  }
}
