// The source's text area, with its line numbers.

import { byId, element } from "./dom.js";

const area = byId("source");
const numbers = byId("numbers");
// Keeps the page responsive after a paste that is too large to send anyway.
const MOST_NUMBERS = 99999;

function renumber() {
  const count = Math.min(area.value.split("\n").length, MOST_NUMBERS);
  numbers.textContent = Array.from({ length: count }, (_, n) => n + 1).join("\n");
  numbers.scrollTop = area.scrollTop;
}

area.addEventListener("input", renumber);
area.addEventListener("scroll", () => (numbers.scrollTop = area.scrollTop));

export const getSource = () => area.value;

export function setSource(text) {
  area.value = text;
  area.scrollTo(0, 0);
  renumber();
}

export function onEdit(listener) {
  area.addEventListener("input", listener);
}

function selectLine(number) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, number - 1)
    .reduce((sum, line) => sum + line.length + 1, 0);
  area.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  area.focus();
  const height = parseFloat(getComputedStyle(area).lineHeight);
  area.scrollTo(0, number * height - area.clientHeight / 2);
}

/** A button that selects a line of the source. */
export function lineLink(number, text = `line ${number}`) {
  const link = element("button.link", text);
  link.title = "Select this line in the source";
  link.addEventListener("click", () => selectLine(number));
  return link;
}
