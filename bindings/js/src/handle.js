// Objects that own some of the library's memory. It is freed once the object has been disposed of
// or collected, and nothing borrows it any more.
import { HitboxError } from "./error.js";
import { wrappers, wrongType } from "./marshal.js";
import { begin, forgetTexts } from "./memory.js";

export class Resource {
  users = 1;
  /** @type {Resource[]} */
  borrowed = [];

  /** @param {string} type @param {number} pointer @param {(pointer: number) => void} destroy */
  constructor(type, pointer, destroy) {
    this.type = type;
    this.pointer = pointer;
    this.destroy = destroy;
  }

  /** @param {Resource} other */
  borrow(other) {
    other.users++;
    this.borrowed.push(other);
  }

  /** @param {Resource} other */
  giveBack(other) {
    this.borrowed.splice(this.borrowed.indexOf(other), 1);
    other.release();
  }

  release() {
    if (--this.users) return;
    this.destroy(this.pointer);
    forgetTexts();
    for (const other of this.borrowed) other.release();
  }
}

const collected = new FinalizationRegistry((/** @type {Resource} */ resource) =>
  resource.release(),
);

/** The resource of a live handle of that C type. @type {(handle: unknown, type: string) => Resource} */
export let resourceOf;

export class Handle {
  /** @type {Resource | null} */
  #resource;

  /** @param {Resource} resource */
  constructor(resource) {
    this.#resource = resource;
    collected.register(this, resource, this);
  }

  get disposed() {
    return !this.#resource;
  }

  /** Frees it now, and not whenever the garbage collector does. Whatever uses it keeps working. */
  dispose() {
    collected.unregister(this);
    this.#resource?.release();
    this.#resource = null;
  }

  static {
    resourceOf = (handle, type) => {
      if (handle instanceof Handle && !handle.#resource) {
        throw new HitboxError("disposed", `this ${handle.constructor.name} has been disposed of`);
      }
      if (handle instanceof Handle && handle.#resource?.type === type) return handle.#resource;
      throw wrongType("the argument", `a hitbox ${type.slice(3)}`, handle);
    };
  }
}

/** For `using`, where the language has it. @param {{dispose(): void}} prototype */
export function allowUsing(prototype) {
  if (!("dispose" in Symbol)) return;
  Reflect.set(
    prototype,
    /** @type {symbol} */ (Symbol.dispose),
    /** @this {{dispose(): void}} */ function () {
      this.dispose();
    },
  );
}
allowUsing(Handle.prototype);

wrappers.pointerOf = (handle, type) => resourceOf(handle, type).pointer;

/** Starts a call on a handle, and gives its pointer. @type {(handle: Handle, type: string) => number} */
export function enter(handle, type) {
  begin();
  return resourceOf(handle, type).pointer;
}
