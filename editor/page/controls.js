// The form controls that the panels are made of. Each change waits its turn with other actions.
import { byId, h, render } from "../../art/inspect/page/dom.js";
import { changed, unlessEmpty } from "./recipe.js";
import { act } from "./sync.js";

/**
 * @import {Child, Described} from "../../art/inspect/page/dom.js"
 * @import {Data} from "./types.js"
 * @typedef {{target: HTMLInputElement}} Change
 */

/** @type {(title: string, ...children: (Child | Child[])[]) => Described} */
export const section = (title, ...children) => h("section", {}, h("h2", {}, title), ...children);

/** @type {(label: string, control: Described) => Described} */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", { class: "faint" }, label), control);

/** @type {(label: string, action: () => unknown, props?: object) => Described} */
export const button = (label, action, props) =>
  h("button", { onclick: () => act(action), ...props }, label);

/**
 * @param {(text: string) => unknown} set
 * @returns {(event: Change) => void}
 */
export const onChange =
  (set) =>
  ({ target: { value } }) =>
    act(() => set(value));

/** @type {(id: string, value: string | undefined, set: (text: string | undefined) => unknown, props?: object) => Described} */
export const text = (id, value, set, props) =>
  h("input", {
    id,
    value,
    spellcheck: "false",
    autocomplete: "off",
    onchange: onChange((typed) => set(typed.trim() || undefined)),
    ...props,
  });

/**
 * A MUGEN box reaches 1/256 px past its numbers, so that boxes which touch hit. That is not shown.
 * @param {number} value
 */
const shortNumber = (value) =>
  Math.abs(value - Math.round(value)) < 0.01 ? Math.round(value) : Number(value.toFixed(2));

/** @type {(id: string, value: number | undefined, set: (value: number | undefined) => unknown, props?: object) => Described} */
export const number = (id, value, set, props) =>
  h("input", {
    id,
    type: "number",
    step: "any",
    value: value && shortNumber(value),
    onchange: onChange((typed) => set(typed ? Number(typed) : undefined)),
    ...props,
  });

/**
 * @param {string} id
 * @param {string} value
 * @param {(string | string[])[]} options Each is a value, or a value and its label.
 * @param {(value: string) => unknown} set
 * @param {object} [props]
 */
export function select(id, value, options, set, props) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  return h(
    "select",
    { id, value, onchange: onChange(set), ...props },
    pairs.map(([key, label]) => h("option", { value: key }, label)),
  );
}

/** @type {(label: string, checked: boolean, set: (checked: boolean) => unknown) => Described} */
export function check(label, checked, set) {
  const onchange = (/** @type {Change} */ { target: { checked: now } }) => act(() => set(now));
  return h("label", { class: "check" }, h("input", { type: "checkbox", checked, onchange }), label);
}

/**
 * A row of numbers that make one list.
 * @param {string} id
 * @param {string[]} labels
 * @param {number[]} values
 * @param {(values: number[]) => unknown} set
 */
export const numbers = (id, labels, values, set) =>
  h(
    "div",
    { class: "fields" },
    labels.map((label, i) =>
      field(
        label,
        number(`${id}-${i}`, values[i], (value) =>
          set(values.map((old, j) => (j === i ? (value ?? 0) : old))),
        ),
      ),
    ),
  );

/**
 * What was typed is a number or a boolean if it reads as one. Quotes keep it a string.
 * @param {string} typed
 * @returns {Data[string]}
 */
function parseValue(typed) {
  try {
    const value = JSON.parse(typed);
    return typeof value === "object" ? typed : value;
  } catch {
    return typed;
  }
}

/**
 * @param {string} id
 * @param {Data | undefined} data
 * @param {(data: Data | undefined) => unknown} set
 */
export function dataFields(id, data, set) {
  const entries = Object.entries(data ?? {});
  /** @type {(index: number, key: string | undefined) => unknown} */
  const rename = (index, key) =>
    set(
      unlessEmpty(
        Object.fromEntries(
          [...entries, ["", 0]]
            .map(([old, value], i) => [i === index ? key : old, value])
            .filter(([name]) => name),
        ),
      ),
    );
  /** @param {Data[string]} value */
  const show = (value) => (parseValue(`${value}`) === value ? `${value}` : JSON.stringify(value));
  return h(
    "div",
    { class: "data" },
    [...entries, /** @type {const} */ ([undefined, ""])].flatMap(([key, value], i) => [
      text(`${id}-key-${i}`, key, (name) => rename(i, name), {
        "aria-label": "Data key",
        placeholder: "data, such as damage",
      }),
      text(
        `${id}-value-${i}`,
        show(value),
        (typed) => key && set(changed(data, { [key]: parseValue(typed ?? "") })),
        { "aria-label": `Value of ${key ?? "new data"}`, placeholder: "value" },
      ),
    ]),
  );
}

/**
 * Asks for one line of text.
 * @param {string} question
 * @param {string} suggestion
 * @param {(answer: string) => unknown} use
 */
export function prompt(question, suggestion, use) {
  const dialog = /** @type {HTMLDialogElement} */ (/** @type {unknown} */ (byId("question")));
  const onsubmit = () => {
    const answer = byId("answer").value.trim();
    if (answer) act(() => use(answer));
  };
  render(
    dialog,
    h(
      "form",
      { method: "dialog", onsubmit },
      h(
        "label",
        { class: "field", id: "question-text" },
        question,
        h("input", { id: "answer", autocomplete: "off" }),
      ),
      h(
        "div",
        { class: "row" },
        h("button", {}, "OK"),
        h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
      ),
    ),
  );
  byId("answer").value = suggestion;
  dialog.showModal();
  byId("answer").select();
}
