// A game's own data, which is a flat object here and a list of properties in the library.
import { wrongType } from "./marshal.js";

/** @typedef {Record<string, number | string | boolean>} Data */

/** @param {Data} [data] @returns {import("./raw.js").Data} */
export function toProperties(data = {}) {
  const properties = Object.entries(data).map(([key, value]) => {
    if (typeof value === "string") return { key, type: /** @type {const} */ ("text"), text: value };
    if (typeof value === "boolean")
      return { key, type: /** @type {const} */ ("bool"), number: +value };
    if (typeof value === "number") return { key, number: value };
    throw wrongType(`the data's "${key}"`, "a number, a string or a boolean", value);
  });
  return { properties };
}

/** @param {import("./raw.js").DataRead} data @returns {Readonly<Data>} */
export const fromProperties = ({ properties }) =>
  Object.freeze(
    Object.fromEntries(
      properties.map(({ key, type, number, text }) => [
        key,
        type === "text" ? text : type === "bool" ? !!number : number,
      ]),
    ),
  );
