// How grave a finding is, whether a filter wants it, and how it is drawn.

const BETWEEN_WORDS = String.raw`[^\p{L}\p{N}]*`;
const MOST_JUMPS = 5;
const NOTED = ["unknown", "warning", "new", "known"];

const toneOf = (finding) => (finding.waiver ? "skip" : finding.severity === "warning" ? "warning" : finding.verdict);
const flags = (finding) => ["fail", "unknown"].includes(toneOf(finding));
const worstOf = (findings) => ["fail", "unknown", "warning"].find((tone) => findings.some((each) => toneOf(each) === tone));
const byRank = (one, other) => one.rank - other.rank;
const toldBy = (finding) => [finding.code, finding.message, finding.evidence, finding.detail].join("\n");

/** The tabs that are about some of an entry's findings. */
const FINDINGS_OF_TAB = {
  blocker: (finding) => finding.blocker,
  new: (finding) => finding.change === "new",
  common: (finding) => finding.isTooCommon,
  broke: (finding) => finding.broke,
  failed: (finding) => toneOf(finding) === "fail",
  unknown: (finding) => toneOf(finding) === "unknown",
  warned: (finding) => toneOf(finding) === "warning",
};

/** What holds up a build is read first, whatever its code. */
const PRESSING = ["blocker", "new", "common", "broke"];
const RANKS = 2 ** 24;

/** Completes an entry with what was known only once all runs were graded, and puts what to read first at the front. */
function weigh(entry, tooCommon) {
  const urgencyOf = (finding) => [...PRESSING.map((tab) => Boolean(FINDINGS_OF_TAB[tab](finding))), true].indexOf(true);
  for (const { findings } of entry.sides.at(-1)) {
    for (const finding of findings.filter(flags)) {
      finding.isTooCommon = finding.change !== "known" && tooCommon.includes(`${finding.code}/${finding.verdict}`);
      finding.broke = entry.broke?.includes(finding.check);
    }
  }
  for (const { findings } of entry.sides.flat()) {
    for (const finding of findings) finding.rank += urgencyOf(finding) * RANKS;
    findings.sort((one, other) => urgencyOf(one) - urgencyOf(other));
  }
  entry.findings = entry.sides.at(-1).flatMap((run) => run.findings).sort(byRank);
  entry.marks.push(...["new", "common", "unknown", "warned"].filter((tab) => entry.findings.some(FINDINGS_OF_TAB[tab])));
}

/** The findings that the filters ask for. A search narrows them only if some finding has its words. */
function wantedOf(findings, { tab, code, q }) {
  const kept = findings.filter((each) => (!code || each.group === code) && (FINDINGS_OF_TAB[tab]?.(each) ?? true));
  const words = wordsIn(q);
  const found = words.length ? kept.filter((each) => words.every((word) => holds(toldBy(each), [word]))) : [];
  return found.length ? found : kept;
}

/** A timeline is often longer than the window, so its findings are named above it. */
function drawJumps(side, wanted) {
  const drawJump = (finding) => {
    const at = element("span", finding.step ? `Step ${finding.step}` : "Whole run");
    const notes = notesOn(finding);
    return button(`.${toneOf(finding)}`, () => side.goToFinding(finding), at, element("b", finding.message), notes && element("i", notes));
  };
  const { findings, more } = side.run;
  // The codes take turns for the first places, and then stand together.
  const [first, rest] = [wanted.slice(0, MOST_JUMPS), wanted.slice(MOST_JUMPS)].map((part) => part.sort(byRank).map(drawJump));
  const others = findings.length - wanted.length;
  return element(
    "div.jumps",
    first,
    rest.length && element("details", element("summary", `and ${count(rest.length, "more finding")}`), rest),
    others && element("p", `The filters leave out ${count(others, "finding")}.`),
    more && element("p", `This page leaves out ${count(more, "more finding")}.`),
  );
}

function notesOn(finding) {
  const notes = [finding.verdict, finding.severity, finding.change].filter((note) => NOTED.includes(note));
  return finding.waiver ? "waived" : notes.join(", ");
}

function drawFinding(side, finding, withEvidence) {
  const notes = notesOn(finding);
  const cite = (clause, lead) => {
    const place = clause.line ? `${clause.file}:${clause.line}` : clause.file;
    return element("p", lead, element("code", clause.text), "\u2002", element("span", place));
  };
  const detail = finding.detail.split(/\b(step [0-9]+)\b/).map((piece, at) => {
    const step = at % 2 && Number(piece.slice("step ".length));
    return finding.cites.includes(step) ? side.linkTo(step, piece) : piece;
  });
  const asked = finding.check === "approval" && side.requests.findLast((step) => step < finding.step);
  const drawn = element(
    `div.finding.${toneOf(finding)}`,
    element("span.code", finding.code, notes && ` (${notes})`),
    element("b", finding.message),
    withEvidence && finding.evidence && element("p", finding.step && `Step ${finding.step}: `, element("code", finding.evidence)),
    finding.detail && element("p", detail),
    asked && !finding.cites.includes(asked) && element("p", "The user last wrote at ", side.linkTo(asked, `step ${asked}`), "."),
    finding.rule && cite(finding.rule),
    finding.waiver ? cite(finding.waiver, "Waived ") : side.opinions?.draw(finding, side.run),
  );
  return Object.assign(drawn, { finding });
}

/** A finding quotes its sentence without line breaks or Markdown, perhaps cut short, so only its words are sought. */
function locate(quoted, text) {
  const words = quoted.match(/[\p{L}\p{N}]+/gu);
  return words && text.match(new RegExp(String.raw`[^\s\p{L}\p{N}]{0,3}${words.join(BETWEEN_WORDS)}\S*`, "u"));
}

/** Marks the sentences that findings quote, and adds those findings to `marked`. */
function withMarks(text, findings, marked) {
  const spans = findings.flatMap((finding) => {
    const match = locate(finding.evidence.match(/^"(.+)"$/s)?.[1] ?? "", text);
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
