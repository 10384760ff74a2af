// The page's one way to the editor's C.

/** A request that was refused. The status is 0 if nothing answered. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} action
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function ask(action, body = {}) {
  let response, text;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(`api/${action}`, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
    text = await response.text();
  } catch {
    throw new Refusal(0, "The editor has stopped.");
  }
  // A new editor on the same port has a new token.
  if (!response.ok)
    throw new Refusal(response.status === 403 ? 0 : response.status, JSON.parse(text).error);
  return JSON.parse(text);
}

/** @param {string} picture */
export const pictureUrl = (picture) => `picture/${picture}`;

const MOST_IMAGES = 1000;
/** @type {Map<string, HTMLImageElement>} */
const images = new Map();

/**
 * @param {string | undefined} picture
 * @param {() => void} onload
 */
export function imageOf(picture, onload) {
  if (!picture || images.has(picture)) return images.get(picture ?? "");
  if (images.size === MOST_IMAGES) images.clear();
  const image = Object.assign(new Image(), { onload, src: pictureUrl(picture) });
  images.set(picture, image);
  return image;
}
