// The card for one loop: its verdict, reasons, guard and ranges.

import { element } from "./dom.js";
import { lineLink } from "./editor.js";

/** Whether another loop of the nest has the directive that serves this one. */
const isCovered = (loop) =>
  loop.reasons.length > 0 &&
  loop.reasons.every(({ kind }) => ["outer-chosen", "inner-chosen"].includes(kind));

/** The class that gives a loop its colour. */
export const toneOf = (loop) => (isCovered(loop) ? "covered" : loop.verdict);

const field = (name, ...values) => [element("dt", name), element("dd", values)];

function reason({ kind, message, notes }, file) {
  const places = notes
    .filter((note) => note.line > 0)
    .map((note) => element("li.quiet",
      note.file === file ? lineLink(note.line) : `${note.file}:${note.line}`,
      `: ${note.message}`));
  return field("Reason", element("span.reason", message), " ",
    element("code.kind", `[${kind}]`), element("ul", places));
}

function hints(loop) {
  const distinct = new Set(loop.reasons.map((why) => why.hint).filter(Boolean));
  return [...distinct].map((hint) => field("Hint", hint));
}

function range({ name, written, unit, begin, end }) {
  return element("li.range", element("code", name), element("span.quiet",
    written ? " written, " : " only read, ",
    unit ? [`${unit} `, element("code.whole", `[${begin}, ${end})`)] : "limits unknown"));
}

/** Lines break between its tests, where they can. */
function guard(loop) {
  if (!loop.guard) return field("Guard", "none needed");
  const tests = loop.guard.split(/(?<=&&|\|\|) /)
    .map((test) => [element("span.whole", test), " "]);
  return field("Guard", element("code.guard", tests),
    loop.assumptions.length > 0 &&
      element("div.quiet", `checks: ${loop.assumptions.join(", ")}`));
}

function how(loop) {
  if (loop.collapsed) return field("How", "collapsed into the enclosing loop");
  if (loop.transformations.length > 0)
    return [field("How", loop.transformations.join(", ")), guard(loop)];
  if (loop.verdict === "restructured") return field("How", "with the enclosing loop");
  if (loop.verdict === "parallel") return guard(loop);
  return loop.directives.length > 0 &&
    field("Region", "the parallel loops in it share one region");
}

/** A loop that only follows another's lead starts folded. */
export function verdictCard(loop) {
  const card = element(`details.card.${toneOf(loop)}`,
    element("summary",
      element("span.badge", loop.verdict), " ",
      element("span.place", `line ${loop.extent.first}`), " ",
      element("span.quiet", "in ", element("code", loop.instantiation || loop.function))),
    element("dl", how(loop), loop.reasons.map((why) => reason(why, loop.file)),
      hints(loop),
      loop.ranges.length > 0 && field("Ranges", element("ul", loop.ranges.map(range)))));
  card.open = !isCovered(loop) && !loop.collapsed &&
    (loop.verdict !== "restructured" || loop.transformations.length > 0);
  return card;
}
