//! Wrong solvers that are neither listed as mistakes nor used to search for cases.

use super::mistakes::largest;
use super::rules::{LITERAL, Rules, Shape, distinct};
use crate::grid::Regions;
use crate::puzzles::Step::{Capacity, Grouping, Joining};
use crate::puzzles::test_support::Unlisted;

pub const UNLISTED: &[Unlisted] = &[
    (
        "joins one",
        &[Joining],
        &Rules {
            join: largest::<1>,
            ..LITERAL
        },
    ),
    (
        "joins three",
        &[Joining],
        &Rules {
            join: largest::<3>,
            ..LITERAL
        },
    ),
    (
        "compares with the previous side only",
        &[Joining],
        &Rules {
            join: Vec::dedup,
            ..LITERAL
        },
    ),
    (
        "the flip adds nothing",
        &[Joining],
        &Rules {
            flip_size: 0,
            ..LITERAL
        },
    ),
    (
        "lone cells are ignored",
        &[Joining],
        &Rules {
            join: ignore_lone_cells,
            ..LITERAL
        },
    ),
    (
        "never looks up",
        &[Grouping, Joining],
        &Rules {
            adjacent: &[(0, -1), (0, 1), (1, 0)],
            ..LITERAL
        },
    ),
    (
        "never looks left",
        &[Grouping, Joining],
        &Rules {
            adjacent: &[(-1, 0), (0, 1), (1, 0)],
            ..LITERAL
        },
    ),
    (
        "sizes in 8 bits",
        &[Capacity],
        &Rules {
            measure: wrap_sizes::<256>,
            ..LITERAL
        },
    ),
    (
        "sizes in 16 bits",
        &[Capacity],
        &Rules {
            measure: wrap_sizes::<65_536>,
            ..LITERAL
        },
    ),
    (
        "labels in 8 bits",
        &[Capacity],
        &Rules {
            measure: wrap_labels::<255>,
            ..LITERAL
        },
    ),
    (
        "labels in 16 bits",
        &[Capacity],
        &Rules {
            measure: wrap_labels::<65_535>,
            ..LITERAL
        },
    ),
];

fn ignore_lone_cells(shapes: &mut Vec<Shape>) {
    distinct(shapes);
    shapes.retain(|shape| shape.size > 1);
}

fn wrap_sizes<const LIMIT: u32>(shapes: &mut Regions) {
    shapes.sizes.iter_mut().for_each(|size| *size %= LIMIT);
}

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
