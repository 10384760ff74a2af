// What the page and the editor's C send each other. docs/guides/editor.md lists the requests.

/**
 * The recipe, as its file has it. The page never changes one in place.
 * @import {Marks, Runs, Shape} from "../../art/inspect/page/draw.js"
 * @typedef {Record<string, number | string | boolean>} Data
 * @typedef {{clip?: string | string[], frames?: (number | string)[]}} Where
 * @typedef {{shape?: string, bias?: string, shrink?: number, per?: string, pixels?: string,
 *     steady?: boolean,
 *     region?: number[], grow?: number, offset?: number[]}} Fit
 * @typedef {Shape & Where & Fit & {role: string, name?: string, data?: Data, note?: string}} Rule
 * @typedef {{ms?: number | number[], ticks?: number | number[], data?: Data}} Timed
 * @typedef {Timed & {frames?: (number | string)[], loop?: number}} ClipEntry
 * @typedef {Timed & {name?: string}} FrameEntry
 * @typedef {Where & {flag: string, role?: string}} Acceptance
 * @typedef {Timed & {like?: string, blank?: number, note?: string, origin?: string | number[],
 *     origin_offset?: number[], clips?: Record<string, ClipEntry>,
 *     frames?: Record<string, FrameEntry>, parts?: Rule[], accept?: Acceptance[]}} Entry
 * @typedef {{pictures: string[], clips?: Record<string, number[]>}} Pins
 * @typedef {{grid?: string | number[], margin?: number, spacing?: number, key?: string}} Sheet
 * @typedef {string | Sheet & {path: string, files?: Record<string, Sheet>}} Art
 * @typedef {{art?: Art[], options?: Sheet, kinds?: Record<string, Entry>,
 *     pins?: Record<string, Pins>}} Recipe
 * @typedef {Record<string, any>} Patch New top-level values. `kinds` and `pins` hold only the keys
 *     that change. Null removes.
 */

/**
 * The project, as it bakes.
 * @typedef {{role: string, both: number, phantom: number, missed: number, reach: number | null}} Tally
 * @typedef {{frame: number, ms: number, name?: string, data?: Data, picture?: string,
 *     origin: number[], extent: number[], rows: Tally[]}} Frame
 * @typedef {{role: string, startup: number, active: number, recovery: number}} Phases
 * @typedef {{name: string, frames: number[], loop?: number, data?: Data, fromArt?: boolean,
 *     phases?: Phases[]}} Clip
 * @typedef {{frame: number, role: string | null, flag: string, message: string,
 *     accepted: boolean, pin?: string}} Flag
 * @typedef {object} Kind
 * @property {string} name
 * @property {string | null} key Its entry in the recipe: its name, or a pattern.
 * @property {{art: number, path: string, file: string | null, sheet: boolean,
 *     warnings: string | null} | null} source
 * @property {string | null} error Why its entry does not bake. It is then shown without the entry.
 * @property {number} count
 * @property {Frame[]} frames In an update, only those that changed.
 * @property {Clip[]} clips
 * @property {Flag[]} flags
 * @property {number[][]} covers For each rule, the first and last of each run of its frames.
 * @typedef {Shape & {role: string, name?: string, data?: Data}} Part
 * @typedef {{frame: number, size: number[], at?: number[], silhouette?: Runs, artRoles: string[],
 *     pixelRoles: string[], parts: Part[], rules: number[], marks: (Marks & {role: string})[]}} View One frame in full.
 *     `rules` says which rule gave each part, or -1 for the art.
 * @typedef {{message: string, entry: string | null}} Problem
 * @typedef {{kind: string, part: Rule}} Orphan A part whose pictures have all left the art.
 * @typedef {{serial: number, revision: string, kinds: Kind[], order?: string[],
 *     problems?: Problem[], patch?: Patch, orphans?: Orphan[], views?: View[]}} Update
 */
export {};
