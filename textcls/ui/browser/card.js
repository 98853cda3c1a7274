// The labelling card. It holds the next texts and every answer that is not saved yet, so no key waits for the server.

import { div, node, patch, rootIn, text } from "./drawing.js";

const [REPEAT_MS, POLL_MS, DOUBLE_CLICK_MS] = [1500, 2000, 300];
const [SETTLED, MOST_BUTTONS, RECENT] = [3, 24, 4];
const DIGITS = "1234567890";

const namesIn = (label) => (label === null ? [] : [label].flat());

// Answers outlive a reload, which may come while the server is away.
function keep(card) {
  sessionStorage.setItem(card.data.name, JSON.stringify(card.unsaved));
}

function send(card) {
  clearTimeout(card.timer);
  if (!card.root.isConnected) return;
  const waiting = Object.keys(card.unsaved).length > 0;
  card.sent = waiting ? { turn: String(Math.random()), answers: { ...card.unsaved } } : null;
  if (waiting || card.data.busy) {
    card.trigger("acted", { turn: card.sent?.turn ?? String(Math.random()), changes: card.unsaved });
    if (waiting) card.turns.set(card.sent.turn, card.sent.answers);
    card.timer = setTimeout(() => send(card), waiting ? REPEAT_MS : POLL_MS);
  }
}

function note(card, offer, now, before) {
  card.unsaved[offer.id] = { seen: offer.seen, now, before };
  Object.assign(card, { ticked: null, typed: "", marked: 0 });
  keep(card);
  if (!card.sent) send(card);
  draw(card);
}

function answer(card, label) {
  const offer = card.queue.shift();
  if (!offer) return;
  const now = { action: label === null ? "skip" : offer.origin, label };
  card.done.push({ offer, now });
  for (const name of namesIn(label)) if (!card.added.includes(name)) card.added.push(name);
  note(card, offer, now, card.unsaved[offer.id]?.before ?? []);
}

function undo(card) {
  const last = card.done.pop();
  if (!last) return;
  card.queue.unshift(last.offer);
  note(card, last.offer, null, [...(card.unsaved[last.offer.id]?.before ?? []), last.now]);
}

const ticked = (card) => card.ticked ?? namesIn(card.queue[0]?.suggestion ?? null);

function choose(card, name) {
  if (!card.data.several) return answer(card, name);
  const now = ticked(card);
  if (!card.added.includes(name)) card.added.push(name);
  const next = now.includes(name) ? now.filter((other) => other !== name) : [...now, name];
  draw(Object.assign(card, { ticked: next, typed: "", marked: 0 }));
}

function classes(card) {
  const known = new Set(card.data.classes.map(({ name }) => name));
  const fresh = card.added.filter((name) => !known.has(name)).map((name) => ({ name, examples: [] }));
  return [...card.data.classes, ...fresh].map((one, place) => ({ ...one, digit: DIGITS[place] }));
}

// The classes that fit what was typed, the closest first, and last of all a new one of that name.
function found(card) {
  const typed = card.typed.trim();
  const place = ({ name }) => (name.toLowerCase() === typed.toLowerCase() ? -0.5 : name.toLowerCase().indexOf(typed.toLowerCase()));
  const fitting = classes(card).filter((one) => place(one) !== -1);
  if (!typed) return fitting;
  fitting.sort((one, other) => place(one) - place(other));
  return fitting.some((one) => place(one) < 0) ? fitting : [...fitting, { name: typed, examples: [], fresh: true }];
}

function confirm(card) {
  if (card.typed.trim()) choose(card, found(card)[card.marked].name);
  else if (card.data.several) answer(card, ticked(card));
  else if (card.queue[0]?.suggestion) answer(card, card.queue[0].suggestion);
}

function onKey(card, event) {
  const field = card.root.querySelector("input");
  const elsewhere = event.target !== field && event.target.closest("input, textarea, [role=listbox], [role=slider]");
  if (!field || elsewhere || event.isComposing || event.keyCode === 229 || event.altKey) return;
  const digit = /^Numpad\d$/.test(event.code) ? event.code.at(-1) : event.key;
  const byDigit = classes(card).find((one) => one.digit === digit);
  const mark = (step) => draw(Object.assign(card, { marked: (card.marked + step + found(card).length) % found(card).length }));
  const onControl = event.target.closest("button, a, [role=tab]") && event.target.matches(":focus-visible");
  const keys = card.typed
    ? { Enter: () => confirm(card), ArrowDown: () => mark(1), ArrowUp: () => mark(-1), Escape: () => draw(Object.assign(card, { typed: "" })) }
    : { Enter: () => confirm(card), ArrowRight: () => answer(card, null), ArrowLeft: () => undo(card) };
  let act = onControl ? null : keys[event.key];
  if (event.ctrlKey || event.metaKey) act = event.key === "z" && !card.typed && (() => undo(card));
  else if (!card.typed && /^\d$/.test(digit)) act = () => byDigit && choose(card, byDigit.name);
  if (act) {
    event.preventDefault();
    if (!event.repeat) act();
  } else if (event.key.length === 1 && !event.ctrlKey && !event.metaKey && !onControl) field.focus();
}

// After the first click of two, the next text stands under the pointer.
const click = (card, act) => (event) => {
  if (event.detail > 1 && event.timeStamp - card.clicked < DOUBLE_CLICK_MS) return;
  card.clicked = event.timeStamp;
  act();
  if (event.detail) card.root.querySelector("input")?.focus({ preventScroll: true });
};

function classButton(card, one, place) {
  const { words, several } = card.data;
  const on = ticked(card).includes(one.name);
  const attributes = {
    style: `--colour: ${one.colour ?? "gray"}`,
    title: [one.description, ...one.examples].filter(Boolean).join("\n· "),
    "aria-pressed": several && String(on),
    onclick: click(card, () => choose(card, one.name)),
  };
  const kind = `choice${on ? " on" : ""}${card.typed && place === card.marked ? " marked" : ""}`;
  return node("button", kind, attributes, [
    node("kbd", "", {}, (!card.typed && one.digit) || ""),
    node("b", "", {}, one.fresh ? `${words.fresh} ${one.name}` : one.name),
    text("tc-note", [one.description, one.examples[0] && `“${one.examples[0]}”`].filter(Boolean).join(" ")),
  ]);
}

function question(card, offer) {
  const { words, several } = card.data;
  const all = found(card);
  const shown = all.filter((one, place) => place < MOST_BUTTONS || one.fresh || ticked(card).includes(one.name));
  const typing = (event) => draw(Object.assign(card, { typed: event.target.value, marked: 0 }));
  const accept = several ? (ticked(card).length ? words.confirm : words.none) : `${words.accept} ${offer.suggestion}`;
  const field = { placeholder: words.find, "aria-label": words.find, value: card.typed, oninput: typing, maxlength: 200 };
  return div(
    "question",
    node("div", "tc-document", { "data-testid": "card-text", "aria-live": "polite" }, offer.text),
    node("p", "tc-note", {}, offer.note ?? words.origins[offer.origin]),
    div(
      "controls",
      node("input", "", { type: "text", ...field }),
      node("button", "", { onclick: click(card, () => answer(card, null)) }, words.skip),
      (several || offer.suggestion) && node("button", "primary", { onclick: click(card, () => confirm(card)) }, `${accept} ⏎`),
    ),
    div("choices", ...shown.map((one) => classButton(card, one, all.indexOf(one)))),
  );
}

// The server names the label of each row that was answered lately, as it is on disk.
function isKept(card, offer, now) {
  const saved = card.data.saved[offer.id];
  return saved === undefined || now.label === null || String(namesIn(saved).sort()) === String(namesIn(now.label).sort());
}

function draw(card) {
  const { words } = card.data;
  const waiting = Object.keys(card.unsaved).length;
  const line = ({ offer, now }) =>
    node("li", "", {}, [
      text("", offer.id in card.unsaved ? "…" : isKept(card, offer, now) ? "✓" : "✗"),
      node("b", "", {}, now.label === null ? words.skipped : namesIn(now.label).join(" + ") || words.none),
      text("tc-note", offer.text.slice(0, 80)),
    ]);
  patch(card.root, [
    card.queue.length ? question(card, card.queue[0]) : node("p", "tc-headline", {}, waiting ? words.saving : words.empty),
    div(
      "controls",
      node("button", "", { disabled: !card.done.length, onclick: click(card, () => undo(card)) }, words.undo),
      text("tc-note", waiting ? `${words.saving} ${waiting}` : words.saved, { role: "status", "data-testid": "card-status" }),
    ),
    node("ul", "", {}, card.done.slice(-RECENT).reverse().map(line)),
  ]);
}

function receive(card, data, trigger) {
  Object.assign(card, { data, trigger });
  for (const [id, sent] of Object.entries(card.turns.get(data.turn) ?? {})) {
    if (card.unsaved[id] === sent) delete card.unsaved[id];
  }
  const answered = card.turns.has(data.turn);
  if (answered) card.turns.clear();
  keep(card);
  // The text on the card stays, and so do the next few. Behind them comes the latest order.
  const staying = card.queue.slice(0, SETTLED);
  const taken = new Set(staying.map(({ id }) => id));
  card.queue = [...staying, ...data.offers.filter(({ id }) => !taken.has(id) && !card.unsaved[id]?.now)];
  card.added = card.added.filter((name) => [...ticked(card), ...Object.values(card.unsaved).flatMap(({ now }) => namesIn(now?.label ?? null))].includes(name));
  if (answered || !card.sent) {
    clearTimeout(card.timer);
    card.sent = null;
    card.timer = setTimeout(() => send(card), Object.keys(card.unsaved).length ? 0 : POLL_MS);
  }
  draw(card);
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = rootIn(parentElement, "tc-card");
  const isNew = root.card?.data.name !== data.name;
  if (isNew) {
    const unsaved = JSON.parse(sessionStorage.getItem(data.name) ?? "{}");
    root.card = { root, unsaved, turns: new Map(), queue: [], done: [], added: [], ticked: null, typed: "", marked: 0 };
    document.removeEventListener("keydown", window.textclsKeys, true);
    window.textclsKeys = (event) => root.isConnected && onKey(root.card, event);
    document.addEventListener("keydown", window.textclsKeys, true);
  }
  receive(root.card, data, setTriggerValue);
  if (isNew) root.querySelector("input")?.focus({ preventScroll: true });
}
