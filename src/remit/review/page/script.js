"use strict";

const PATIENCE_SECONDS = 10;

const form = document.querySelector("form");
let isUnsaved = false;

function contents() {
  const sent = { scores: {} };
  for (const [name, value] of new FormData(form)) {
    if (name.startsWith("score:")) sent.scores[name.slice("score:".length)] = Number(value);
    else sent[name] = value;
  }
  if (sent.label !== "bad") delete sent.cause;
  return JSON.stringify(sent);
}

// The page moves on only once the server has the scores on its disk. Until then they stay in the form.
async function save(event) {
  event.preventDefault();
  const button = form.querySelector(".button");
  if (button.disabled) return;
  const action = button.textContent;
  Object.assign(button, { disabled: true, textContent: "Saving…" });
  showProblem("");
  try {
    const signal = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
    const answer = await fetch(location.href, { method: "POST", body: contents(), signal });
    if (answer.ok) {
      const { next } = await answer.json();
      isUnsaved = false;
      return location.assign(next);
    }
    showProblem(`Not saved: ${await answer.text()}`, answer.headers.get("Revision"));
  } catch (error) {
    showProblem(
      error.name === "TimeoutError"
        ? `Not saved yet: the server has not answered for ${PATIENCE_SECONDS} seconds. It is safe to save again.`
        : "Not saved: the server does not answer. Start `remit review` again, and open its new link in another tab.",
    );
  }
  Object.assign(button, { disabled: false, textContent: action });
}

// With the revision of a newer save, the reviewer chooses which of the two stands.
function showProblem(text, revision = null) {
  form.querySelector(".problem").textContent = text;
  form.querySelector(".conflict").hidden = !revision;
  form.querySelector("#replace").onclick = () => {
    form.elements.revision.value = revision;
    form.requestSubmit();
  };
}

function reload() {
  isUnsaved = false;
  location.reload();
}

// A digit scores the dimension that has the focus, or else the first without a score, and moves to the next.
function score(digit) {
  const scales = [...form.querySelectorAll(".scale")];
  const focused = document.activeElement;
  const scale =
    focused.closest(".scale") ??
    scales.find((each) => !each.querySelector(":checked")) ??
    (form.contains(focused) ? null : scales[0]);
  if (!scale) return;
  scale.querySelectorAll("input")[digit].click();
  const next = scales[scales.indexOf(scale) + 1] ?? form.querySelector(".label") ?? form.querySelector("footer");
  // A ring around one of the choices would look like a suggestion, so the whole group takes the focus.
  (next.querySelector(".button") ?? next).focus();
  next.scrollIntoView({ block: "nearest" });
}

function press(event) {
  if (event.isComposing) return;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey || event.target.matches("select"))) {
    event.preventDefault();
    return form.requestSubmit();
  }
  const isTyping = event.target.matches("textarea, select, input:not([type=radio])");
  if (isTyping && event.key === "Escape") return event.target.blur();
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const label = { g: "good", b: "bad" }[event.key];
  if (/^[012]$/.test(event.key)) score(Number(event.key));
  else if (label) form.querySelector(`[name=label][value=${label}]`)?.click();
  else if (["s", "Escape"].includes(event.key)) form.querySelector(`[data-key=${event.key}]`)?.click();
  else if (event.key === "Enter" && !event.target.matches("a, button, summary")) form.requestSubmit();
  else return;
  event.preventDefault();
}

if (form) {
  form.addEventListener("submit", save);
  form.addEventListener("input", () => (isUnsaved = true));
  form.querySelector("#reload").addEventListener("click", reload);
  document.addEventListener("keydown", press);
  // A result that was opened with the mouse must not keep the focus, or Enter would only close it again.
  document.addEventListener("click", (event) => event.detail && event.target.closest("summary")?.blur());
  addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
