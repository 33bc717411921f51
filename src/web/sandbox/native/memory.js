// Measures the memory of a C or C++ program in WebAssembly.
//
// A judge counts only the pages that a program has touched. WebAssembly tells only how much it has asked for, which is an
// upper bound. If that is over the limit, a second run finds the touched pages: those that no longer hold what they
// started with. The heap's pages start with a mark then, so that filling them with zeros shows too.

import { MAX_MEMORY, MIB } from "../run.js";

/** The stack comes first in the memory, and is left out of the measurements. */
export const STACK_BYTES = 64 * MIB;
const WASM_PAGE_BYTES = 65536;
/** A judge's page of 4 KiB has this many words. */
const PAGE_WORDS = 1024;
const MARK = 0x5a5a5a5a;

export class MemoryMeter {
  /** @type {WebAssembly.Memory} The memory that `watch` was given. */
  memory = new WebAssembly.Memory({ initial: 0 });
  /** The bytes of the program's globals, which lie between the stack and the heap. */
  staticBytes = 0;
  /** Whether the program has asked for more memory than it can have. */
  hasRunOut = false;

  /** @param {boolean} findsTouchedPages The marks can mislead a program, so its output then means nothing. */
  constructor(findsTouchedPages) {
    this.findsTouchedPages = findsTouchedPages;
  }

  /** @param {WebAssembly.Memory} memory */
  watch(memory) {
    this.memory = memory;
    this.staticBytes = memory.buffer.byteLength - STACK_BYTES;
  }

  /**
   * Does the work of `sbrk`, by which `malloc` gets more memory. It returns the old end of the memory, or -1.
   * @param {number} bytes
   */
  extendHeap(bytes) {
    const end = this.memory.buffer.byteLength;
    const added = bytes >>> 0;
    if (end + added > STACK_BYTES + MAX_MEMORY) {
      this.hasRunOut = true;
      return -1;
    }
    this.memory.grow(added / WASM_PAGE_BYTES);
    if (this.findsTouchedPages) {
      const words = new Int32Array(this.memory.buffer, end);
      for (let page = 0; page < words.length; page += PAGE_WORDS) words[page] = MARK;
    }
    return end;
  }

  /** The bounds on the memory that the run has needed. */
  bounds() {
    const words = new Int32Array(this.memory.buffer, STACK_BYTES);
    if (!this.findsTouchedPages) return { memoryMib: words.byteLength / MIB, leastMemoryMib: 0 };
    const pages = { touched: 0, untouched: 0, unknown: 0 };
    for (let start = 0; start < words.length; start += PAGE_WORDS) {
      const isMarked = words[start] === MARK;
      const rest = words.subarray(start + Number(isMarked), start + PAGE_WORDS);
      if (rest.some(Boolean) || (!isMarked && start * words.BYTES_PER_ELEMENT >= this.staticBytes)) pages.touched++;
      else if (isMarked) pages.untouched++;
      // A page of a global array holds zeros whether or not the program has written them.
      else pages.unknown++;
    }
    const mibOf = (/** @type {number} */ count) => (count * PAGE_WORDS * words.BYTES_PER_ELEMENT) / MIB;
    return { leastMemoryMib: mibOf(pages.touched), memoryMib: mibOf(pages.touched + pages.unknown) };
  }
}
