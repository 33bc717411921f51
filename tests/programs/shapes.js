// 16932 with a recursive flood fill, which overflows the stack that Node.js gives by itself.
const path = process.platform === "linux" ? "/dev/stdin" : "./input.txt";
const [, cols, ...cells] = require("fs").readFileSync(path, "utf8").trim().split(/\s+/).map(Number);
const sizes = [0, 0];
const around = (at) => [at - cols, at + cols, at % cols ? at - 1 : -1, (at + 1) % cols ? at + 1 : -1];

function fill(at, label) {
  cells[at] = label;
  sizes[label]++;
  for (const next of around(at)) if (cells[next] === 1) fill(next, label);
}

cells.forEach((cell, at) => cell === 1 && fill(at, sizes.push(0) - 1));
let best = 0;
cells.forEach((cell, at) => {
  if (cell !== 0) return;
  const labels = new Set(around(at).map((next) => cells[next] ?? 0));
  const total = [...labels].reduce((sum, label) => sum + sizes[label], 1);
  best = Math.max(best, total);
});
console.log(best);
