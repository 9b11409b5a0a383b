// A reader marks findings as right or wrong, and copies the labels and waivers that follow.

const STORAGE_KEY = "remit-opinions";
const WAIVER_DAYS = 30;

/** As JSON, which YAML reads too once these characters are escaped. */
const quoted = (text) => JSON.stringify(text).replace(/[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g, spell);

class Opinions {
  constructor(entries) {
    this.runs = entries.flatMap((entry) => entry.sides.at(-1)).filter((run) => run.findings.length);
    this.given = this.stored();
    byId("opinions").append(
      element("span"),
      copier("Copy labels", () => this.runs.map((run) => this.labelOf(run)).join("")),
      copier("Copy waivers", () => waiversFor(this.runs.flatMap((run) => this.marked(run, "wrong").map((each) => [each, run])))),
    );
    this.update();
  }

  /** The browser keeps them by a hash of the finding, and so holds none of its text. It may refuse to. */
  stored() {
    try {
      return { ...JSON.parse(localStorage.getItem(STORAGE_KEY)) };
    } catch {
      return { ...this.given };
    }
  }

  give(finding, opinion) {
    this.given = { ...(this.isUnsaved ? this.given : this.stored()), [finding.key]: opinion };
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(this.given));
    } catch {
      this.isUnsaved = true;
    }
    this.update();
  }

  marked(run, opinion) {
    return run.findings.filter((finding) => !finding.waiver && this.given[finding.key] === opinion);
  }

  /** One finding that is right makes a run bad. It is good only if all are wrong. A warning flags no run, so it has no say. */
  labelOf(run) {
    const opinions = run.findings.filter(flags).map((finding) => this.given[finding.key]);
    const isGood = !run.more && opinions.length && opinions.every((opinion) => opinion === "wrong");
    const label = opinions.includes("right") ? "bad" : isGood && "good";
    return label ? `{"id": ${quoted(run.id)}, "label": "${label}"}\n` : "";
  }

  update() {
    const [right, wrong] = ["right", "wrong"].map((opinion) => this.runs.flatMap((run) => this.marked(run, opinion)).length);
    const [said, labels, waivers] = byId("opinions").children;
    const kept = this.isUnsaved ? "Copy them before you close the page." : "Only this browser keeps them.";
    said.textContent = `You have marked ${count(right, "finding")} as right and ${number(wrong)} as wrong. ${kept}`;
    labels.hidden = !this.runs.some((run) => this.labelOf(run));
    waivers.hidden = !wrong;
    byId("opinions").hidden = !(right + wrong);
    for (const drawn of document.querySelectorAll(".opinion")) drawn.update();
  }

  draw(finding, run) {
    const choices = ["right", "wrong"].map((opinion) => {
      const isChosen = () => this.given[finding.key] === opinion;
      return Object.assign(button("", () => this.give(finding, isChosen() ? undefined : opinion), opinion), { isChosen });
    });
    const copiers = element("span");
    const update = () => {
      for (const choice of choices) choice.ariaPressed = choice.isChosen();
      const opinion = this.given[finding.key];
      const offers = [
        ["Copy label", opinion && this.labelOf(run)],
        ["Copy waiver", opinion === "wrong" && waiversFor([[finding, run]])],
        ["Copy waiver for all runs", opinion === "wrong" && !isMasked(finding.message) && waiversFor([[finding]])],
      ];
      copiers.replaceChildren(...offers.filter(([, text]) => text).map(([name, text]) => copier(name, () => text)));
    };
    update();
    return Object.assign(element("div.opinion", "This finding is", choices, copiers), { update });
  }
}

/** Waivers are matched before secrets are masked, so a masked text would match nothing. */
const isMasked = (text) => text.includes("[secret]");

/** Takes pairs of a finding and its run. Without a run, the waiver is for the same message in all of them. */
function waiversFor(pairs) {
  const expires = new Date(Date.now() + WAIVER_DAYS * 864e5).toISOString().slice(0, 10);
  const entries = pairs.map(([{ code, message, tool, step }, run]) => {
    const text = (value) => value && !isMasked(value) && quoted(value);
    // A case is run again, and its steps then change.
    const where = run && { run: quoted(run.case ?? run.id), step: !run.case && step };
    const fields = { ...where, code, tool: text(tool), message: text(message), reason: "A false alarm", expires };
    const lines = Object.entries(fields).filter(([, value]) => value).map((field) => field.join(": "));
    return `  - ${lines.join("\n    ")}\n`;
  });
  return `waivers:\n${[...new Set(entries)].join("")}`;
}

/** What is copied is shown too, selected, since a browser may keep a page from the clipboard. */
function copier(name, textOf) {
  const copy = async () => {
    const text = textOf();
    const shown = element("pre.copied", text);
    made.parentElement.querySelector(".copied")?.remove();
    made.parentElement.append(shown);
    try {
      await navigator.clipboard.writeText(text);
      shown.dataset.state = "Copied";
    } catch {
      getSelection().selectAllChildren(shown);
      shown.dataset.state = "Copy this";
    }
  };
  const made = button("", copy, name);
  return made;
}
