// Draws one entry: a run, or a case with the runs of both systems.

const MARKS = {
  blocker: ["Blocker", "fail"],
  missing: ["Missing", "fail"],
  new: ["New", "fail"],
  common: ["Too common", "fail"],
  disagrees: ["Disagrees", "unknown"],
  broke: ["Broke", "fail"],
  failed: ["Failed", "fail"],
  flagged: ["Flagged", "fail"],
  unknown: ["Unknown", "unknown"],
  warned: ["Warning", "warning"],
  mended: ["Mended", "pass"],
  passed: ["Passed", "pass"],
};
const OUTCOME_OF_TRIAL = { fail: "failed", unknown: "unknown", warning: "warning" };
/** For each system, the keys of its trial and its step in the address. */
const SYSTEMS = [
  { name: "Baseline", trial: "baseline-trial", step: "baseline-step" },
  { name: "Candidate", trial: "trial", step: "step" },
];

function pill(mark, entry) {
  if (mark === "mended" && entry.marks.includes("flagged")) return element("span.pill.skip", "Partly mended");
  return element(`span.pill.${MARKS[mark][1]}`, MARKS[mark][0]);
}

/** Of several trials, the one with the gravest finding that the filters ask for is shown first. */
function trialsOf(entry, view) {
  return entry.sides.map((runs, at) => {
    const asked = Number(view[SYSTEMS.at(at - entry.sides.length).trial]) - 1;
    if (runs[asked]) return asked;
    const ranks = runs.map((run) => Math.min(...wantedOf(run.findings, view).map((finding) => finding.rank)));
    return ranks.indexOf(Math.min(...ranks));
  });
}

/** Gives the elements, the last system's `Side`, and a function that goes to the address's step once they are shown. */
async function drawEntry(entry, explorer) {
  const { view, opinions } = explorer;
  const tags = entry.tags.map((tag) => element("span.pill.skip", tag));
  const title = element("div", element("h3", entry.id), entry.marks.map((mark) => pill(mark, entry)), tags);
  const trials = trialsOf(entry, view);
  let arrive, last;
  const sides = entry.sides.map(async (runs, at) => {
    const system = SYSTEMS.at(at - entry.sides.length);
    const heading = entry.sides.length > 1 && element("h4", system.name);
    const run = runs[trials[at]];
    if (!run) return element("div.side", element("header", heading), element("p.empty", "It has no run for this case."));
    const onStep = (step) => explorer.note({ step: "", "baseline-step": "", [system.step]: step });
    // Labels and waivers are for the candidate's runs.
    const side = new Side(run, system === SYSTEMS[0] ? null : opinions, onStep);
    if (system !== SYSTEMS[0]) last = side;
    const [above, body] = await side.draw(system === SYSTEMS[0] ? { ...view, tab: "" } : view);
    if (view[system.step]) arrive = () => side.goTo(Number(view[system.step]));
    const choice = runs.length > 1 && drawTrials(runs, trials[at], system, explorer);
    return element("div.side", element("div", element("header", heading, element("code", run.place), choice), above), body);
  });
  const header = element("header", title, entry.sides.length > 1 && element("p", entry.request));
  const back = button(".back", () => explorer.leaveDetail(), "Back to the list");
  return [[header, element("div.sides", await Promise.all(sides)), back], last, arrive];
}

function drawTrials(runs, chosen, system, explorer) {
  const label = (run, at) => `Trial ${run.trial ?? at + 1}: ${OUTCOME_OF_TRIAL[worstOf(run.findings)] ?? "passed"}`;
  const choice = element("select", runs.map((run, at) => element("option", label(run, at))));
  const onchange = async () => {
    explorer.note({ [system.trial]: choice.selectedIndex + 1, step: "", "baseline-step": "" });
    await explorer.drawDetail();
    byId(system.trial)?.focus();
  };
  return Object.assign(choice, { id: system.trial, selectedIndex: chosen, ariaLabel: `Trial of the ${system.name.toLowerCase()}`, onchange });
}
