//! Slow solvers on nested vectors that share no code with the real ones.

use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::grid::Grid;
use crate::testing::{grids, played, puzzle, seeded, tuned};

type Rows = Vec<Vec<i8>>;
type Cells = BTreeSet<(usize, usize)>;

fn cells(rows: &Rows) -> Vec<(usize, usize)> {
    (0..rows.len()).flat_map(|r| (0..rows[0].len()).map(move |c| (r, c))).collect()
}

fn touch(a: (usize, usize), b: (usize, usize)) -> bool {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1
}

fn grow(rows: &Rows, start: (usize, usize), joins: impl Fn(i8) -> bool) -> Cells {
    let mut group = Cells::from([start]);
    loop {
        let before = group.len();
        for cell in cells(rows) {
            if joins(rows[cell.0][cell.1]) && group.iter().any(|&member| touch(member, cell)) {
                group.insert(cell);
            }
        }
        if group.len() == before {
            return group;
        }
    }
}

fn every_flip(rows: Rows) -> u64 {
    let flipped_size = |(r, c): (usize, usize)| {
        let mut flipped = rows.clone();
        flipped[r][c] = 1;
        grow(&flipped, (r, c), |cell| cell == 1).len() as u64
    };
    cells(&rows).into_iter().map(flipped_size).max().unwrap()
}

fn every_pair(mut rows: Rows) -> u64 {
    let (n, mut total) = (rows.len(), 0);
    for _ in 0..4 {
        let groups: BTreeSet<(i8, Cells)> = cells(&rows)
            .into_iter()
            .map(|(r, c)| (rows[r][c], grow(&rows, (r, c), |cell| cell == rows[r][c])))
            .collect();
        for (index, (a_value, a)) in groups.iter().enumerate() {
            for (b_value, b) in groups.iter().skip(index + 1) {
                let sides: usize = a.iter().map(|&x| b.iter().filter(|&&y| touch(x, y)).count()).sum();
                total += ((a.len() + b.len()) * *a_value as usize * *b_value as usize * sides) as u64;
            }
        }
        let (before, half) = (rows.clone(), n / 2);
        for (r, c) in cells(&before) {
            let (top, left) = (if r > half { half + 1 } else { 0 }, if c > half { half + 1 } else { 0 });
            let (to_r, to_c) = if r == half || c == half {
                (n - 1 - c, r)
            } else {
                (top + c - left, left + half - 1 - (r - top))
            };
            rows[to_r][to_c] = before[r][c];
        }
    }
    total
}

fn every_group(mut rows: Rows) -> u64 {
    const GONE: i8 = -2;
    let (n, mut total) = (rows.len(), 0);
    let fall = |rows: &mut Rows| {
        while let Some((r, c)) =
            cells(rows).into_iter().find(|&(r, c)| r + 1 < n && rows[r][c] >= 0 && rows[r + 1][c] == GONE)
        {
            (rows[r + 1][c], rows[r][c]) = (rows[r][c], GONE);
        }
    };
    loop {
        let groups = cells(&rows)
            .into_iter()
            .filter(|&(r, c)| rows[r][c] > 0)
            .map(|(r, c)| grow(&rows, (r, c), |cell| cell == 0 || cell == rows[r][c]));
        let rank = |group: &Cells| {
            (
                group.len(),
                group.iter().filter(|&&(r, c)| rows[r][c] == 0).count(),
                group.iter().copied().find(|&(r, c)| rows[r][c] > 0),
            )
        };
        let Some(best) = groups.filter(|group| group.len() > 1).max_by_key(rank) else { return total };
        total += (best.len() * best.len()) as u64;
        best.into_iter().for_each(|(r, c)| rows[r][c] = GONE);
        fall(&mut rows);
        rows = (0..n).rev().map(|c| rows.iter().map(|row| row[c]).collect()).collect();
        fall(&mut rows);
    }
}

fn agrees(id: &str, grid: &Grid, brute_force: fn(Rows) -> u64) {
    let expected = brute_force(grid.iter_rows().map(<[i8]>::to_vec).collect());
    assert_eq!((played(puzzle(id).literal, grid), tuned(puzzle(id), grid)), (expected, expected));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn shark_agrees_with_trying_every_group(grid in grids(puzzle("21609"), 7)) {
        agrees("21609", &grid, every_group);
    }

    #[test]
    fn harmony_agrees_with_trying_every_pair(grid in grids(puzzle("harmony"), 7)) {
        agrees("harmony", &grid, every_pair);
    }

    #[test]
    fn shape_agrees_with_trying_every_flip(grid in grids(puzzle("16932"), 8)) {
        agrees("16932", &grid, every_flip);
    }
}
