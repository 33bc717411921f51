//! The textbook solution of each puzzle, built on a breadth-first search.
//!
//! A grid is one flat list of cells, row after row, and a cell is named by its index in that list.
//! These solvers are the baseline of every published ratio. A change that makes them faster or
//! slower changes all of those figures.

/// Calls `visit` for each neighbour of the cell `at`, in a grid with `cells` cells in all.
#[inline(always)]
fn each_neighbour(at: usize, cols: usize, cells: usize, mut visit: impl FnMut(usize)) {
    let col = at % cols;
    for (exists, to) in [
        (at >= cols, at.wrapping_sub(cols)),
        (col > 0, at.wrapping_sub(1)),
        (col + 1 < cols, at + 1),
        (at + cols < cells, at + cols),
    ] {
        if exists {
            visit(to);
        }
    }
}

/// Finds the cells that `start` reaches through cells for which `joins` is true. It sets their
/// `marks` to `mark`, and leaves them in `queue`.
fn bfs(
    start: usize,
    cols: usize,
    marks: &mut [u32],
    mark: u32,
    queue: &mut Vec<usize>,
    joins: impl Fn(usize) -> bool,
) {
    queue.clear();
    queue.push(start);
    marks[start] = mark;
    let mut next = 0;
    while next < queue.len() {
        each_neighbour(queue[next], cols, marks.len(), |to| {
            if marks[to] != mark && joins(to) {
                marks[to] = mark;
                queue.push(to);
            }
        });
        next += 1;
    }
}

/// The connected regions of equal values in a grid.
struct Regions {
    /// The label of each cell's region. Labels start at 1, and a cell with value 0 has label 0.
    labels: Vec<u32>,
    /// The number of cells for each label. For label 0 it is 0.
    sizes: Vec<usize>,
}

/// Finds the regions of a grid.
fn regions(grid: &[i32], cols: usize) -> Regions {
    let mut labels = vec![0; grid.len()];
    let mut sizes = vec![0];
    let mut queue = Vec::new();
    for start in 0..grid.len() {
        if grid[start] != 0 && labels[start] == 0 {
            let label = sizes.len() as u32;
            let joins = |to: usize| grid[to] == grid[start];
            bfs(start, cols, &mut labels, label, &mut queue, joins);
            sizes.push(queue.len());
        }
    }
    Regions { labels, sizes }
}

/// Returns the score for 16932: the largest shape of 1s after one 0 is changed to 1.
pub fn shape_16932(grid: Vec<i32>, cols: usize) -> usize {
    let Regions { labels, sizes } = regions(&grid, cols);
    let mut best = *sizes.iter().max().unwrap();
    for flip in (0..grid.len()).filter(|&at| grid[at] == 0) {
        let mut joined_labels = [0; 4];
        let mut joined_count = 0;
        let mut size = 1;
        each_neighbour(flip, cols, grid.len(), |to| {
            let label = labels[to];
            if !joined_labels.contains(&label) {
                joined_labels[joined_count] = label;
                joined_count += 1;
                size += sizes[label as usize];
            }
        });
        best = best.max(size);
    }
    best
}

/// Returns the score for harmony: the sum of the scores of an n×n picture and its three rotations.
pub fn harmony(mut grid: Vec<i32>, n: usize) -> usize {
    const PICTURES: usize = 4;
    let mut total = 0;
    for _ in 0..PICTURES {
        let Regions { labels, sizes } = regions(&grid, n);
        let mut rotated = grid.clone();
        for at in 0..grid.len() {
            each_neighbour(at, n, grid.len(), |to| {
                // Each side between two groups counts once, from the group with the lower label.
                if labels[at] < labels[to] {
                    let cells = sizes[labels[at] as usize] + sizes[labels[to] as usize];
                    total += cells * (grid[at] * grid[to]) as usize;
                }
            });
            rotated[at] = grid[cell_before_rotation(at, n)];
        }
        grid = rotated;
    }
    total
}

/// Returns the cell that moves to `at` in harmony's rotation. The middle cross turns
/// counter-clockwise, and each of the four squares turns clockwise.
#[inline(always)]
fn cell_before_rotation(at: usize, n: usize) -> usize {
    let half = n / 2;
    let (row, col) = (at / n, at % n);
    let top = if row > half { half + 1 } else { 0 };
    let left = if col > half { half + 1 } else { 0 };
    let (from_row, from_col) = if row == half || col == half {
        (col, n - 1 - row)
    } else {
        (top + half - 1 - (col - left), left + row - top)
    };
    from_row * n + from_col
}

// The cells of 21609 that are not colours.
const EMPTY: i32 = -2;
const BLACK: i32 = -1;
const RAINBOW: i32 = 0;

/// What decides between two groups of 21609: first the size, and then the number of rainbows.
#[derive(Default, PartialEq, PartialOrd)]
struct Rank {
    size: usize,
    rainbows: usize,
}

/// Returns the score for 21609: each round removes the best group of an n×n grid, until no group
/// has two blocks.
pub fn shark_21609(mut grid: Vec<i32>, n: usize) -> usize {
    let mut total = 0;
    let mut group = Vec::new();
    let mut best_group = Vec::new();
    loop {
        let mut marks = vec![0; grid.len()];
        let mut best = Rank::default();
        for start in 0..grid.len() {
            if grid[start] > RAINBOW && marks[start] == 0 {
                // Each search has its own mark, so a rainbow block can join several groups.
                let mark = start as u32 + 1;
                let joins = |to: usize| grid[to] == grid[start] || grid[to] == RAINBOW;
                bfs(start, n, &mut marks, mark, &mut group, joins);
                let rank = Rank {
                    size: group.len(),
                    rainbows: group.iter().filter(|&&at| grid[at] == RAINBOW).count(),
                };
                // On a tie the later group wins, because it has the larger anchor.
                if rank >= best {
                    best = rank;
                    std::mem::swap(&mut best_group, &mut group);
                }
            }
        }
        if best.size < 2 {
            return total;
        }

        total += best.size * best.size;
        for &at in &best_group {
            grid[at] = EMPTY;
        }
        fall(&mut grid, n);
        grid = turned_counter_clockwise(&grid, n);
        fall(&mut grid, n);
    }
}

/// Lets every block but the black ones fall as far as it can.
fn fall(grid: &mut [i32], n: usize) {
    for col in 0..n {
        // The row of the highest block in this column that has come to rest.
        let mut top = n;
        for row in (0..n).rev() {
            let cell = grid[row * n + col];
            if cell != EMPTY {
                top = if cell == BLACK { row } else { top - 1 };
                grid.swap(row * n + col, top * n + col);
            }
        }
    }
}

/// Returns an n×n grid turned by 90° counter-clockwise.
fn turned_counter_clockwise(grid: &[i32], n: usize) -> Vec<i32> {
    let cell = |at: usize| {
        let (row, col) = (at / n, at % n);
        grid[col * n + n - 1 - row]
    };
    (0..n * n).map(cell).collect()
}
