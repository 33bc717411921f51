// 21609, as a learner might write it.

const lines = require("fs").readFileSync("/dev/stdin").toString().trim().split("\n");
let board = lines.slice(1).map((line) => line.split(" ").map(Number));
const n = board.length;

function bestGroup() {
  const seen = new Set();
  let best = { cells: [], rank: 0 };
  for (let row = 0; row < n; row++) {
    for (let col = 0; col < n; col++) {
      if (!(board[row][col] > 0) || seen.has(`${row},${col}`)) continue;
      const cells = [[row, col]];
      seen.add(`${row},${col}`);
      for (const [y, x] of cells) {
        for (const [r, c] of [
          [y - 1, x],
          [y + 1, x],
          [y, x - 1],
          [y, x + 1],
        ]) {
          if (seen.has(`${r},${c}`) || ![0, board[row][col]].includes(board[r]?.[c])) continue;
          seen.add(`${r},${c}`);
          cells.push([r, c]);
        }
      }
      const rainbows = cells.filter(([r, c]) => board[r][c] === 0);
      rainbows.forEach((cell) => seen.delete(String(cell)));
      const rank = 1000 * cells.length + rainbows.length;
      if (cells.length > 1 && rank >= best.rank) best = { cells, rank };
    }
  }
  return best.cells;
}

const fall = () => {
  for (let col = 0; col < n; col++) {
    for (let row = n - 1, floor = n; row >= 0; row--) {
      const block = board[row][col];
      if (block === -1) floor = row;
      else if (block !== null) [board[row][col], board[--floor][col]] = [null, block];
    }
  }
};

let score = 0;
for (let group; (group = bestGroup()).length > 0;) {
  score += group.length ** 2;
  for (const [r, c] of group) board[r][c] = null;
  fall();
  board = board.map((_, row) => board.map((old) => old[n - 1 - row]));
  fall();
}
console.log(score);
