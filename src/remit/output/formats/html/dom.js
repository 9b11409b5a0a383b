// Makes elements. A log's text only ever becomes a text node.

const INVISIBLE = /(?![\n\t\u200c\u200d])[\p{Cc}\p{Cf}]/gu;

const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const count = (total, noun) => `${number(total)} ${noun}${total === 1 ? "" : "s"}`;
const spell = (character) => `\\u${character.codePointAt(0).toString(16).padStart(4, "0")}`;

/** Control and invisible characters are spelt out, so that none can hide or reorder what is around it. */
const visible = (text) => text.replaceAll("\r\n", "\n").replace(INVISIBLE, spell);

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

function button(selector, onclick, ...children) {
  return Object.assign(element(`button${selector}`, children), { onclick });
}

function icon(tone, label) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", `#icon-${tone}`);
  svg.setAttribute("class", `icon ${tone}`);
  Object.assign(svg, { role: "img", ariaLabel: label });
  svg.append(use);
  return svg;
}

/** Takes zlib's output in Base64, and gives a `Response`. */
function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate")));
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
