//! The suite for 16932.
//!
//! The answer is a maximum, so a fault shows only if it touches the best cell. Most small cases
//! are therefore searched for: noise with a single best cell, which has the property under test.

use super::patterns::*;
use super::rules::LITERAL;
use crate::grid::{Grid, Pos, SIDES, Size};
use crate::i18n::Text;
use crate::puzzles::borders::BORDERS;
use crate::puzzles::random::Random;
use crate::puzzles::{Case, Pattern};
use crate::work::Cancel;

pub fn cases() -> Vec<Case> {
    let sizes: [(&Pattern, &[Size]); 16] = [
        (
            &RANDOM,
            &[
                Size::new(2, 9),
                Size::new(9, 2),
                Size::new(8, 8),
                Size::new(10, 15),
                Size::new(15, 10),
                Size::new(30, 30),
                Size::new(2, 1000),
                Size::new(1000, 2),
                Size::new(1000, 1000),
            ],
        ),
        (&NOISE_10, &[Size::new(12, 12)]),
        (&NOISE_30, &[Size::new(9, 14)]),
        (
            &NOISE_60,
            &[
                Size::new(7, 7),
                Size::new(15, 15),
                Size::new(40, 25),
                Size::new(100, 130),
                Size::new(1000, 1000),
            ],
        ),
        (&NOISE_70, &[Size::new(11, 13)]),
        (&NOISE_90, &[Size::new(6, 6), Size::new(60, 60)]),
        (&CHECKERBOARD, &[Size::new(5, 5), Size::new(1000, 1000)]),
        (
            &SNAKE,
            &[Size::new(7, 7), Size::new(101, 100), Size::new(1000, 1000)],
        ),
        (&COMB, &[Size::new(6, 9), Size::new(1000, 1000)]),
        (
            &CUPS,
            &[Size::new(8, 11), Size::new(12, 15), Size::new(1000, 1000)],
        ),
        (&BLOCKS, &[Size::new(15, 15)]),
        (&STRIPES, &[Size::new(4, 7)]),
        (&RINGS, &[Size::new(9, 11)]),
        (&FOUR_WEDGES, &[Size::new(9, 9), Size::new(1000, 1000)]),
        (&SINGLE_ONE, &[Size::new(3, 4), Size::new(1000, 1000)]),
        (&SINGLE_ZERO, &[Size::new(3, 3), Size::new(1000, 1000)]),
    ];
    let patterns = sizes
        .into_iter()
        .flat_map(|(pattern, sizes)| sizes.iter().map(|&size| Case::of_pattern(pattern, size)));
    borders()
        .chain(joins())
        .chain(counters())
        .chain(full_tables())
        .chain(patterns)
        .collect()
}

/// The one best cell of a grid.
struct Best {
    flip: Pos,
    /// The shape above, on the left, on the right and below; 0 for none.
    sides: [u32; 4],
    /// The sizes of the shapes that it joins.
    joined: Vec<u32>,
    largest: u32,
    /// The most shapes that any cell joins.
    max_joins: usize,
}

fn with_best(
    id: impl Into<String>,
    about: Text,
    size: Size,
    wanted: impl Fn(&Best) -> bool + Send + Sync + 'static,
) -> Case {
    Case::searched(id, about, size, RANDOM.draw, move |grid| {
        only_best(grid).is_some_and(|best| wanted(&best))
    })
}

fn only_best(grid: &Grid) -> Option<Best> {
    let round = LITERAL.play(grid, &Cancel::default()).ok()?;
    let (flip, shapes) = (round.flip?, &round.shapes);
    let (mut joins, mut max_joins) = (Vec::new(), 0);
    for other in grid
        .positions()
        .filter(|&pos| grid[pos] == 0 && pos != flip)
    {
        if LITERAL.flipped_size(shapes, other, &mut joins) == round.score {
            return None;
        }
        max_joins = max_joins.max(joins.len());
    }
    let sides = std::array::from_fn(|side| {
        grid.neighbours(flip, &SIDES[side..=side])
            .next()
            .map_or(0, |pos| shapes.labels[pos])
    });
    let joined = round.joins.iter().map(|shape| shape.size).collect();
    Some(Best {
        flip,
        sides,
        joined,
        largest: *shapes.sizes.iter().max()?,
        max_joins,
    })
}

fn borders() -> impl Iterator<Item = Case> {
    let about = Text(
        "The only best cell is on this edge or corner.",
        "유일한 최적의 칸이 이 변이나 꼭짓점에 있습니다.",
    );
    [Size::new(3, 5), Size::new(5, 3)]
        .into_iter()
        .flat_map(move |size| {
            BORDERS.map(|border| {
                let id = format!("best-{}-{}x{}", border.name, size.rows, size.cols);
                if !border.is_corner() {
                    return with_best(id, about, size, move |best| {
                        border.contains(best.flip, size) && best.joined.len() > 1
                    });
                }
                // The cell diagonal to a corner joins whatever the corner does, so it must be the
                // only 0.
                Case::drawn(id, about, size, move |random, rows, cols| {
                    let corner = border.pick(random, rows, cols);
                    Grid::from_fn(rows, cols, |row, col| {
                        i8::from(Pos::new(row, col) != corner)
                    })
                })
            })
        })
}

fn joins() -> Vec<Case> {
    let name = |kind: &str, sides: &[usize]| {
        sides.iter().fold(kind.to_owned(), |name, &side| {
            name + ["-up", "-left", "-right", "-down"][side]
        })
    };
    let count = Text(
        "The only best cell joins this many shapes.",
        "유일한 최적의 칸이 이만큼의 모양을 잇습니다.",
    );
    let these = Text(
        "The only best cell joins a different shape on each of these sides.",
        "유일한 최적의 칸이 이 방향들에 있는 서로 다른 모양을 잇습니다.",
    );
    let opposite = Text(
        "One shape touches a cell on two opposite sides, with another shape between.",
        "한 모양이 어떤 칸과 마주 보는 두 방향에서 맞닿고, 그 사이에 다른 모양이 있습니다.",
    );
    let same = Text(
        "One shape touches the only best cell on these two sides, and another shape elsewhere.",
        "한 모양이 유일한 최적의 칸과 이 두 방향에서 맞닿고, 다른 모양이 또 하나 맞닿습니다.",
    );
    let equal = Text(
        "The only best cell joins two shapes of the same size.",
        "유일한 최적의 칸이 크기가 같은 두 모양을 잇습니다.",
    );
    let elsewhere = Text(
        "The best cell does not touch the largest shape.",
        "최적의 칸이 가장 큰 모양과 맞닿지 않습니다.",
    );
    let fewer = Text(
        "The best cell is not the one that joins the most shapes.",
        "최적의 칸이 가장 많은 모양을 잇는 칸이 아닙니다.",
    );

    let mut cases = vec![
        with_best("joins-3", count, Size::new(5, 5), |best| {
            best.joined.len() == 3
        }),
        with_best("joins-4", count, Size::new(5, 6), |best| {
            best.joined.len() == 4
        }),
        with_best(
            "joins-equal-sizes",
            equal,
            Size::new(4, 5),
            |best| matches!(best.joined[..], [a, b] if a == b && a > 1),
        ),
        with_best("away-from-largest", elsewhere, Size::new(5, 8), |best| {
            !best.joined.contains(&best.largest)
        }),
        with_best("fewer-joins-win", fewer, Size::new(6, 6), |best| {
            best.joined.len() < best.max_joins
        }),
        Case::searched(
            "joins-1",
            Text(
                "There are several shapes, but no cell joins two.",
                "모양이 여럿이지만 둘을 잇는 칸이 없습니다.",
            ),
            Size::new(4, 6),
            NOISE_30.draw,
            |grid| {
                LITERAL
                    .play(grid, &Cancel::default())
                    .is_ok_and(|best| best.joins.len() == 1 && best.shapes.sizes.len() > 1)
            },
        ),
    ];
    let alone = Text(
        "Growing the largest shape alone beats every join of two.",
        "가장 큰 모양만 키우는 것이 두 모양을 잇는 어떤 경우보다 낫습니다.",
    );
    cases.push(Case::searched(
        "no-join-wins",
        alone,
        Size::square(5),
        NOISE_30.draw,
        |grid| {
            let Ok(best) = LITERAL.play(grid, &Cancel::default()) else {
                return false;
            };
            let mut joins = Vec::new();
            let zeros = grid.positions().filter(|&pos| grid[pos] == 0);
            let joined = zeros.filter_map(|pos| {
                Some(LITERAL.flipped_size(&best.shapes, pos, &mut joins))
                    .filter(|_| joins.len() > 1)
            });
            joined.max().is_some_and(|size| size < best.score)
        },
    ));
    let stride = Text(
        "Numbering cells by the wrong side's length gives two 0s the same number.",
        "칸 번호를 다른 변의 길이로 계산하면 두 0의 번호가 겹칩니다.",
    );
    let wide = || Grid::new(4, vec![1, 0, 0, 0, 1, 0, 1, 1]);
    cases.push(Case::drawn(
        "cell-numbers-wide",
        stride,
        Size::new(2, 4),
        move |_, _, _| wide(),
    ));
    cases.push(Case::drawn(
        "cell-numbers-tall",
        stride,
        Size::new(4, 2),
        move |_, _, _| wide().transposed(),
    ));
    // Two shapes on adjoining sides can never make a single best cell, so those come with a third.
    for sides in [
        &[0, 3][..],
        &[1, 2],
        &[0, 1, 2],
        &[0, 1, 3],
        &[0, 2, 3],
        &[1, 2, 3],
    ] {
        cases.push(with_best(
            name("joins", sides),
            these,
            Size::new(4, 4),
            move |best| {
                best.joined.len() == sides.len() && sides.iter().all(|&side| best.sides[side] != 0)
            },
        ));
    }
    for (a, b) in [(0, 1), (0, 2), (1, 3), (2, 3)] {
        cases.push(with_best(
            name("same-shape", &[a, b]),
            same,
            Size::new(5, 5),
            move |best| {
                best.sides[a] != 0 && best.sides[a] == best.sides[b] && best.joined.len() > 1
            },
        ));
    }
    // One shape on opposite sides, with another between them, is too rare in noise.
    let around = |random: &mut Random, rows: usize, cols: usize| {
        let middle = random.between(2, rows - 3);
        let frame = |row: usize, col: usize| {
            col == 0 || (col <= 2 && (row == 0 || row == rows - 1)) || (col == 2 && row != middle)
        };
        Grid::from_fn(rows, cols, |row, col| {
            i8::from(frame(row, col) || (row == middle && col > 2))
        })
    };
    cases.push(Case::drawn(
        "same-shape-up-down",
        opposite,
        Size::new(7, 5),
        around,
    ));
    cases.push(Case::drawn(
        "same-shape-left-right",
        opposite,
        Size::new(5, 7),
        move |random, rows, cols| around(random, cols, rows).transposed(),
    ));
    cases
}

/// Sizes and labels that overflow a byte or a 16-bit integer.
fn counters() -> [Case; 6] {
    let first = Text(
        "The one larger shape comes first, before more than 65,535 others.",
        "하나뿐인 큰 모양이 맨 앞에 있고, 뒤로 65,535개가 넘는 모양이 이어집니다.",
    );
    let last = Text(
        "The one larger shape comes last, after nearly 500,000 others.",
        "하나뿐인 큰 모양이 50만 개 가까운 모양 뒤, 맨 끝에 있습니다.",
    );
    // A plain checkerboard scores 5 nearly everywhere, so it hides labels that are lost.
    let with_lump = |row: usize| {
        move |random: &mut Random, rows: usize, cols: usize| {
            let mut grid = (CHECKERBOARD.draw)(random, rows, cols);
            let col = random.between(2, cols - 4);
            (grid[(row, col)], grid[(row, col + 1)]) = (1, 1);
            grid
        }
    };
    [
        Case::drawn(
            "first-shape-matters",
            first,
            Size::square(400),
            with_lump(0),
        ),
        Case::drawn(
            "last-shape-matters",
            last,
            Size::square(1000),
            with_lump(999),
        ),
        Case::of_pattern(&FOUR_WEDGES, Size::square(40)).with_about(Text(
            "A shape of more than 255 cells.",
            "255칸이 넘는 모양이 있습니다.",
        )),
        Case::of_pattern(&CRUMBS, Size::new(30, 40)).with_about(Text(
            "The shapes that matter come after more than 255 others.",
            "중요한 모양이 255개가 넘는 다른 모양 뒤에 나옵니다.",
        )),
        Case::of_pattern(&SINGLE_ZERO, Size::square(260)).with_about(Text(
            "A shape of more than 65,535 cells.",
            "65,535칸이 넘는 모양이 있습니다.",
        )),
        Case::of_pattern(&CRUMBS, Size::square(420)).with_about(Text(
            "The shapes that matter come after more than 65,535 others.",
            "중요한 모양이 65,535개가 넘는 다른 모양 뒤에 나옵니다.",
        )),
    ]
}

/// A table that overflows damages whatever lies beside it, which may be either end of the grid. So
/// each count is made large twice: with the answer at the start, and with it at the end.
fn full_tables() -> Vec<Case> {
    let about = [
        Text(
            "The answer is at the very start, before enough of something to overflow a table.",
            "답은 맨 앞에 있고, 그 뒤로 배열이 넘칠 만큼 많은 것이 이어집니다.",
        ),
        Text(
            "The answer is at the very end, after enough of something to overflow a table.",
            "배열이 넘칠 만큼 많은 것이 이어진 뒤, 맨 끝에 답이 있습니다.",
        ),
    ];
    let checkerboard: fn(usize) -> bool = |steps| steps % 2 == 0;
    // `last-shape-matters` is the other end for shapes.
    let counts = [
        ("many-shapes", Size::new(450, 450), checkerboard, 1),
        ("most-shapes", Size::new(999, 1000), checkerboard, 1),
        ("many-zeros", Size::new(720, 720), |_| false, 2),
        ("many-ones", Size::new(720, 720), |_| true, 2),
        ("most-columns", Size::new(3, 1000), checkerboard, 2),
        ("most-rows", Size::new(1000, 3), checkerboard, 2),
    ];
    let mut cases = Vec::new();
    for (count, size, filling, ends) in counts {
        for (end, about) in ["first", "last"].into_iter().zip(about).take(ends) {
            cases.push(Case::drawn(
                format!("{count}-answer-{end}"),
                about,
                size,
                move |random, rows, cols| {
                    // Two bars with one 0 between them, and a line of 0s between them and the
                    // filling.
                    let (gap, length) = (random.between(6, 12), random.between(20, 26));
                    let wide = Grid::from_fn(rows.min(cols), rows.max(cols), |row, col| {
                        i8::from(if row == 0 {
                            col != gap && col < length
                        } else {
                            row > 1 && filling(row + col)
                        })
                    });
                    let grid = if rows > cols { wide.transposed() } else { wide };
                    if end == "last" {
                        grid.turned_clockwise().turned_clockwise()
                    } else {
                        grid
                    }
                },
            ));
        }
    }
    cases
}
