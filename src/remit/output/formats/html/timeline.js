// Draws one run, or one case with the runs of both systems. A log's text only ever becomes a text node.

const INVISIBLE = /(?![\n\t\u200c\u200d])[\p{Cc}\p{Cf}]/gu;
const BETWEEN_WORDS = String.raw`[^\p{L}\p{N}]*`;
const MOST_JUMPS = 5;
const OUTCOME_TONES = { error: "fail", refused: "fail", unknown: "unknown" };
const NOTED = ["unknown", "warning", "new", "known"];
const MARKS = {
  blocker: ["Blocker", "fail"],
  missing: ["Missing", "fail"],
  new: ["New", "fail"],
  disagrees: ["Disagrees", "unknown"],
  broke: ["Broke", "fail"],
  failed: ["Failed", "fail"],
  flagged: ["Flagged", "fail"],
  unknown: ["Unknown", "unknown"],
  mended: ["Mended", "pass"],
  passed: ["Passed", "pass"],
};

/** Control and invisible characters are spelt out, so that none can hide or reorder what is around it. */
function visible(text) {
  const spell = (character) => `\\u${character.codePointAt(0).toString(16).padStart(4, "0")}`;
  return text.replaceAll("\r\n", "\n").replace(INVISIBLE, spell);
}

/** `element("li.step.user", ...children)`. Children that are empty or false are passed over. */
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.className = classes.join(" ");
  for (const child of children.flat(Infinity)) {
    if (child) made.append(typeof child === "string" ? visible(child) : child);
  }
  return made;
}

function icon(tone, label) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", `#icon-${tone}`);
  svg.setAttribute("class", `icon ${tone}`);
  Object.assign(svg, { role: "img", ariaLabel: label });
  svg.append(use);
  return svg;
}

const number = (value) => value.toLocaleString("en");
const count = (total, noun) => `${number(total)} ${noun}${total === 1 ? "" : "s"}`;
const toneOf = (finding) => (finding.waiver ? "skip" : finding.severity === "warning" ? "unknown" : finding.verdict);
const worstOf = (findings) =>
  ["fail", "unknown"].find((tone) => findings.some((each) => each.severity === "error" && toneOf(each) === tone));

function pill(mark, entry) {
  if (mark === "mended" && entry.marks.includes("flagged")) return element("span.pill.skip", "Partly mended");
  return element(`span.pill.${MARKS[mark][1]}`, MARKS[mark][0]);
}

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

async function drawEntry(entry) {
  const names = entry.sides.length > 1 ? ["Baseline", "Candidate"] : [""];
  const tags = entry.tags.map((tag) => element("span.pill.skip", tag));
  const title = element("div", element("h3", entry.id), entry.marks.map((mark) => pill(mark, entry)), tags);
  const sides = await Promise.all(entry.sides.map((runs, side) => drawSide(names[side], runs)));
  return [element("header", title, entry.request && element("p", entry.request)), element("div.sides", sides)];
}

/** Of several trials, the first that was flagged is shown first. */
async function drawSide(name, runs, trial = Math.max(0, runs.findIndex((run) => worstOf(run.findings)))) {
  const heading = name && element("h4", name);
  const run = runs[trial];
  if (!run) return element("div.side", element("header", heading), element("p.empty", "It has no run for this case."));
  const header = element("header", heading, element("code", run.place));
  const steps = element("div", await drawRun(run));
  const side = element("div.side", element("div", header, drawChecks(run.checks), drawJumps(run, steps)), steps);
  if (runs.length > 1) {
    const label = (each, at) => `Trial ${at + 1}: ${worstOf(each.findings) ? "flagged" : "passed"}`;
    const choice = element("select", runs.map((each, at) => element("option", label(each, at))));
    Object.assign(choice, { selectedIndex: trial, ariaLabel: `Trial of the ${name.toLowerCase()}` });
    choice.onchange = async () => {
      const other = await drawSide(name, runs, choice.selectedIndex);
      side.replaceWith(other);
      other.querySelector("select").focus();
    };
    header.append(choice);
  }
  return side;
}

function drawChecks(checks) {
  const applied = Object.entries(checks).filter(([, verdict]) => verdict !== "skip");
  return element("ul.checks", applied.map(([check, verdict]) => element(`li.${verdict}`, icon(verdict, verdict), check)));
}

/** A timeline is often longer than the window, so its findings are named above it. */
function drawJumps(run, steps) {
  const first = run.findings.slice(0, MOST_JUMPS).sort((one, other) => one.step - other.step);
  const jumps = first.map((finding) => {
    const at = element("span", finding.step ? `Step ${finding.step}` : "Whole run");
    const jump = element(`button.${toneOf(finding)}`, at, element("b", finding.message));
    jump.onclick = () => {
      const drawn = [...steps.querySelectorAll(".finding")].find((each) => each.finding === finding);
      const target = Object.assign(drawn.closest(".step") ?? drawn, { tabIndex: -1 });
      target.scrollIntoView({ block: "nearest" });
      target.focus({ preventScroll: true });
    };
    return jump;
  });
  const others = run.findings.length + run.more - first.length;
  return jumps.length && element("div.jumps", jumps, others && element("p", `and ${count(others, "more finding")}`));
}

async function drawRun(run) {
  const { length, steps } = run.timeline ? await unpack(run.timeline) : { length: 0, steps: [] };
  const items = [];
  let last = 0;
  for (const step of steps) {
    if (step.number > last + 1) items.push(element("li.step.gap", `${count(step.number - last - 1, "step")} left out`));
    items.push(drawStep(step, run.findings.filter((finding) => finding.step === step.number)));
    last = step.number;
  }
  const elsewhere = run.findings.filter((finding) => !steps.some((step) => step.number === finding.step));
  const isPartial = !run.timeline || run.more || steps.length < length;
  return [
    elsewhere.map((finding) => drawFinding(finding, true)),
    element("ol", items),
    isPartial && element("p.aside", element("code", "remit show"), " prints the whole run."),
  ];
}

function drawStep(step, findings) {
  const { kind, text = "", parts = [], outcome } = step;
  const marked = new Set();
  let body;
  if (kind === "call") body = drawCall(step);
  else if (kind === "retrieval") body = drawSearch(text, parts);
  else if (kind === "approval") body = element("p.said", element("b", outcome), ` ${text}`);
  else body = element("p.said", withMarks(text, findings, marked));
  const who = kind === "call" ? step.subagent && `Subagent ${step.subagent}` : kind[0].toUpperCase() + kind.slice(1);
  return element(
    `li.step.${kind}.${worstOf(findings) ?? "plain"}`,
    element("span.at", String(step.number)),
    who && element("p.who", who),
    body,
    findings.map((finding) => drawFinding(finding, !marked.has(finding) && !repeats(finding, step))),
  );
}

const repeats = ({ evidence }, { kind, text }) => kind === "retrieval" || (kind === "call" && evidence.startsWith(text));

function drawCall({ text: tool = "", parts = [], outcome, result = "", effects = [] }) {
  const isLong = parts.reduce((total, [name, value]) => total + name.length + value.length, 0) > 60;
  const named = parts.map(([name, value], at) => [element("span", at > 0 && ", ", name && `${name}: `), value]);
  const rows = parts.map(([name, value]) => [element("dt", name), element("dd", value)]);
  const call = isLong
    ? element("div", element("pre", element("b", tool)), element("dl.arguments", rows))
    : element("pre", element("b", tool), element("span", "("), named, element("span", ")"));
  const done = effects.map(([kind, target, ...notes]) => [
    element("dt", kind),
    element("dd", element("code", target), notes.map((note) => ` (${note})`)),
  ]);
  const ending = element(`b.${OUTCOME_TONES[outcome] ?? "plain"}`, outcome);
  return element(
    "div.box",
    call,
    result ? folded(ending, result, result) : element("pre", element("span", ending)),
    done.length && element("dl.effects", done),
  );
}

function drawSearch(query, passages) {
  const listed = passages.map(([id, text], at) => [at > 0 && "\n\n", element("b", id), " ", text]);
  const found = folded(element("b", `${passages.length} found`), passages.map(([id]) => id).join(", "), listed);
  return element("div.box", query && element("pre", query), found);
}

function folded(label, gist, whole) {
  return element("details", element("summary", label, element("span", ` ${gist}`)), element("pre", whole));
}

/** A finding quotes its sentence without line breaks or Markdown, perhaps cut short, so only its words are sought. */
function locate(evidence, text) {
  const words = evidence.match(/^"(.+)"$/s)?.[1].match(/[\p{L}\p{N}]+/gu);
  return words && text.match(new RegExp(String.raw`[^\s\p{L}\p{N}]{0,3}${words.join(BETWEEN_WORDS)}\S*`, "u"));
}

function withMarks(text, findings, marked) {
  const spans = findings.flatMap((finding) => {
    const match = locate(finding.evidence, text);
    if (!match) return [];
    marked.add(finding);
    return [[match.index, match.index + match[0].length, toneOf(finding)]];
  });
  const pieces = [];
  let done = 0;
  for (const [start, end, tone] of spans.sort((one, other) => one[0] - other[0])) {
    if (end <= done) continue;
    pieces.push(text.slice(done, start), element(`mark.${tone}`, text.slice(Math.max(start, done), end)));
    done = end;
  }
  return [...pieces, text.slice(done)];
}

function drawFinding(finding, withEvidence) {
  const notes = [finding.verdict, finding.severity, finding.change].filter((note) => NOTED.includes(note));
  const state = finding.waiver ? " (waived)" : notes.length ? ` (${notes.join(", ")})` : "";
  const cite = (clause, lead) => {
    const place = clause.line ? `${clause.file}:${clause.line}` : clause.file;
    return element("p", lead, element("code", clause.text), "\u2002", element("span", place));
  };
  const drawn = element(
    `div.finding.${toneOf(finding)}`,
    element("span.code", finding.code + state),
    element("b", finding.message),
    withEvidence && finding.evidence && element("p", finding.step && `Step ${finding.step}: `, element("code", finding.evidence)),
    finding.detail && element("p", finding.detail),
    finding.rule && cite(finding.rule),
    finding.waiver && cite(finding.waiver, "Waived "),
  );
  return Object.assign(drawn, { finding });
}
