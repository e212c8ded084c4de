// How blocks and separators are drawn on the page. A tone is a colour in frame.css.
"use strict";

const DEPTH_TONES = 6;

/** For each way of colouring, a block's tone and the few letters that say the same without colour. */
const COLOURINGS = {
  role: (block) => [block.role, { navigation: "nav", information: "info", interaction: "act" }[block.role]],
  region: (block) => (block.isOverlay ? ["overlay", "overlay"] : [block.region, block.region]),
  depth: (block) => [`depth ${Math.min(block.depth, DEPTH_TONES)}${block.depth < DEPTH_TONES ? "" : "+"}`, block.name],
};

const blockMark = (block, tone, label = block.name) => ({ rect: block.rect, kind: "block", tone, label });

function separatorMark({ rect, direction, weight }, tone = "separator") {
  return { rect, kind: `separator ${direction}`, tone, label: String(weight) };
}

function leafMarks(leaves, colouring) {
  const colour = COLOURINGS[colouring];
  return colour ? leaves.map((block) => blockMark(block, ...colour(block))) : [];
}

function swatch(tone, text) {
  const element = make("span.swatch", text);
  element.dataset.tone = tone;
  return element;
}

function showLegend(marks) {
  const counts = new Map();
  for (const { tone } of marks) counts.set(tone, (counts.get(tone) ?? 0) + 1);
  const entry = (tone) => make("li", swatch(tone, tone), " ", make("span.muted", String(counts.get(tone))));
  fill(byId("legend"), [...counts.keys()].sort().map(entry));
}
