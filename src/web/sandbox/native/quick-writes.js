// Mends how the Clang package writes a file.
//
// As published, it copies the whole file for each 4 KB that it adds. An object file holds every global array in full, so
// one `int grid[1000][1000]` would take three seconds to compile, and three of them half a minute.

const COPY_OF_WHOLE_FILE =
  /new Uint8Array\((Math\.max\(this\.file\.data\.length, .*\))\);\s*newData\.set\(this\.file\.data\)/;

/**
 * Changes the package's source so that it calls `lengthened`. It throws if a new version no longer has that code.
 * @param {string} source
 */
export function withQuickWrites(source) {
  if (!COPY_OF_WHOLE_FILE.test(source)) throw new Error("this is not the version of Clang that the page was made for");
  return `${source.replace(COPY_OF_WHOLE_FILE, "lengthened(this.file.data, $1)")}\n${lengthened}`;
}

/**
 * Gives the same bytes with zeros after them. It copies them only when their buffer is full, and then doubles it.
 * This function's text is added to the package's source, so it must use nothing else of this file.
 * @param {Uint8Array} bytes
 * @param {number} length
 */
function lengthened(bytes, length) {
  const fits = bytes.byteOffset === 0 && length <= bytes.buffer.byteLength;
  if (fits) return new Uint8Array(bytes.buffer, 0, length).fill(0, bytes.length);
  const longer = new Uint8Array(new ArrayBuffer(2 * length), 0, length);
  longer.set(bytes);
  return longer;
}
