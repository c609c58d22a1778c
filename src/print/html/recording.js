// Decodes a recording, in the format of playback/recording.h, and seeks in either direction.
/* global CONSTANTS, unpackField */
/* exported Recording, decodeDataElement */

/**
 * @typedef {object} Run
 * @property {string} name
 * @property {string} outcome
 * @property {string} reason
 * @property {"planner" | "program" | "explorer"} kind
 * @property {string} recordsLabel the name of the solver's data structure; may be empty
 * @property {"stack" | "map" | ""} container empty unless each record describes a cell
 * @property {number} tickCount
 * @property {number} changeCount
 * @property {number} recordCapacity the maximum number of records at any tick
 * @property {string[]} texts the distinct text annotations
 */

/** Returns the bytes in `element.value`, which is deflated and in base64. @param {HTMLDataElement} element */
async function decodeDataElement(element) {
  const binary = atob(element.value);
  const compressed = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) compressed[i] = binary.charCodeAt(i);
  const stream = new Blob([compressed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

class Recording {
  /** @param {Run} run @param {number} cellCount @param {Uint8Array} bytes */
  constructor(run, cellCount, bytes) {
    // All the layers are stored in one array, so that a change is only an index and a delta.
    /** @type {number[]} */
    const layerOffsets = [];
    this.values = new Int32Array(2 * cellCount + run.recordCapacity + Object.keys(CONSTANTS.counter).length);
    let offset = 0;
    /** @param {number} layer @param {number} length */
    const allocateLayer = (layer, length) => {
      layerOffsets[layer] = offset;
      return this.values.subarray(offset, offset += length);
    };
    this.attributes = allocateLayer(CONSTANTS.layer.attributes, cellCount);
    this.textIndices = allocateLayer(CONSTANTS.layer.texts, cellCount);
    this.records = allocateLayer(CONSTANTS.layer.records, run.recordCapacity);
    this.counters = allocateLayer(CONSTANTS.layer.counters, this.values.length - offset);
    this.indices = new Int32Array(run.changeCount);
    this.deltas = new Int32Array(run.changeCount);
    /** For each tick, the number of changes up to its end. */
    this.tickEnds = new Int32Array(run.tickCount + 1).fill(run.changeCount);
    this.appliedCount = 0;
    this.decodeChanges(bytes, layerOffsets);
  }

  /** @param {Uint8Array} bytes @param {number[]} layerOffsets the start of each layer in `values` */
  decodeChanges(bytes, layerOffsets) {
    const previousIndices = [...layerOffsets];
    let readOffset = 0;
    const readZigzagVarint = () => {
      let bits = 0;
      for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
        byte = bytes[readOffset++];
        bits |= (byte & 0x7f) << shift;
      }
      return (bits >>> 1) ^ -(bits & 1);
    };
    for (let change = 0, tick = 0; readOffset < bytes.length;) {
      const layer = bytes[readOffset++] - 1;
      if (layer < 0) {
        this.tickEnds[tick++] = change;
      } else {
        this.indices[change] = previousIndices[layer] += readZigzagVarint();
        this.deltas[change++] = readZigzagVarint();
      }
    }
  }

  /** Applies or reverts changes to reach the end of `tick`. @param {number} tick */
  seek(tick) {
    const { values, indices, deltas, tickEnds } = this;
    const end = tickEnds[Math.min(tick, tickEnds.length - 1)];
    for (let i = this.appliedCount; i < end; i++) values[indices[i]] += deltas[i];
    for (let i = end; i < this.appliedCount; i++) values[indices[i]] -= deltas[i];
    this.appliedCount = end;
  }

  /** @param {string} name a key of `CONSTANTS.counter` */
  getCounter(name) {
    return this.counters[CONSTANTS.counter[name]];
  }

  /** @param {number} cell a row-major index @param {string} name a key of `CONSTANTS.attribute` */
  getAttribute(cell, name) {
    return unpackField(this.attributes[cell], CONSTANTS.attribute[name]);
  }

  /** A heading is in eighths of a turn from up, or 8 for none. @param {number} index 0 for the oldest */
  getRecord(index) {
    const { cell, entryHeading, exitHeading } = CONSTANTS.recordField;
    const record = this.records[index];
    return {
      cell: unpackField(record, cell),
      entryHeading: unpackField(record, entryHeading),
      exitHeading: unpackField(record, exitHeading),
    };
  }
}
