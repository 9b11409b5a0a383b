// The filters and the list. Only the rows in view are in the document, so its length costs nothing.

const SPARE_ROWS = 8;
const NEWS = ["blocker", "missing", "new", "common", "disagrees", "broke", "mended"];
const FILTERS = { tab: "", code: "", tag: "", q: "" };
/** `nth` tells entries with the same id apart. */
const CHOICE = { id: "", nth: "", trial: "", "baseline-trial": "", step: "", "baseline-step": "" };

/** Its `view` says all that is on screen, and is kept in the address. */
class Explorer {
  constructor(entries) {
    const order = Object.keys(MARKS);
    const seen = new Map();
    const tooCommon = byId("explorer").dataset.tooCommon?.split(" ") ?? [];
    entries.forEach((entry, position) => {
      weigh(entry, tooCommon);
      const rank = Math.min(...entry.marks.map((mark) => order.indexOf(mark)));
      seen.set(entry.id, (seen.get(entry.id) ?? 0) + 1);
      Object.assign(entry, { position, rank, nth: seen.get(entry.id) });
    });
    const gravest = (entry) => entry.findings[0]?.rank ?? Number.MAX_SAFE_INTEGER;
    this.entries = entries.sort((one, other) => byRank(one, other) || gravest(one) - gravest(other));
    this.isRepeated = (id) => seen.get(id) > 1;
    this.shown = [];
    this.search = new Search();
    this.opinions = new Opinions(this.entries);
    this.noun = byId("explorer").dataset.noun;
    this.list = byId("list");
    this.rows = this.list.appendChild(element("div"));
    this.offerFilters();
    this.listen();
  }

  get rowHeight() {
    return parseFloat(getComputedStyle(this.list).getPropertyValue("--row"));
  }

  offerFilters() {
    const tally = (valuesOf) => {
      const totals = new Map();
      for (const entry of this.entries) {
        for (const value of new Set(valuesOf(entry))) totals.set(value, (totals.get(value) ?? 0) + 1);
      }
      return totals;
    };
    const marks = tally((entry) => entry.marks);
    for (const mark of ["", ...Object.keys(MARKS).filter((each) => marks.has(each))]) {
      const radio = Object.assign(element("input"), { type: "radio", name: "tab", value: mark });
      byId("marks").append(element("label", radio, MARKS[mark]?.[0] ?? "All", element("span")));
    }
    const choices = { code: tally((entry) => entry.findings.map((each) => each.group)), tag: tally((entry) => entry.tags) };
    for (const [id, totals] of Object.entries(choices)) {
      for (const value of [...totals.keys()].sort()) {
        byId(id).append(new Option(`${visible(value)} (${number(totals.get(value))})`, value));
      }
      byId(id).hidden = !totals.size;
    }
  }

  listen() {
    const { list } = this;
    document.querySelector(".filters").addEventListener("input", ({ target }) => this.filter({ [target.name]: target.value }));
    new ResizeObserver(() => this.drawRows()).observe(list);
    list.addEventListener("scroll", () => this.drawRows());
    list.addEventListener("click", ({ target }) => {
      if (!target.closest(".option")) return;
      this.move(target.closest(".option").at);
      // On a phone the timeline is under the list, perhaps out of sight.
      if (byId("detail").getBoundingClientRect().top > innerHeight * 0.75) list.scrollIntoView();
    });
    document.addEventListener("keydown", (event) => {
      const action = !(event.ctrlKey || event.metaKey || event.altKey) && this.keysAt(event.target)[event.key];
      if (!action) return;
      event.preventDefault();
      this.isKeyHeld = event.repeat;
      action();
    });
    const release = () => {
      if (!this.isKeyHeld) return;
      this.isKeyHeld = false;
      this.note({});
    };
    for (const type of ["keyup", "blur"]) window.addEventListener(type, release);
    window.addEventListener("hashchange", () => this.follow());
    document.addEventListener("click", (event) => {
      const { hash } = event.target.closest("a") ?? {};
      if (!hash || event.ctrlKey || event.metaKey || event.shiftKey) return;
      if (!hash.includes("=")) {
        // A link to a section would put its own name in the place of the run's.
        event.preventDefault();
        reveal(byId(hash.slice(1)), "start");
      } else if (hash === location.hash) this.follow();
    });
  }

  keysAt(target) {
    const by = (rows) => () => this.move(this.at + rows);
    const to = (id) => () => byId(id).focus();
    const back = byId("detail").contains(target) && { Escape: () => this.leaveDetail() };
    if (target.matches("select")) return { ...back };
    if (target.id === "search") return { Enter: to("list"), ArrowDown: to("list") };
    const next = (findings) => () => this.side?.goToNext(findings);
    const anywhere = { j: by(1), k: by(-1), n: next(1), p: next(-1), "/": to("search"), ...back };
    if (target !== this.list) return anywhere;
    const page = Math.floor(this.list.clientHeight / this.rowHeight);
    const jumps = { PageDown: by(page), PageUp: by(-page), End: by(Infinity), Home: by(-Infinity) };
    return { ...anywhere, ...jumps, ArrowDown: by(1), ArrowUp: by(-1), Enter: to("detail") };
  }

  /** A page with one entry has no list, so that leads to the top of its timeline. */
  leaveDetail() {
    byId("runs").scrollIntoView();
    (this.entries.length > 1 ? this.list : byId("detail")).focus({ preventScroll: true });
  }

  /** Shows what the address names, such as `#id=RET-004&trial=2` or `#tab=failed&q=refund`. */
  async follow() {
    const asked = new URLSearchParams(location.hash.slice(1));
    const keys = Object.keys({ ...CHOICE, ...FILTERS });
    const view = (this.view = Object.fromEntries(keys.map((key) => [key, asked.get(key) ?? ""])));
    const tabs = [...byId("marks").querySelectorAll("input")];
    // A link may come from an earlier report, which had other tabs, codes and slices.
    view.tab = Object.assign(tabs.find((tab) => tab.value === view.tab) ?? tabs[0], { checked: true }).value;
    for (const select of [byId("code"), byId("tag")]) {
      const value = view[select.name];
      if (![...select.options].some((option) => option.value === value)) select.append(new Option(`${visible(value)} (0)`, value));
      Object.assign(select, { value, hidden: select.length < 2 });
    }
    byId("search").value = view.q;
    if (!(await this.narrow())) return;
    if (keys.some((key) => asked.has(key))) this.leaveDetail();
    const isNamed = (entry) => entry.id === view.id && (!view.nth || entry.nth === Number(view.nth));
    const at = view.id ? this.shown.findIndex(isNamed) : 0;
    if (at >= 0) return this.choose(at);
    this.choose(-1, this.entries.some(isNamed) ? `These filters leave out ${view.id}.` : `This page does not hold ${view.id}.`);
  }

  note(changes) {
    Object.assign(this.view, changes);
    // Browsers ignore an address that changes as fast as a key repeats.
    if (this.isKeyHeld) return;
    const address = new URLSearchParams(Object.entries(this.view).filter(([, value]) => value));
    history.replaceState(null, "", `#${address}`);
  }

  async filter(changes) {
    const chosen = this.shown[this.at];
    Object.assign(this.view, changes);
    if (await this.narrow()) this.move(this.shown.indexOf(chosen));
  }

  /** Lists what the filters ask for. It is false if they changed again during the search. */
  async narrow() {
    const filters = (this.latest = { ...this.view });
    const { tab, code, tag, q } = filters;
    const matches = await this.search.matcher(wordsIn(q));
    if (filters !== this.latest) return false;
    const found = this.entries.filter((entry) => (!tag || entry.tags.includes(tag)) && matches(entry));
    const hasCode = (entry, tab) => !code || wantedOf(entry.findings, { tab, code, q: "" }).length;
    const under = (tab) => found.filter((entry) => (!tab || entry.marks.includes(tab)) && hasCode(entry, tab));
    for (const radio of byId("marks").querySelectorAll("input")) radio.labels[0].lastChild.textContent = number(under(radio.value).length);
    this.shown = under(tab);
    const part = this.shown.length < this.entries.length ? `${number(this.shown.length)} of ` : "";
    byId("shown").textContent = part + count(this.entries.length, this.noun);
    return true;
  }

  move(to) {
    const at = Math.max(Math.min(to, this.shown.length - 1), 0);
    const entry = this.shown[at];
    Object.assign(this.view, CHOICE);
    if (entry) {
      const trials = trialsOf(entry, this.view).map((trial, side) => entry.sides[side].length > 1 && trial + 1);
      const nth = this.isRepeated(entry.id) && entry.nth;
      Object.assign(this.view, { id: entry.id, nth, trial: trials.at(-1), "baseline-trial": trials.at(-2) });
    }
    this.note({});
    this.choose(at);
  }

  choose(at, otherwise = `No ${this.noun} matches these filters.`) {
    const { list, rowHeight } = this;
    this.at = at;
    this.drawRows();
    list.scrollTop = Math.min(at * rowHeight, Math.max(list.scrollTop, (at + 1) * rowHeight - list.clientHeight));
    this.drawRows();
    return this.drawDetail(otherwise);
  }

  async drawDetail(otherwise) {
    const entry = this.shown[this.at];
    const drawing = (this.drawing = entry ? drawEntry(entry, this) : [[element("p.empty", otherwise)]]);
    const [drawn, side, arrive] = await drawing;
    if (drawing !== this.drawing) return;
    this.side = side;
    const detail = byId("detail");
    const hadFocus = detail.contains(document.activeElement);
    detail.replaceChildren(...drawn);
    detail.scrollTop = 0;
    if (hadFocus) detail.focus({ preventScroll: true });
    highlight(detail, wordsIn(this.view.q));
    arrive?.();
  }

  drawRows() {
    const { list, shown, rowHeight } = this;
    this.rows.style.height = `${shown.length * rowHeight}px`;
    const start = Math.max(0, Math.floor(list.scrollTop / rowHeight) - SPARE_ROWS);
    const end = start + Math.ceil(list.clientHeight / rowHeight) + 2 * SPARE_ROWS;
    this.rows.replaceChildren(...shown.slice(start, end).map((entry, offset) => this.drawRow(entry, start + offset)));
    if (byId(`row-${this.at}`)) list.setAttribute("aria-activedescendant", `row-${this.at}`);
    else list.removeAttribute("aria-activedescendant");
  }

  drawRow(entry, at) {
    const wanted = wantedOf(entry.findings, this.view);
    const worst = worstOf(wanted) ?? worstOf(entry.findings) ?? (entry.marks.includes("passed") ? "pass" : "fail");
    const news = entry.marks.find((mark) => NEWS.includes(mark));
    const gist = wanted[0]?.message ?? (entry.request || entry.sides.flat()[0]?.place);
    const total = wanted.length + (wanted.length === entry.findings.length ? entry.sides.at(-1).reduce((sum, run) => sum + run.more, 0) : 0);
    const badges = element("span", news && pill(news, entry), total > 1 && element("span.pill.skip", count(total, "finding")));
    const row = element("div.option", icon(worst, worst), element("b.preview", entry.id), badges, element("small.preview", gist));
    row.style.setProperty("--at", at);
    const place = { ariaSelected: at === this.at, ariaPosInSet: at + 1, ariaSetSize: this.shown.length };
    return Object.assign(row, { at, id: `row-${at}`, role: "option", ...place });
  }
}

if (byId("explorer")) {
  const explorer = new Explorer(JSON.parse(byId("entries").textContent));
  byId("entries").remove();
  byId("no-script").remove();
  byId("explorer").hidden = false;
  explorer.follow();
}
