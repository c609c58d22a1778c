// The binary layouts that constants.c writes into the page. playback/snapshot.h documents them.

/* exported CONSTANTS, unpackField */

/**
 * @type {Record<"layer" | "attribute" | "state" | "recordField" | "counter" | "side" | "cellFlag",
 *   Record<string, number>>}
 */
const CONSTANTS = JSON.parse(document.getElementById("constants")?.textContent ?? "");

/** Extracts the bit field of `word` that `mask` selects. @param {number} word @param {number} mask */
function unpackField(word, mask) {
  return (word & mask) >>> (31 - Math.clz32(mask & -mask));
}
