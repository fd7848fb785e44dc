// Sends the source whenever it or an option changes, and shows what comes back.

import { byId, element } from "./dom.js";
import { getSource, lineLink, onEdit, onRefusal, setSource } from "./editor.js";
import { listing } from "./listing.js";

const TYPING_PAUSE = 600;
const UNREACHABLE = "The server does not answer. Start 'apb serve' again, " +
  "and press Annotate.";

const form = byId("options");
const example = byId("example");
const output = byId("output");

/** The annotated file on show, or null. */
let shown = null;
/** What the user wrote and chose, while an example is on show. */
let own = { source: "", options: "" };
let timer;
let isSending = false;
let isOutdated = false;

const getOptions = () => new URLSearchParams(new FormData(form));

function setOptions(text) {
  const options = new URLSearchParams(text);
  for (const field of form.querySelectorAll("[name]"))
    if (field.type === "checkbox") field.checked = options.has(field.name);
    else field.value = options.get(field.name) ?? field.options[0].value;
}

function commandFor(options) {
  const language = options.get("language");
  const flags = [...options].filter(([name]) => name !== "language")
    .map(([name, value]) => (name === "target" ? `--target=${value}` : `--${name}`));
  return `apb annotate ${flags.join(" ")} input.${language}` +
    (language === "cpp" ? " -- -std=gnu++20" : "");
}

function show(status, content, file = null) {
  shown = file;
  byId("status").textContent = status;
  byId("result").replaceChildren(content);
  byId("copy").disabled = byId("download").disabled = !file;
}

/** Each place in Clang's messages becomes a link. */
function showError(message) {
  const parts = message.split(/^(input\.c(?:pp)?:\d+)/m).map((part, number) =>
    (number % 2 === 0 ? part : lineLink(Number(part.split(":")[1]), part)));
  const problem = element("pre.error", parts);
  problem.role = "alert";
  show("Not annotated", problem);
}

function showAnswer(answer, options) {
  const total = answer.loops.length;
  const parallel = answer.loops.filter((loop) => loop.verdict !== "sequential").length;
  show(total === 0 ? "No loops found"
    : `${parallel} of ${total} ${total === 1 ? "loop" : "loops"} parallel`,
  listing(answer), { name: `annotated.${options.get("language")}`, code: answer.code });
}

async function ask(source, options) {
  try {
    const reply = await fetch(`annotate?${options}`, { method: "POST", body: source });
    return await reply.json();
  } catch {
    return { error: UNREACHABLE };
  }
}

function markOutdated() {
  clearTimeout(timer);
  isOutdated = true;
  output.ariaBusy = "true";
  byId("status").textContent = "Working…";
}

/** One request is under way at a time, and an outdated answer is dropped. */
async function annotate() {
  markOutdated();
  if (isSending) return;
  const source = getSource();
  const options = getOptions();
  isOutdated = false;
  isSending = true;
  const answer = source.trim() ? await ask(source, options) : null;
  isSending = false;
  if (isOutdated) return annotate();
  output.ariaBusy = "false";
  byId("command").textContent = commandFor(options);
  if (!answer) show("", element("p.empty", "Paste some code, or choose an example."));
  else if ("error" in answer) showError(answer.error);
  else showAnswer(answer, options);
}

const getWork = () => ({ source: getSource(), options: `${getOptions()}` });

function setWork({ source, options }) {
  setSource(source);
  setOptions(options);
  annotate();
}

async function loadExample() {
  const [chosen] = example.selectedOptions;
  if (!chosen.value) return setWork(own);
  markOutdated();
  // If the server is gone, annotating what is there will say so.
  const source = await fetch(`examples/${chosen.value}`)
    .then((reply) => reply.text()).catch(getSource);
  if (chosen.selected) setWork({ source, options: chosen.dataset.options });
}

onEdit(() => {
  example.value = "";
  own = getWork();
  markOutdated();
  timer = setTimeout(annotate, TYPING_PAUSE);
});
onRefusal(showError);
form.addEventListener("change", ({ target }) => {
  if (target === example) return loadExample();
  if (!example.value) own = getWork();
  annotate();
});
byId("annotate").addEventListener("click", annotate);
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) annotate();
});

byId("copy").addEventListener("click", async ({ target }) => {
  target.textContent = await navigator.clipboard.writeText(shown.code)
    .then(() => "Copied", () => "Not allowed");
  setTimeout(() => (target.textContent = "Copy"), 1500);
});
byId("download").addEventListener("click", () => {
  const link = element("a");
  link.download = shown.name;
  link.href = URL.createObjectURL(new Blob([shown.code]));
  link.click();
  URL.revokeObjectURL(link.href);
});

// The tab keeps its work when the page is loaded again.
addEventListener("pagehide", () => {
  sessionStorage.draft = JSON.stringify({ work: getWork(), own, example: example.value });
});
if (sessionStorage.draft) {
  const draft = JSON.parse(sessionStorage.draft);
  own = draft.own;
  example.value = draft.example;
  setWork(draft.work);
} else {
  example.selectedIndex = 1;
  loadExample();
}
