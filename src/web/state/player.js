// Where a replay stands.

/**
 * @typedef {object} Player
 * @property {number} step It may lie past the end, and then stands for the last.
 * @property {boolean} isPlaying
 * @property {number} speed
 * @property {number | null} item The row that is picked in the step's explanation.
 * @property {boolean} isEditing
 */

/** @type {Player} */
export const AT_START = { step: 0, isPlaying: false, speed: 1, item: null, isEditing: false };
