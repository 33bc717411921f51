//! The unlisted mistakes of 16932: wrong solvers that reports do not know.
//!
//! They only serve to tell which part of a solution a wrong program has got wrong, for its mark.
//! Tests also use them in place of learners' programs. The suite must catch each one, a diagnosis
//! must not take it for a known mistake, and a report should point at its steps.

use super::facts::found_after_a_tall_shape;
use super::mistakes::largest;
use super::rules::{LITERAL, Rules, Shape, distinct};
use crate::grid::Regions;
use crate::puzzles::Step::{Capacity, Grouping, Joining};
use crate::puzzles::Unlisted;

/// Every unlisted mistake of 16932.
pub const UNLISTED: &[Unlisted] = &[
    Unlisted {
        name: "joins one",
        steps: &[Joining],
        rules: &Rules {
            join: largest::<1>,
            ..LITERAL
        },
    },
    Unlisted {
        name: "joins three",
        steps: &[Joining],
        rules: &Rules {
            join: largest::<3>,
            ..LITERAL
        },
    },
    Unlisted {
        name: "compares with the previous side only",
        steps: &[Joining],
        rules: &Rules {
            join: Vec::dedup,
            ..LITERAL
        },
    },
    Unlisted {
        name: "the flip adds nothing",
        steps: &[Joining],
        rules: &Rules {
            flip_size: 0,
            ..LITERAL
        },
    },
    Unlisted {
        name: "lone cells are ignored",
        steps: &[Joining],
        rules: &Rules {
            join: ignore_lone_cells,
            ..LITERAL
        },
    },
    Unlisted {
        name: "never looks up",
        steps: &[Grouping, Joining],
        rules: &Rules {
            adjacent: &[(0, -1), (0, 1), (1, 0)],
            ..LITERAL
        },
    },
    Unlisted {
        name: "never looks left",
        steps: &[Grouping, Joining],
        rules: &Rules {
            adjacent: &[(-1, 0), (0, 1), (1, 0)],
            ..LITERAL
        },
    },
    Unlisted {
        name: "the search overwrites the scan's row",
        steps: &[Grouping],
        rules: &Rules {
            measure: |shapes| {
                for index in found_after_a_tall_shape(shapes) {
                    shapes.sizes[index] = 0;
                }
            },
            ..LITERAL
        },
    },
    Unlisted {
        name: "sizes in 8 bits",
        steps: &[Capacity],
        rules: &Rules {
            measure: wrap_sizes::<256>,
            ..LITERAL
        },
    },
    Unlisted {
        name: "sizes in 16 bits",
        steps: &[Capacity],
        rules: &Rules {
            measure: wrap_sizes::<65_536>,
            ..LITERAL
        },
    },
    Unlisted {
        name: "labels in 8 bits",
        steps: &[Capacity],
        rules: &Rules {
            measure: wrap_labels::<255>,
            ..LITERAL
        },
    },
    Unlisted {
        name: "labels in 16 bits",
        steps: &[Capacity],
        rules: &Rules {
            measure: wrap_labels::<65_535>,
            ..LITERAL
        },
    },
];

/// Joins only the shapes of two cells or more.
fn ignore_lone_cells(shapes: &mut Vec<Shape>) {
    distinct(shapes);
    shapes.retain(|shape| shape.size > 1);
}

/// Counts the sizes in an integer that wraps round to 0 at `LIMIT`.
fn wrap_sizes<const LIMIT: u32>(shapes: &mut Regions) {
    shapes.sizes.iter_mut().for_each(|size| *size %= LIMIT);
}

/// Has only `LIMIT` labels, and starts again from 1 when they run out.
fn wrap_labels<const LIMIT: u32>(shapes: &mut Regions) {
    shapes.labels = shapes.labels.map(|label| {
        if label == 0 {
            0
        } else {
            (label - 1) % LIMIT + 1
        }
    });
    shapes.sizes.truncate(LIMIT as usize);
}
