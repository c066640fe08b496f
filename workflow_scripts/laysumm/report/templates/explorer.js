// Article text enters the page only as text nodes.
const byId = (id) => document.getElementById(id);
const packs = [...document.querySelectorAll("script[data-group]")];

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const element = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const shape = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function unpack(pack) {
  const bytes = Uint8Array.from(atob(pack.textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function listArticles() {
  const wanted = byId("search").value.toLowerCase();
  const groups = new Map();
  packs.forEach(({ dataset: { group, id, title } }, index) => {
    if (!`${title} ${id}`.toLowerCase().includes(wanted)) return;
    if (!groups.has(group)) groups.set(group, element("optgroup", { label: group }));
    groups.get(group).append(element("option", { value: index }, title));
  });
  byId("article").replaceChildren(...groups.values());
  showArticle();
}

async function showArticle() {
  const index = byId("article").value;
  if (!index) return byId("title").replaceChildren("No article matches.");
  const article = await unpack(packs[index]);
  if (index !== byId("article").value) return;
  const ours = article.submissions[byId("submission").value];
  byId("title").replaceChildren(article.title, " ", element("span", { class: "quiet" }, article.id));
  byId("abstract").textContent = article.abstract;
  byId("reference").textContent = article.reference;
  byId("reference").parentElement.hidden = !article.reference;
  byId("own-scores").textContent = Object.entries(ours.scores)
    .map(([name, value]) => `${name} ${value.toFixed(1)}`)
    .join(" · ");
  byId("summary").replaceChildren(...(ours.sentences.length ? ours.sentences.flatMap(markedSentence) : [ours.summary]));
  byId("evidence").hidden = true;
  byId("graphs").replaceChildren(...article.graphs.map(graphCard));
  byId("candidates").replaceChildren(...candidateTable(ours.candidates));
  byId("dropped").hidden = !ours.dropped.length;
  byId("dropped").replaceChildren(
    element("summary", {}, `Sentences that the check dropped (${ours.dropped.length})`),
    ...ours.dropped.map(([text, why]) => element("blockquote", {}, text, " ", element("b", { class: "flag" }, why))),
  );
}

function markedSentence(sentence) {
  const mark = element("span", { class: `sentence ${sentence.status}`, tabindex: 0, role: "button" }, sentence.text);
  mark.onclick = mark.onfocus = () => showEvidence(sentence);
  return [mark, " "];
}

function showEvidence({ text, status, flag, role, risk, origin, evidence }) {
  const close = element("button", { "aria-label": "Close" }, "×");
  close.onclick = () => (byId("evidence").hidden = true);
  const facts = [`${role} sentence`, `risk of being false ${Math.round(100 * risk)}%`, origin && `from ${origin}`];
  byId("evidence").replaceChildren(
    close,
    element("p", { class: "prose" }, element("span", { class: `sentence ${status}` }, text)),
    element("p", { class: "quiet" }, element("b", {}, flag || "the article supports it"), " · ", facts.filter(Boolean).join(" · ")),
    element("h4", {}, "The nearest sentences of the article"),
    ...evidence.map((quote) => element("blockquote", {}, quote)),
  );
  byId("evidence").hidden = false;
}

function candidateTable(candidates) {
  const signals = [...new Set(candidates.flatMap((one) => Object.keys(one.signals)))];
  const heads = signals.map((name) => element("th", { class: "number" }, name));
  const rows = candidates.map(({ origin, text, chosen, signals: values }) =>
    element(
      "tr",
      { class: chosen ? "chosen" : "" },
      element("th", { scope: "row" }, origin),
      ...signals.map((name) => element("td", { class: "number" }, values[name]?.toFixed(name === "unsupported" ? 0 : 3) ?? "")),
      element("td", { class: "wide" }, element("details", {}, element("summary", {}, `${text.slice(0, 55)}…`), text)),
    ),
  );
  const head = element("thead", {}, element("tr", {}, element("th", {}, "Candidate"), ...heads, element("th", {}, "Text")));
  const winner = candidates.find((one) => one.chosen);
  return [
    element("summary", {}, `Candidates and their scores (${candidates.length})`),
    element("p", { class: "quiet" }, `${winner.origin} was chosen: ${winner.why}.`),
    element("div", { class: "scroll" }, element("table", {}, head, ...rows)),
  ];
}

function graphCard({ system, nodes, edges }) {
  const title = element("h4", {}, `The concept graph of ${system}`);
  if (!nodes.length) return element("div", { class: "card" }, title, "No concept was found in this article.");
  const angles = nodes.map((_, index) => (2 * Math.PI * index) / nodes.length - Math.PI / 3);
  const radius = Math.min(110, 35 * (nodes.length - 1));
  const points = angles.map((angle) => [radius * Math.cos(angle), radius * Math.sin(angle)]);
  const lines = edges.map(([a, b]) => shape("line", { x1: points[a][0], y1: points[a][1], x2: points[b][0], y2: points[b][1] }));
  const dots = nodes.map(({ label, definition }, index) => {
    const [x, y] = points[index];
    const place = { x: x + (x < 0 ? -12 : 12), y: y + 4, "text-anchor": x < 0 ? "end" : "start" };
    return shape("g", {}, shape("title", {}, definition), shape("circle", { cx: x, cy: y, r: 7 }), shape("text", place, label.slice(0, 24)));
  });
  const terms = nodes.flatMap(({ label, definition, uri }) => [
    element("dt", {}, label),
    element("dd", {}, definition, " ", element("span", { class: "quiet" }, uri.startsWith("http") ? uri : "")),
  ]);
  const drawing = shape("svg", { viewBox: `-290 ${-radius - 20} 580 ${2 * radius + 40}`, role: "img" }, ...lines, ...dots);
  return element("div", { class: "card" }, title, element("div", { class: "graph" }, drawing, element("dl", {}, ...terms)));
}

function step(by) {
  const list = byId("article");
  list.selectedIndex = (list.selectedIndex + by + list.length) % list.length;
  showArticle();
}

byId("search").oninput = listArticles;
byId("article").onchange = byId("submission").onchange = showArticle;
byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);
listArticles();
