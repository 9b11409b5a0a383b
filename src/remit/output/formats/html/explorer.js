// The filters and the list. Only the rows in view are in the document, so its length costs nothing.

const ROW_HEIGHT = 56;
const SPARE_ROWS = 8;

const byId = (id) => document.getElementById(id);
const findingsOf = (entry) => entry.sides.at(-1).flatMap((run) => run.findings);

class Explorer {
  constructor(entries) {
    const order = Object.keys(MARKS);
    const rank = (entry) => Math.min(...entry.marks.map((mark) => order.indexOf(mark)));
    for (const entry of entries) Object.assign(entry, { rank: rank(entry), findings: findingsOf(entry) });
    this.entries = entries.sort((one, other) => one.rank - other.rank);
    this.noun = byId("explorer").dataset.noun;
    this.list = byId("list");
    this.rows = this.list.appendChild(element("div"));
    this.offerFilters();
    this.listen();
  }

  offerFilters() {
    const tally = (valuesOf) => {
      const totals = new Map();
      for (const entry of this.entries) {
        for (const value of new Set(valuesOf(entry))) totals.set(value, (totals.get(value) ?? 0) + 1);
      }
      return totals;
    };
    const marks = tally((entry) => ["", ...entry.marks]);
    for (const mark of ["", ...Object.keys(MARKS)].filter((each) => marks.has(each))) {
      const radio = Object.assign(element("input"), { type: "radio", name: "mark", value: mark, checked: !mark });
      byId("marks").append(element("label", radio, MARKS[mark]?.[0] ?? "All", element("span", number(marks.get(mark)))));
    }
    const choices = { code: tally((entry) => entry.findings.map((each) => each.code)), tag: tally((entry) => entry.tags) };
    for (const [id, totals] of Object.entries(choices)) {
      for (const value of [...totals.keys()].sort()) {
        byId(id).append(new Option(`${visible(value)} (${number(totals.get(value))})`, value));
      }
      byId(id).hidden = !totals.size;
    }
  }

  listen() {
    const { list } = this;
    document.querySelector(".filters").addEventListener("input", () => this.filter());
    new ResizeObserver(() => this.drawRows()).observe(list);
    list.addEventListener("scroll", () => this.drawRows());
    list.addEventListener("click", ({ target }) => target.closest(".option") && this.move(target.closest(".option").at));
    document.addEventListener("keydown", (event) => {
      const action = !(event.ctrlKey || event.metaKey || event.altKey) && this.keysAt(event.target)[event.key];
      if (!action) return;
      event.preventDefault();
      action();
    });
    window.addEventListener("hashchange", () => this.follow());
    // A link to the address that is already shown changes no hash.
    document.addEventListener("click", ({ target }) => target.closest("a")?.hash === location.hash && this.follow());
  }

  keysAt(target) {
    const by = (rows) => () => this.move(this.at + rows);
    const to = (id) => () => byId(id).focus();
    if (target.matches("select")) return {};
    if (target.id === "search") return { Enter: to("list"), ArrowDown: to("list") };
    const anywhere = { j: by(1), k: by(-1), "/": to("search") };
    if (target !== this.list) return anywhere;
    const page = Math.floor(this.list.clientHeight / ROW_HEIGHT);
    const jumps = { PageDown: by(page), PageUp: by(-page), End: by(Infinity), Home: by(-Infinity) };
    return { ...anywhere, ...jumps, ArrowDown: by(1), ArrowUp: by(-1), Enter: to("detail") };
  }

  /** `#id=RET-004` opens that entry, and `#tag=risk high` lists that slice. */
  follow() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    if (!wanted.has("id") && !wanted.has("tag")) return false;
    byId("marks").querySelector("input").checked = true;
    byId("code").value = byId("search").value = "";
    byId("tag").value = wanted.get("tag") ?? "";
    this.filter(wanted.get("id"));
    byId("runs").scrollIntoView();
    this.list.focus({ preventScroll: true });
    return true;
  }

  filter(wanted = null) {
    const mark = byId("marks").querySelector(":checked").value;
    const [code, tag, search] = ["code", "tag", "search"].map((id) => byId(id).value);
    const words = search.toLowerCase().match(/\S+/g) ?? [];
    const chosen = wanted ?? this.shown?.[this.at]?.id;
    this.shown = this.entries.filter(
      (entry) =>
        (!mark || entry.marks.includes(mark)) &&
        (!code || entry.findings.some((finding) => finding.code === code)) &&
        (!tag || entry.tags.includes(tag)) &&
        words.every((word) => searchable(entry).includes(word)),
    );
    this.rows.style.height = `${this.shown.length * ROW_HEIGHT}px`;
    const part = this.shown.length < this.entries.length ? `${number(this.shown.length)} of ` : "";
    byId("shown").textContent = part + count(this.entries.length, this.noun);
    const at = this.shown.findIndex((entry) => entry.id === chosen);
    if (wanted !== null && at < 0) this.choose(-1, `This page does not hold ${wanted}.`);
    else this.choose(Math.max(at, 0));
  }

  move(at) {
    if (!this.shown.length) return;
    this.choose(Math.min(Math.max(at, 0), this.shown.length - 1));
    history.replaceState(null, "", `#id=${encodeURIComponent(this.shown[this.at].id)}`);
  }

  async choose(at, otherwise = `No ${this.noun} matches these filters.`) {
    const { list } = this;
    const entry = this.shown[(this.at = at)];
    const top = at * ROW_HEIGHT;
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight));
    this.drawRows();
    const drawn = entry ? await drawEntry(entry) : [element("p.empty", otherwise)];
    if (entry !== this.shown[this.at]) return;
    byId("detail").replaceChildren(...drawn);
    byId("detail").scrollTop = 0;
  }

  drawRows() {
    const { list, shown } = this;
    const start = Math.max(0, Math.floor(list.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = start + Math.ceil(list.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
    this.rows.replaceChildren(...shown.slice(start, end).map((entry, offset) => this.drawRow(entry, start + offset)));
    if (byId(`row-${this.at}`)) list.setAttribute("aria-activedescendant", `row-${this.at}`);
    else list.removeAttribute("aria-activedescendant");
  }

  drawRow(entry, at) {
    const worst = worstOf(entry.findings) ?? (entry.marks.includes("passed") ? "pass" : "fail");
    const news = entry.marks.find((mark) => ["blocker", "missing", "new", "disagrees", "broke", "mended"].includes(mark));
    const gist = entry.findings[0]?.message ?? entry.request ?? entry.sides[0][0].place;
    const name = [icon(worst, worst), element("b", entry.id), news && pill(news, entry)];
    const row = element("div.option", name, element("small", gist));
    row.style.top = `${at * ROW_HEIGHT}px`;
    const place = { ariaSelected: at === this.at, ariaPosInSet: at + 1, ariaSetSize: this.shown.length };
    return Object.assign(row, { at, id: `row-${at}`, role: "option", ...place });
  }
}

function searchable(entry) {
  const told = (finding) => [finding.code, finding.message, finding.evidence];
  entry.text ??= [entry.id, entry.request, ...entry.tags, ...entry.findings.flatMap(told)].join("\n").toLowerCase();
  return entry.text;
}

function offerThemes() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const name = () => (byId("theme").textContent = isDark() ? "Light" : "Dark");
  byId("theme").onclick = () => {
    dataset.theme = isDark() ? "light" : "dark";
    name();
  };
  system.onchange = name;
  name();
  byId("theme").hidden = false;
}

offerThemes();
if (byId("explorer")) {
  const explorer = new Explorer(JSON.parse(byId("entries").textContent));
  byId("entries").remove();
  byId("no-script").remove();
  byId("explorer").hidden = false;
  if (!explorer.follow()) explorer.filter();
}
