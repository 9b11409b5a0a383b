// Searches whole conversations, by the index that search_index.py writes.

const SEPARATORS = /[\s"'`,;()[\]{}<>=|*!?\\]+/;

const wordsIn = (query) => query.toLowerCase().split(SEPARATORS).filter(Boolean);
const holds = (text, words) => words.some((word) => text.toLowerCase().includes(word));

class Search {
  /** A test of whether an entry has every word. The index is unpacked only now, so the page opens as fast without it. */
  async matcher(words) {
    if (!words.length) return () => true;
    this.index ??= this.unpackIndex();
    const index = await this.index;
    const holders = words.map((word) => this.holdersOf(word, index));
    return (entry) => words.every((word, at) => holders[at].has(entry.position) || this.headingOf(entry).includes(word));
  }

  async unpackIndex() {
    const [words, numbers] = byId("words").textContent.split(" ").map(unpack);
    return { words: (await words.text()).split(" "), steps: new Uint32Array(await numbers.arrayBuffer()) };
  }

  holdersOf(part, { words, steps }) {
    const isWanted = new Uint8Array(words.length + 1);
    words.forEach((word, at) => (isWanted[at + 1] = word.includes(part)));
    const holders = new Set();
    for (let at = 0, position = 0, word = 0; at < steps.length; at++) {
      word = steps[at] && word + steps[at];
      if (!word) position++;
      else if (isWanted[word]) holders.add(position);
    }
    return holders;
  }

  headingOf(entry) {
    entry.heading ??= [entry.id, entry.request, ...entry.tags, ...entry.findings.map(toldBy)].join("\n").toLowerCase();
    return entry.heading;
  }
}

function highlight(root, words) {
  const ranges = [];
  const pattern = new RegExp(words.map((word) => word.replace(/[$+.^]/g, "\\$&")).join("|"), "giu");
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (words.length && texts.nextNode()) {
    const node = texts.currentNode;
    for (const { index, 0: found } of node.data.matchAll(pattern)) {
      ranges.push(new StaticRange({ startContainer: node, startOffset: index, endContainer: node, endOffset: index + found.length }));
    }
  }
  CSS.highlights?.set("found", ranges.reduce((all, range) => all.add(range), new Highlight()));
}
