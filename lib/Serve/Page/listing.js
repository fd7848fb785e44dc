// The annotated code, in one row for each nest, with its loops' cards beside it.

import { element } from "./dom.js";
import { toneOf, verdictCard } from "./verdicts.js";

// In lines. Of a long listing, only the rows and blocks in view are laid out.
const LONG = 1000;
const BLOCK = 200;

const TOKEN = new RegExp([
  /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|$))/,
  /(?<pragma>#[ \t]*pragma[ \t]+(?:omp|acc)\b(?:.*\\\r?\n)*.*)/,
  /(?<string>"(?:\\.|[^"\\\n])*"?)/,
  /(?<keyword>\b(?:break|case|continue|do|else|for|goto|if|return|switch|while)\b)/,
  /'(?:\\.|[^'\\\n])'|\w+|[^]/,
].map((part) => part.source).join("|"), "g");

/** One element for each line of `code`. */
function colouredLines(code) {
  const lines = [element("code")];
  const add = (text, kind) => text.split(/\r?\n/).forEach((part, number) => {
    if (number > 0) lines.push(element("code"));
    if (part) lines.at(-1).append(kind ? element(`span.${kind}`, part) : part);
  });
  let done = 0;
  for (const { 0: text, groups, index } of code.matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name]);
    if (!kind) continue;
    add(code.slice(done, index));
    add(text, kind);
    done = index + text.length;
  }
  add(code.slice(done));
  return lines;
}

/** The lines that come from each line of the source, which count from 1. */
function linesBySource({ code, lines }) {
  const texts = colouredLines(code);
  if (code.endsWith("\n")) texts.pop();
  const bySource = [[]];
  texts.forEach((text, number) => {
    const { source, added } = lines[number];
    const line = element(added ? "div.line.added" : "div.line", text);
    line.dataset.number = added ? "+" : source;
    // A line that is too long goes on further in than it starts.
    const indent = text.textContent.match(/^[ \t]*/)[0].replaceAll("\t", "    ").length;
    line.style.setProperty("--indent", `${Math.min(indent, 16) + 4}ch`);
    (bySource[source] ??= []).push(line);
  });
  return bySource;
}

/** Groups loops that overlap. Each group has a `first` and a `last` line. */
function nestsOf(loops) {
  const nests = [];
  for (const loop of loops.toSorted((a, b) => a.extent.first - b.extent.first)) {
    if (!(loop.extent.first <= nests.at(-1)?.last))
      nests.push({ ...loop.extent, loops: [] });
    const nest = nests.at(-1);
    nest.last = Math.max(nest.last, loop.extent.last);
    nest.loops.push(loop);
  }
  return nests;
}

/** Marks the loop's first line, and all of them while its card is pointed at. */
function linkedCard(loop, bySource) {
  const { first, last } = loop.extent;
  const card = verdictCard(loop);
  bySource[first]?.findLast((line) => !line.matches(".added"))
    ?.classList.add("loop", toneOf(loop));
  const highlight = (isOn) => () => bySource.slice(first, last + 1).flat()
    .forEach((line) => line.classList.toggle("chosen", isOn));
  for (const event of ["pointerenter", "focusin"])
    card.addEventListener(event, highlight(true));
  for (const event of ["pointerleave", "focusout"])
    card.addEventListener(event, highlight(false));
  return card;
}

const blocksOf = (lines) => Array.from({ length: Math.ceil(lines.length / BLOCK) },
  (_, n) => element("div.block", lines.slice(n * BLOCK, (n + 1) * BLOCK)));

export function listing(answer) {
  const bySource = linesBySource(answer);
  const nests = nestsOf(answer.loops);
  const code = (from, to) => element("div", blocksOf(bySource.slice(from, to).flat()));
  return element(answer.lines.length > LONG ? "div.listing.long" : "div.listing",
    element("div.row", code(0, nests[0]?.first)),
    nests.map(({ first, last, loops }, number) => element("div.row",
      code(first, last + 1),
      element("div.cards", loops.map((loop) => linkedCard(loop, bySource))),
      code(last + 1, nests[number + 1]?.first))));
}
