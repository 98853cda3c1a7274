// Texts that are all ticked at first. The button sends the ones on screen, until the server has saved them.

import { div, node, patch, rootIn, text } from "./drawing.js";

const [REPEAT_MS, DOUBLE_CLICK_MS] = [1500, 400];

function send(list) {
  clearTimeout(list.timer);
  if (!list.root.isConnected || !list.sent) return;
  list.trigger("acted", list.sent);
  list.timer = setTimeout(() => send(list), REPEAT_MS);
}

function draw(list) {
  const { rows, words, target } = list.data;
  const ticked = rows.filter(({ id }) => !list.unticked.has(id)).map(({ id }) => id);
  const toggle = (ids, on) => {
    for (const id of ids) on ? list.unticked.delete(id) : list.unticked.add(id);
    draw(list);
  };
  const box = (ids, checked) => node("input", "", { type: "checkbox", checked, onchange: (event) => toggle(ids, event.target.checked) });
  const line = ({ id, content, label }) => node("label", "", {}, [box([id], !list.unticked.has(id)), text("", content), text("tc-note", label)]);
  const confirm = (event) => {
    if (event.detail > 1 || event.timeStamp - list.shown < DOUBLE_CLICK_MS) return;
    list.sent = { turn: String(Math.random()), changes: { target, rows: rows.filter(({ id }) => ticked.includes(id)).map(({ id, seen }) => [id, seen]) } };
    send(list);
    draw(list);
  };
  const disabled = !ticked.length || !target || Boolean(list.sent);
  patch(list.root, [
    div(
      "controls",
      node("button", "primary", { disabled, onclick: confirm }, list.sent ? words.saving : words.confirm[ticked.length]),
      node("label", "", {}, [box(rows.map(({ id }) => id), ticked.length === rows.length), text("", words.all)]),
    ),
    div("lines", ...rows.map(line)),
  ]);
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = rootIn(parentElement, "tc-card");
  root.list ??= { root, unticked: new Set(), shown: 0 };
  const list = root.list;
  if (list.data?.name !== data.name) list.unticked.clear();
  if (data.turn === list.sent?.turn) Object.assign(list, { sent: null, shown: performance.now() });
  draw(Object.assign(list, { data, trigger: setTriggerValue }));
}
