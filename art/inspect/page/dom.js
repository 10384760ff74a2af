// Describes elements, and brings the page into line with a description. Elements are changed in
// place, so that focus, typing and a half-made click all survive. Strings are only ever text.

/**
 * @typedef {{tag: string, props: Record<string, any>, children: (Described | string)[]}} Described
 * @typedef {Described | string | number | false | null | undefined} Child
 */

/** @type {WeakMap<Node, Described>} */
const shown = new WeakMap();

/** @param {(Child | Child[])[]} children */
const flatten = (children) =>
  children
    .flat()
    .map((child) =>
      child && typeof child === "object" ? child : `${child === 0 ? 0 : child || ""}`,
    );

/**
 * @param {string} tag
 * @param {Record<string, any>} props Attributes; `onclick` and the like; and `style` as an object.
 * @param {(Child | Child[])[]} children
 * @returns {Described}
 */
export const h = (tag, props, ...children) => ({ tag, props, children: flatten(children) });

/**
 * @param {any} element
 * @param {string} name
 * @param {any} value
 * @param {any} old
 */
function setProp(element, name, value, old) {
  if (name.startsWith("on") || name === "checked") element[name] = value ?? null;
  else if (name === "value") {
    // What is being typed stays, until the value behind it changes.
    const typing = element === document.activeElement && element.type !== "select-one";
    if (value !== old || !typing) element.value = value ?? "";
  } else if (name === "style") {
    for (const key of Object.keys({ ...old, ...value }))
      element.style.setProperty(key, value?.[key] ?? null);
  } else if (value === old) return;
  else if (name.startsWith("aria-") && value !== undefined) element.setAttribute(name, `${value}`);
  else if (value === false || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

/**
 * Makes these the children of `parent`. An element is reused if its tag and `id` are the same.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function render(parent, ...children) {
  const wanted = flatten(children);
  wanted.forEach((child, i) => {
    let node = parent.childNodes[i];
    const before = node && shown.get(node);
    const isText = typeof child === "string";
    if (
      isText
        ? !(node instanceof Text)
        : before?.tag !== child.tag || before.props.id !== child.props.id
    ) {
      const made = isText ? new Text() : document.createElement(child.tag);
      if (node) node.replaceWith(made);
      else parent.append(made);
      node = made;
    }
    if (isText) {
      if (node.nodeValue !== child) node.nodeValue = child;
      return;
    }
    const old = shown.get(node)?.props ?? {};
    render(/** @type {Element} */ (node), child.children);
    for (const name of Object.keys({ ...old, ...child.props }))
      setProp(node, name, child.props[name], old[name]);
    shown.set(node, child);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
