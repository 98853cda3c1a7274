// Draws Compare's panels. Python has computed every stop of both sliders; this only picks one.

import { div, node, patch, rootIn, text } from "./drawing.js";

const REPEAT_MS = 2000;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function slider(live, panel, stop) {
  const { name, label, hint } = panel.dial;
  const at = (event) => panel.values[event.target.value - 1];
  return div(
    "dial",
    node("label", "", { title: hint }, [text("", label), node("b", "", {}, panel.values[stop])]),
    node("input", "", {
      type: "range",
      role: "slider",
      min: 1,
      max: panel.values.length,
      value: stop + 1,
      "aria-label": label,
      "aria-description": hint,
      "aria-valuenow": panel.values[stop],
      "aria-valuetext": panel.values[stop],
      oninput: (event) => live.drag(name, at(event)),
      onchange: (event) => live.act(name, at(event)),
      // A drag that ends where it began fires no change.
      onpointerup: () => setTimeout(live.drop),
    }),
  );
}

function curve(words, panel, stop, best) {
  if (!panel.axis.length) return div("");
  const [[high], [low]] = panel.axis;
  const x = (place) => (100 * place) / Math.max(panel.values.length - 1, 1);
  const y = (place) => (high > low ? (100 * (high - panel.curve[place])) / (high - low) : 50);
  const known = [...panel.curve.keys()].filter((place) => panel.curve[place] !== null);
  const mark = (kind, place, sign) =>
    text(kind, known.includes(place) ? sign : "", { style: `left: ${x(place)}%; top: ${y(place)}%` });
  const points = known.map((place) => `${x(place)},${y(place)}`).join(" ");
  const labels = panel.axis.map(([, label]) => label);
  return node("div", "curve", { role: "img", "aria-label": `${words.curve}: ${labels[1]}–${labels[0]}` }, [
    div("axis", text("", labels[0]), text("", words.curve), text("", labels[1])),
    div(
      "plot",
      node("svg", "", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, [node("polyline", "", { points })]),
      mark("star", best, "☆"),
      mark("dot", stop, "●"),
    ),
  ]);
}

function figures(words, frame) {
  const figure = ([title, hint], place) =>
    div(
      "tc-figure",
      text("tc-term", title, { title: hint }),
      text("tc-value", frame.figures[place][0], { "data-testid": place === 0 && "macro-f1" }),
      text("tc-note", frame.figures[place][1]),
    );
  return div("tc-figures", ...words.figures.map(figure));
}

function moveFocus(event, row, column) {
  const step = ARROWS[event.key];
  if (!step) return;
  event.preventDefault();
  const rows = event.target.closest("tbody").rows;
  rows[row + step[0]]?.querySelectorAll("button")[column + step[1]]?.focus();
}

function matrix(live, panel, frame, tuned) {
  const { grid, words } = live.data;
  const selected = live.shown("cell", live.data.cell);
  const cell = (row, column) => {
    const { counts, texts, shades } = frame.rows[row];
    const [count, before] = [counts[column], tuned.rows[row].counts[column]];
    const [name, meaning, good] = grid.cells[row][column];
    const id = `${panel.name}.${name}`;
    const change = count === before ? "" : ` (${count > before ? "+" : "−"}${Math.abs(count - before)})`;
    const title = `${meaning}: ${count}${change}`;
    const kind = change && (count > before === good ? "better" : "worse");
    const attributes = {
      title,
      "aria-label": title,
      "aria-pressed": String(id === selected),
      tabindex: row + column ? -1 : 0,
      style: `--shade: ${shades[column]}%`,
      onclick: () => live.act("cell", id),
      onkeydown: (event) => moveFocus(event, row, column),
    };
    return node("td", "", {}, [node("button", kind, attributes, count ? (texts ?? counts)[column] : "")]);
  };
  const bar = (share) => node("td", "bar", { style: `--length: ${share.endsWith("%") ? share : "0%"}` }, share);
  const line = (name, row) =>
    node("tr", "", {}, [
      node("th", "", { scope: "row", title: name }, name),
      ...grid.columns.map((_, column) => cell(row, column)),
      ...frame.rows[row].bars.map(bar),
    ]);
  const head = node("tr", "", {}, [
    node("th", `corner ${grid.width}`, {}, words.axes),
    ...grid.columns.map(([shown, title]) => node("th", "", { scope: "col", title }, shown)),
    ...words.perClass.map((title) => node("th", "measure", { scope: "col" }, title)),
  ]);
  const attributes = { "aria-label": words.matrix, style: `--cells: ${grid.columns.length * (live.data.digits + 0.4)}ch` };
  const parts = [node("thead", "", {}, [head]), node("tbody", "", {}, grid.rows.map(line))];
  return div("sideways", node("table", grid.rows.length > 10 ? "matrix tight" : "matrix", attributes, parts));
}

function modelPanel(live, panel, stop) {
  const { words } = live.data;
  const best = panel.values.indexOf(panel.best);
  const reset = { disabled: stop === best, onclick: () => live.act(panel.dial.name, null) };
  const attributes = { "data-testid": `${panel.name}-panel`, "aria-label": panel.title };
  return node("section", "panel", { ...attributes, style: `--colour: ${panel.colour}` }, [
    div(
      "head",
      text("tc-headline", panel.title),
      text("tc-note", panel.variant),
      node("button", "link", reset, panel.reset),
    ),
    slider(live, panel, stop),
    curve(words, panel, stop, best),
    figures(words, panel.frames[stop]),
    matrix(live, panel, panel.frames[stop], panel.frames[best]),
  ]);
}

function pinnedAnswer(panel, followed, stop) {
  const { said, note, bars, voters } = followed.stops[stop];
  const bar = ([name, value, length, colour]) =>
    node("div", "weight", { style: `--colour: ${colour}; --length: ${100 * Math.abs(length)}%` }, [
      text("", name),
      text("bar", value),
    ]);
  const neighbour = ([label, colour, similarity, excerpt], place) =>
    node("li", place < voters ? "voting" : "", { "aria-hidden": String(place >= voters) }, [
      text("tc-tag", label, { style: `--colour: ${colour}` }),
      text("tc-note", similarity),
      text("", excerpt, { title: excerpt }),
    ]);
  return node("div", "answer", { "data-testid": `${panel.name}-pinned` }, [
    div("", node("b", "", {}, `${panel.title}: ${said} `), text("tc-note", note)),
    div("weights", ...bars.map(bar)),
    node("ol", "", {}, followed.neighbours.map(neighbour)),
  ]);
}

function pinnedDocument(live, stops) {
  const { pinned, panels, words } = live.data;
  if (!pinned || live.shown("pin", "kept") === "") return null;
  const unpin = node("button", "link", { onclick: () => live.act("pin", "") }, words.unpin);
  const answers = panels.map(
    (panel, place) => pinned.models[panel.name] && pinnedAnswer(panel, pinned.models[panel.name], stops[place]),
  );
  return node("section", "panel pinned", { "data-testid": "pinned" }, [
    div("head", node("b", "", {}, pinned.title), text("excerpt", pinned.text, { title: pinned.text }), unpin),
    div("pair", ...answers),
  ]);
}

// A document that has just been pinned, and the neighbour that has just joined or left its vote.
function keepInSight(live) {
  const voters = live.root.querySelectorAll(".voting");
  const now = { row: live.data.pinned?.row, voters: voters.length };
  const last = voters[voters.length - 1];
  if (last && now.voters !== live.sighted?.voters) {
    last.parentElement.scrollTop = last.offsetTop - last.parentElement.clientHeight / 2;
  }
  if (live.sighted && now.row !== live.sighted.row) live.root.querySelector(".pinned")?.scrollIntoView(false);
  live.sighted = now;
}

function draw(live) {
  const { panels, verdicts, words } = live.data;
  const stops = panels.map(({ dial, values, value, best }) => {
    const stop = values.indexOf(live.shown(dial.name, value) ?? best);
    return stop < 0 ? values.indexOf(value) : stop;
  });
  const [headline, method] = verdicts ? verdicts[stops[0]][stops[1]] : [words.sketch, ""];
  patch(live.root, [
    node("div", "verdict", { role: "status" }, [
      node("p", "tc-headline", { "data-testid": "verdict" }, headline),
      node("p", "tc-note", {}, method),
    ]),
    div("pair", ...panels.map((panel, place) => modelPanel(live, panel, stops[place]))),
    node("p", "tc-note", {}, words.caption),
    pinnedDocument(live, stops),
  ]);
  keepInSight(live);
}

// What the hand does shows at once. It is sent, and sent again, until the server's data names its turn.
function start(root) {
  const live = { root, dragged: {}, unsaved: {}, turn: null };
  const send = () => {
    clearTimeout(live.timer);
    if (!root.isConnected || live.turn === null) return;
    live.trigger("acted", { turn: live.turn, changes: live.unsaved });
    live.timer = setTimeout(send, REPEAT_MS);
  };
  const show = (changes) => draw(Object.assign(live, changes));
  live.shown = (name, stored) => ({ [name]: stored, ...live.unsaved, ...live.dragged })[name];
  live.drag = (name, value) => show({ dragged: { [name]: value } });
  live.drop = () => show({ dragged: {} });
  live.act = (name, value) => {
    show({ dragged: {}, unsaved: { ...live.unsaved, [name]: value }, turn: String(Math.random()) });
    send();
  };
  live.receive = (data, trigger) =>
    show({ data, trigger, ...(data.turn === live.turn && { unsaved: {}, turn: null }) });
  return live;
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = rootIn(parentElement, "tc-live");
  root.live ??= start(root);
  root.live.receive(data, setTriggerValue);
}
