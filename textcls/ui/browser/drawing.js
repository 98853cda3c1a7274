// What the components share: elements as values, and a way to bring the page up to them.

const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = new Set(["svg", "polyline"]);

// An element to be. `content` is a list of these, or a text, which is never read as markup.
export const node = (tag, kind, attributes, content = "") => ({ tag, attributes: { class: kind, ...attributes }, content });
export const div = (kind, ...children) => node("div", kind, {}, children);
export const text = (kind, content, attributes = {}) => node("span", kind, attributes, content);

// Keeping the text node spares the browser most of its layout.
function write(element, content) {
  const only = element.childNodes.length === 1 && element.firstChild;
  if (only.nodeType !== Node.TEXT_NODE) element.replaceChildren(content);
  else if (only.data !== content) only.data = content;
}

// Changes only what differs, so that a drag, the focus and a scrolled list all go on.
export function patch(parent, wanted) {
  const nodes = wanted.filter(Boolean);
  nodes.forEach(({ tag, attributes, content }, place) => {
    let element = parent.children[place];
    if (element?.localName !== tag) {
      const fresh = SVG_TAGS.has(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);
      element ? element.replaceWith(fresh) : parent.append(fresh);
      element = fresh;
    }
    const before = element.drawn ?? {};
    for (const name of Object.keys({ ...before, ...attributes })) {
      const value = attributes[name];
      if (name.startsWith("on")) element[name] = value;
      else if (name === "value" || name === "checked") {
        if (String(element[name]) !== String(value)) element[name] = value; // or typing would be cut short
      } else if (value === before[name]) continue;
      else if (value === undefined || value === false) element.removeAttribute(name);
      else element.setAttribute(name, value);
    }
    element.drawn = attributes;
    if (Array.isArray(content)) patch(element, content);
    else write(element, String(content));
  });
  while (parent.children.length > nodes.length) parent.lastElementChild.remove();
}

export function rootIn(parent, kind) {
  const made = () => parent.appendChild(Object.assign(document.createElement("div"), { className: kind }));
  return parent.querySelector(`.${kind}`) ?? made();
}
