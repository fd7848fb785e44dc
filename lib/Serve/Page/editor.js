// The source's text area, with its line numbers.

import { byId, element } from "./dom.js";

const area = byId("source");
const numbers = byId("numbers");
/** The server's limit, in Request.h. */
const LARGEST_KIB = 256;

function renumber() {
  const count = area.value.split("\n").length;
  const text = Array.from({ length: count }, (_, n) => n + 1).join("\n");
  if (numbers.textContent !== text) numbers.textContent = text;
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

/** Keeps out a paste that the server would refuse, and that is slow to show. */
export function onRefusal(listener) {
  area.addEventListener("paste", (event) => {
    if (event.clipboardData.getData("text").length <= LARGEST_KIB * 1024) return;
    event.preventDefault();
    listener(`That text is larger than ${LARGEST_KIB} KiB. ` +
      "Paste less, or use 'apb annotate'.");
  });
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
