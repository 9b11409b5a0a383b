"use strict";

const form = document.querySelector("form");
let isUnsaved = false;

function contents() {
  const sent = { scores: {} };
  for (const [name, value] of new FormData(form)) {
    if (name.startsWith("score:")) sent.scores[name.slice("score:".length)] = Number(value);
    else sent[name] = name === "revision" ? Number(value) : value;
  }
  if (sent.label !== "bad") delete sent.cause;
  return JSON.stringify(sent);
}

// The page moves on only once the server has the scores on its disk. Until then they stay in the form.
async function save(event) {
  event.preventDefault();
  const button = form.querySelector("button");
  if (button.disabled) return;
  button.disabled = true;
  let problem;
  try {
    const answer = await fetch(location.href, { method: "POST", body: contents() });
    if (answer.ok) {
      isUnsaved = false;
      return location.assign((await answer.json()).next);
    }
    problem = await answer.text();
  } catch {
    problem = "the server does not answer. Start `remit review` again, and open its new link.";
  }
  form.querySelector(".problem").textContent = `Not saved: ${problem}`;
  button.disabled = false;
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
  (next.querySelector("button") ?? next).focus();
  next.scrollIntoView({ block: "nearest" });
}

function press(event) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) return form.requestSubmit();
  const isTyping = event.target.matches("textarea, select, input:not([type=radio])");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const label = { g: "good", b: "bad" }[event.key];
  if (/^[012]$/.test(event.key)) score(Number(event.key));
  else if (label) form.querySelector(`[name=label][value=${label}]`)?.click();
  else if (event.key === "s") form.querySelector("[data-key=s]")?.click();
  else if (event.key === "Enter" && !event.target.matches("a, button, summary")) form.requestSubmit();
  else return;
  event.preventDefault();
}

if (form) {
  form.addEventListener("submit", save);
  form.addEventListener("input", () => (isUnsaved = true));
  document.addEventListener("keydown", press);
  addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
