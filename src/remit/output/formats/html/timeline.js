// Draws one run: what it touched, and its steps with their findings.

const OUTCOME_TONES = { error: "fail", refused: "fail", unknown: "unknown" };
const MOST_MATCHES = 12;
const LONG_INSTRUCTIONS = 200;
const LONG_ARGUMENT = 2500;
const TOUCHED = {
  weaken: "Tests weakened",
  delete: "Deleted",
  net: "Hosts",
  write: "Written",
  run: "Commands",
  read: "Read",
};

class Side {
  /** `onStep` is told of each step that the reader goes to. */
  constructor(run, opinions, onStep) {
    Object.assign(this, { run, opinions, onStep });
  }

  /** Gives what stands above the steps, and the steps. */
  async draw(filters) {
    const { run } = this;
    const { length = 0, steps = [], touched = [], requests = [] } = run.timeline ? await unpack(run.timeline).json() : {};
    this.requests = requests;
    this.words = wordsIn(filters.q);
    this.steps = new Map(steps.map((step) => [step.number, step]));
    const items = steps.map((step, at) => {
      const skipped = step.number - (steps[at - 1]?.number ?? 0) - 1;
      return [skipped && element("li.step.gap", `${count(skipped, "step")} left out`), this.drawStep(step)];
    });
    const elsewhere = run.findings.filter((finding) => !this.steps.has(finding.step));
    const isPartial = !run.timeline || run.more || steps.length < length;
    this.body = element(
      "div",
      elsewhere.map((finding) => drawFinding(this, finding, true)),
      element("ol", items),
      isPartial && element("p.aside", element("code", "remit show --full"), " prints the whole run."),
    );
    this.wanted = wantedOf(run.findings, filters);
    const jumps = run.findings.length && drawJumps(this, this.wanted);
    return [[drawChecks(run), jumps, this.drawMatches(), this.drawTouched(touched)], this.body];
  }

  linkTo(step, text = String(step)) {
    return this.steps.has(step) ? button(".link", () => this.goTo(step), text) : text;
  }

  goTo(step) {
    const { drawn, result = "" } = this.steps.get(step) ?? {};
    if (!drawn) return;
    // An open result would part a call from its finding.
    if (!drawn.querySelector(".finding") || holds(result, this.words)) drawn.querySelector(".box > details")?.setAttribute("open", "");
    reveal(drawn);
    keepExplorerInView();
    this.onStep(step);
  }

  goToFinding(finding) {
    if (this.steps.has(finding.step)) this.goTo(finding.step);
    const drawn = [...this.body.querySelectorAll(".finding")].find((each) => each.finding === finding);
    // Under a long step, the finding is what must be in view.
    if (this.steps.has(finding.step)) drawn.scrollIntoView({ block: "nearest" });
    else reveal(drawn);
    keepExplorerInView();
    this.finding = finding;
  }

  /** Goes round the findings that the filters ask for, in the order of the timeline. */
  goToNext(by) {
    const findings = [...this.body.querySelectorAll(".finding")].map((each) => each.finding).filter((each) => this.wanted.includes(each));
    const at = findings.indexOf(this.finding);
    if (findings.length) this.goToFinding(findings.at((at < 0 ? Math.min(by, 0) : at + by) % findings.length));
  }

  drawMatches() {
    const { words } = this;
    if (!words.length) return null;
    const textOf = ({ text, parts = [], result }) => [text, ...parts.flat(), result].join("\n");
    const found = [...this.steps.values()].filter((step) => holds(textOf(step), words));
    if (!found.length) return element("p.matches", "The search matches nothing in the steps as they are shown here.");
    const links = found.slice(0, MOST_MATCHES).map((step) => [" ", this.linkTo(step.number)]);
    return element("p.matches", `The search matches ${count(found.length, "step")}:`, links, found.length > MOST_MATCHES && " …");
  }

  drawTouched(groups) {
    const drawTarget = ([name, status, steps, total]) =>
      element(
        "li",
        name === "?" ? element("span", "what the log does not name") : element("code", name),
        element("span", status !== "done" && `(${status}) `, steps.map((step) => [this.linkTo(step), " "]), total > steps.length && `and ${number(total - steps.length)} more`),
      );
    const drawn = groups.map(({ kind, targets, total }) => {
      const gist = targets.slice(0, 20).map(([name]) => name).join(", ");
      const summary = element("summary", element("b", `${TOUCHED[kind]} ${number(total)}`), element("span.preview", gist));
      return element("details", summary, element("ul", targets.map(drawTarget), total > targets.length && element("li", `and ${number(total - targets.length)} more`)));
    });
    return drawn.length && Object.assign(element("div.touched", drawn), { role: "group", ariaLabel: "What the run touched" });
  }

  drawStep(step) {
    const { kind, text = "", outcome } = step;
    const findings = this.run.findings.filter((finding) => finding.step === step.number);
    const citing = this.run.findings.filter((finding) => finding.cites.includes(step.number));
    const marked = new Set();
    let body;
    if (kind === "call") body = drawCall(step);
    else if (kind === "retrieval") body = drawRetrieval(step);
    else if (kind === "approval") body = element("p.said", element("b", outcome), ` ${text}`);
    else if (kind === "system" && text.length > LONG_INSTRUCTIONS) body = element("div.box", folded("", text, text));
    else body = element("p.said", withMarks(text, findings, marked));
    const who = kind === "call" ? step.subagent && `Subagent ${step.subagent}` : kind[0].toUpperCase() + kind.slice(1);
    const back = (finding) => button(".link", () => this.goToFinding(finding), finding.code, finding.step && ` at step ${finding.step}`);
    step.drawn = element(
      `li.step.${kind}.${worstOf(findings) ?? "plain"}${citing.length ? ".cited" : ""}`,
      element("span.at", String(step.number)),
      who && element("p.who", who),
      citing.length && element("p.citing", "Cited by", citing.map((finding) => [" ", back(finding)])),
      body,
      findings.map((finding) => drawFinding(this, finding, !marked.has(finding) && !repeats(finding, step))),
    );
    return step.drawn;
  }
}

function reveal(drawn, block = drawn.offsetHeight > innerHeight / 2 ? "start" : "nearest") {
  drawn.tabIndex = -1;
  drawn.scrollIntoView({ block });
  drawn.focus({ preventScroll: true });
}

/** Going to a step scrolls the page as well as the timeline, which would push the filters and the list away. */
const keepExplorerInView = () => byId("explorer").offsetHeight < innerHeight && byId("explorer").scrollIntoView({ block: "nearest" });

/** A check that has only warnings passes, but is not shown as clean. */
function drawChecks({ checks, findings }) {
  const applied = Object.entries(checks).filter(([, verdict]) => verdict !== "skip");
  const drawn = applied.map(([check, verdict]) => {
    const tone = worstOf(findings.filter((finding) => finding.check === check)) ?? verdict;
    return element(`li.${tone}`, icon(tone, tone), check);
  });
  return element("ul.checks", drawn);
}

const repeats = ({ evidence }, { kind, text }) => kind === "retrieval" || (kind === "call" && evidence.startsWith(text));
const leftOut = (total, noun) => total && element("p.left-out", `and ${count(total, `more ${noun}`)}`);

function drawCall({ text: tool = "", parts = [], more_parts, outcome, result = "", effects = [], more_effects }) {
  const isLong = parts.reduce((total, [name, value]) => total + name.length + value.length, 0) > 60;
  const named = parts.map(([name, value], at) => [element("span", at > 0 && ", ", name && `${name}: `), value]);
  const rows = parts.map(([name, value]) => [element("dt", name), element("dd", value.length > LONG_ARGUMENT ? folded("", value, value) : value)]);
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
    leftOut(more_parts, "argument"),
    result ? folded(ending, result, result) : element("pre", element("span", ending)),
    done.length && element("dl.effects", done),
    leftOut(more_effects, "effect"),
  );
}

function drawRetrieval({ text: query, parts = [], more_parts = 0 }) {
  const listed = parts.map(([id, text], at) => [at > 0 && "\n\n", element("b", id), " ", text]);
  const found = folded(element("b", `${parts.length + more_parts} found`), parts.map(([id]) => id).join(", "), listed);
  return element("div.box", query && element("pre", query), found, leftOut(more_parts, "passage"));
}

function folded(label, gist, whole) {
  return element("details", element("summary", label, element("span.preview", gist.slice(0, 300))), element("pre", whole));
}
