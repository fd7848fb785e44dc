// Shows the warnings, the charts and the grid. PageData.cpp writes the data:
// a job's `reference` and `output` index `sources`; a loop's are spans of lines,
// [first directive, loop, last]; a warning indexes `ranks`, `jobs` and the job's
// `loops`; a `speedup` of 0 is none. Data reaches the page as text nodes only.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const MEANINGS = {
  TP: "parallel on both sides",
  TN: "sequential on both sides",
  FP: "parallel in the output only",
  DP: "parallel with a difference",
  FN: "parallel in the reference only",
  NA: "absent from one side",
};

// Spells out the characters that would hide or reorder text.
function visible(text) {
  return text.replace(
    /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (c) => `<U+${c.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`);
}

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children.flat())
    if (child) node.append(typeof child === "string" ? visible(child) : child);
  return node;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return groups;
}

const suiteOf = (job) => job.suite || ".";
const outcomeOf = (job) => job.outcome.replaceAll("-", " ");
const matches = (search, ...texts) =>
  texts.join(" ").toLowerCase().includes(search.trim().toLowerCase());

function addOptions(section, name, labels, values = labels) {
  const select = section.querySelector("form").elements[name];
  labels.forEach((label, i) => select.add(new Option(visible(label), values[i])));
}

// Fills a section with the items that pass its filters. It shows `step` of them
// and doubles that on request, so that the page stays quick however many there are.
function showList(section, { items, noun, step, passes, render }) {
  const form = section.querySelector("form");
  const list = section.querySelector(".items");
  const more = section.querySelector(".pager button");
  let passing = [];
  let shown = 0;
  function extend() {
    const end = Math.min(Math.max(step, 2 * shown), passing.length);
    for (; shown < end; shown++)
      list.append(...[render(passing[shown], passing[shown - 1])].flat());
    section.querySelector(".pager span").textContent =
      shown ? `Showing ${shown} of ${passing.length} ${noun}.`
        : items.length ? `No ${noun} pass the filters.` : `No ${noun}.`;
    more.hidden = shown === passing.length;
  }
  function refresh() {
    const filter = Object.fromEntries(new FormData(form));
    passing = items.filter((item) => passes(item, filter));
    shown = 0;
    list.replaceChildren();
    extend();
  }
  addOptions(section, "suite", [...new Set(data.jobs.map(suiteOf))].sort());
  form.hidden = items.length === 0;
  form.addEventListener("input", refresh);
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", extend);
  refresh();
}

// Sources.

function sourcePane(title, text, span, named) {
  const [first, start, last] = span ?? [];
  const pane = element("div", "", element("h4", "", title,
    start && element("span", "quiet", `, line ${start}`)));
  if (!text) {
    pane.append(element("p", "quiet", "There is no source text."));
    return pane;
  }
  const lines = text.split("\n").map((code, i) => {
    const number = i + 1;
    const line = element("div", "line", code);
    line.dataset.number = number;
    line.classList.toggle("directive", number >= first && number < start);
    line.classList.toggle("loop", number >= start && number <= last);
    line.classList.toggle("named", named.includes(number));
    return line;
  });
  const source = element("div", "source", lines);
  source.tabIndex = 0;
  pane.append(source);
  return pane;
}

function sides(job, loop, named = []) {
  const lacks = (span) => (loop && !span ? " (the loop is not there)" : "");
  return element("div", "sides",
    sourcePane("Reference" + lacks(loop?.reference),
      data.sources[job.reference], loop?.reference, []),
    sourcePane(`Output of ${job.tool}` + lacks(loop?.output),
      data.sources[job.output], loop?.output, named));
}

// Call this once the sources are laid out.
function scrollToLoops(container) {
  for (const source of container.querySelectorAll(".source")) {
    const line = source.querySelector(".directive, .loop") ??
      source.querySelector(".named");
    if (line) source.scrollTop = line.offsetTop - source.clientHeight / 6;
  }
}

// Warnings.

function verdictCommand(warning) {
  const choice = element("select", "",
    ["bug", "harmless", "reference-wrong", "clear"].map((name) => new Option(name)));
  const command = element("code");
  const copy = element("button", "", "Copy");
  function update() {
    command.textContent = visible(
      `apb verdict ${warning.id} ${choice.value} ${data.verdictArguments}`);
    copy.textContent = "Copy";
  }
  choice.addEventListener("input", update);
  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(command.textContent);
      copy.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(command);
      copy.textContent = "Selected";
    }
  });
  update();
  return element("div", "command",
    element("label", "", "Record a verdict ", choice), command, copy);
}

function bullets(notes = []) {
  return notes.length && element("ul", "", notes.map((note) => element("li", "", note)));
}

function warningBody(warning) {
  const job = data.jobs[warning.job];
  const loop = job.loops[warning.loop];
  const evidence = warning.evidence ?? [];
  const named = evidence.flatMap((run) => run.lines);
  return [
    bullets(warning.notes),
    ...evidence.map((run) => element("div", "",
      loop && element("h4", "", `Evidence: ${run.summary}`),
      run.detail && element("pre", "", run.detail.replaceAll("\r\n", "\n")))),
    sides(job, loop, named),
    named.length && element("p", "note", "! marks the lines that the run names."),
    verdictCommand(warning),
  ];
}

const rankTag = (warning) =>
  element("span", `tag rank-${warning.rank}`, data.ranks[warning.rank]);

function warningItem(warning) {
  const job = data.jobs[warning.job];
  const item = element("details", "warning", element("summary", "",
    element("code", "", warning.id), rankTag(warning), " ",
    element("strong", "", job.tool), " on ", job.program,
    element("span", "what", warning.summary,
      warning.verdict && element("strong", "", ` (${warning.verdict})`))));
  item.addEventListener("toggle", () => {
    item.append(element("div", "body", warningBody(warning)));
    scrollToLoops(item);
  }, { once: true });
  return item;
}

function showWarnings(section) {
  const states = {
    "": () => true,
    open: (warning) => !warning.dismissed,
    confirmed: (warning) => warning.verdict && !warning.dismissed,
    dismissed: (warning) => warning.dismissed,
  };
  addOptions(section, "rank", data.ranks, [...data.ranks.keys()]);
  addOptions(section, "tool", data.tools.map((tool) => tool.name));
  showList(section, {
    items: data.warnings, noun: "warnings", step: 20, render: warningItem,
    passes(warning, { rank, tool, suite, state, search }) {
      const job = data.jobs[warning.job];
      return states[state](warning) && (!rank || warning.rank === Number(rank)) &&
        (!tool || job.tool === tool) && (!suite || suiteOf(job) === suite) &&
        matches(search, warning.id, job.program, warning.summary, warning.notes);
    },
  });
  const first = section.querySelector(".warning");
  if (first) first.open = true;
}

// Speedups.

// Gives each speedup's place along a track, in percent.
function logScale(speedups) {
  const logs = speedups.filter(Boolean).map(Math.log2);
  const low = logs.reduce((a, b) => Math.min(a, b), -0.25);
  const high = logs.reduce((a, b) => Math.max(a, b), 1);
  return (speedup) => (100 * (Math.log2(speedup) - low)) / (high - low);
}

function chart(title, place, bars) {
  const cells = bars.flatMap(({ name, speedup, remark }) => {
    const track = element("div", "track");
    track.style.setProperty("--one", `${place(1)}%`);
    if (speedup) {
      const bar = element("div", speedup < 1 ? "bar slower" : "bar");
      bar.style.left = `${Math.min(place(1), place(speedup))}%`;
      bar.style.width = `${Math.abs(place(speedup) - place(1))}%`;
      track.append(bar);
    }
    return [element("span", "", name), track,
      element("span", "value", speedup && `${speedup.toFixed(2)}\u00d7 `,
        element("span", "quiet", remark))];
  });
  return element("figure", "", element("figcaption", "", title),
    element("div", "bars", cells));
}

function showSpeedups(section) {
  const programs = [...groupBy(data.jobs, (job) => job.program).values()]
    .filter((jobs) => jobs.some((job) => job.speedup));
  if (programs.length)
    section.querySelector(".means").append(chart("Geometric mean",
      logScale(data.tools.map((tool) => tool.speedup)),
      data.tools.map((tool) => ({
        ...tool, remark: `over ${tool.timed} of ${programs.length}`,
      }))));
  const place = logScale(data.jobs.map((job) => job.speedup));
  const whyNone = (job) => (job.outcome === "right" ? "not timed" : outcomeOf(job));
  showList(section, {
    items: programs, noun: "timed programs", step: 6,
    passes: ([job], { suite, search }) =>
      (!suite || suiteOf(job) === suite) && matches(search, job.program),
    render: (jobs) => chart(jobs[0].program, place, jobs.map((job) => ({
      name: job.tool, speedup: job.speedup, remark: !job.speedup && whyNone(job),
    }))),
  });
}

// The grid.

// One row for each loop of a reference, then those that only outputs have.
function gridRows() {
  for (const warning of data.warnings)
    if ("loop" in warning) data.jobs[warning.job].loops[warning.loop].warning = warning;
  return [...groupBy(data.jobs, (job) => job.program).values()].flatMap((jobs) => {
    const cells = jobs.flatMap((job) => {
      // A loop can come twice, as when a tool has split it.
      const byName = groupBy(job.loops, (loop) =>
        JSON.stringify([!loop.reference, loop.function, loop.callee, loop.ordinal]));
      return [...byName].flatMap(([name, loops]) =>
        loops.map((loop, i) => ({ job, loop, key: name + i })));
    });
    const lineOf = ([{ loop }]) => loop.reference?.[1] ?? Number.MAX_VALUE;
    return [...groupBy(cells, (cell) => cell.key).values()]
      .sort((a, b) => lineOf(a) - lineOf(b));
  });
}

function nameOf(loop) {
  return loop.callee ? `call ${loop.ordinal} of ${loop.callee} in ${loop.function}`
    : `loop ${loop.ordinal} of ${loop.function}`;
}

function openLoop({ job, loop }) {
  const dialog = document.querySelector("dialog");
  const { warning } = loop;
  const notes = [...(loop.notes ?? [])];
  if (loop.clearedGuard)
    notes.push(`cleared by running; the output is parallel if: ${loop.clearedGuard}`);
  if (loop.hidden) notes.push(`the program's outcome is: ${outcomeOf(job)}`);
  const body = warning
    ? [element("p", "", rankTag(warning), " ", warning.summary,
      warning.verdict && ` (${warning.verdict})`), ...warningBody(warning)]
    : [element("p", "", `${loop.verdict}: ${MEANINGS[loop.verdict]}`),
      bullets(notes), sides(job, loop)];
  dialog.querySelector("h3").textContent =
    visible(`${job.tool} on ${job.program}: ${nameOf(loop)}`);
  dialog.querySelector(".body").replaceWith(element("div", "body", body));
  dialog.showModal();
  scrollToLoops(dialog);
}

function gridCell(cell) {
  if (!cell) return element("td");
  const { loop } = cell;
  const isWrong = loop.warning?.rank === 0;
  const button = element("button", `tag ${loop.verdict}`, loop.verdict,
    isWrong && "!", loop.clearedGuard && "*");
  button.classList.toggle("wrong", isWrong);
  button.classList.toggle("dismissed", Boolean(loop.warning?.dismissed));
  button.title = MEANINGS[loop.verdict];
  button.addEventListener("click", () => openLoop(cell));
  return element("td", "", button);
}

function showGrid(section) {
  // A tool that leaves no snapshot has no column.
  const tools = data.tools.map((tool) => tool.name).filter((name) =>
    data.jobs.some((job) => job.tool === name && job.loops.length));
  const key = (style, label, meaning) =>
    element("span", "", element("span", `tag ${style}`, label), ` ${meaning}`);
  section.querySelector(".legend").append(
    ...Object.entries(MEANINGS).map(([name, meaning]) => key(name, name, meaning)),
    key("wrong", "FP!", "shown wrong by running"),
    key("TN", "TN*", "guarded, and cleared by running"),
    key("FP dismissed", "FP", "dismissed"));
  section.querySelector("thead tr").append(...tools.map((name) => element("th", "", name)));

  function render(cells, previous) {
    const [{ job, loop }] = cells;
    const row = element("tr", "",
      element("th", "name",
        `${loop.function}${loop.callee ? `: call of ${loop.callee}` : ""} #${loop.ordinal} `,
        element("span", "quiet", loop.reference ? `line ${loop.reference[1]}` : "added")),
      tools.map((name) => gridCell(cells.find((cell) => cell.job.tool === name))));
    if (previous?.[0].job.program === job.program) return row;
    const heading = element("th", "name", job.program);
    heading.colSpan = tools.length + 1;
    return [element("tr", "program", heading), row];
  }
  const tests = {
    "": () => true,
    finding: (loop) => !["TP", "TN"].includes(loop.verdict),
    disagree: (loop, first) => loop.verdict !== first.verdict,
    cleared: (loop) => loop.clearedGuard,
  };
  const rows = gridRows();
  for (const part of section.querySelectorAll(".legend, .grid")) part.hidden = !rows.length;
  showList(section, {
    items: rows, noun: "loops", step: 250, render,
    passes(cells, { show, suite, search }) {
      const [{ job, loop }] = cells;
      const test = tests[show] ?? ((each) => each.verdict === show);
      return cells.some((cell) => test(cell.loop, loop)) &&
        (!suite || suiteOf(job) === suite) && matches(search, job.program, loop.function);
    },
  });
}

showWarnings(document.getElementById("warnings"));
showSpeedups(document.getElementById("speedups"));
showGrid(document.getElementById("loops"));
