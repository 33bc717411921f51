//! A problem for Hydro, whose built-in judge takes only a part of a suite.

use std::collections::BTreeSet;

use super::{Archive, statement};
use crate::error::Result;
use crate::i18n::Lang;
use crate::judge::diagnosis::{SMALL_CASE, caught_by};
use crate::puzzles::{Case, Puzzle};
use crate::work::Cancel;

/// The cases' time limits may add up to 60 s, after Java's and Kotlin's are doubled.
const MAX_SECONDS: u64 = 30;
const MAX_MEMORY_MB: u64 = 512;
const LARGEST_KEPT: usize = 6;
/// Up to this many cells, any right program takes well under a second.
const QUICK_CELLS: usize = 20_000;

pub(super) fn write(archive: &mut Archive, seed: u64) -> Result<()> {
    let puzzle = archive.puzzle;
    let root = format!("gridjudge{}", puzzle.id);
    let metadata = format!(
        "title: {}\npid: G{}\n",
        puzzle.title.get(Lang::En),
        puzzle.id
    );
    archive.add(&format!("{root}/problem.yaml"), &metadata)?;
    for lang in [Lang::En, Lang::Ko] {
        let name = format!("{root}/problem_{}.md", lang.pick("en", "ko"));
        archive.add(&name, &statement::markdown(&puzzle.statement(lang)?, lang))?;
    }
    let (time, memory) = (
        puzzle.time_limit.as_secs(),
        puzzle.memory_limit_mb.min(MAX_MEMORY_MB),
    );
    let mut config = format!(
        "time: {time}s\nmemory: {memory}m\nsubtasks:\n- score: 100\n  type: min\n  cases:\n"
    );
    for (number, case) in (1..).zip(choose(puzzle, seed, archive.cancel)?) {
        archive.add_case(
            &format!("{root}/testdata/{number}"),
            "out",
            &puzzle.build(case, seed),
        )?;
        config += &format!(
            "  - {{input: {number}.in, output: {number}.out, time: {}s}}\n",
            seconds(puzzle, case)
        );
    }
    archive.add(&format!("{root}/testdata/config.yaml"), &config)
}

fn seconds(puzzle: &Puzzle, case: &Case) -> u64 {
    if case.cells() > QUICK_CELLS {
        puzzle.time_limit.as_secs()
    } else {
        1
    }
}

/// Small cases that between them catch every known mistake, the largest, and a spread of the rest.
fn choose<'a>(puzzle: &'a Puzzle, seed: u64, cancel: &Cancel) -> Result<Vec<&'a Case>> {
    let suite = &*puzzle.suite;
    let small = suite.iter().take_while(|case| case.cells() <= SMALL_CASE);
    let catches = small.map(|case| caught_by(puzzle, &puzzle.build(case, seed).grid, cancel));
    let mut catches = catches.collect::<Result<Vec<_>>>()?;
    let mut chosen: BTreeSet<usize> =
        (suite.len().saturating_sub(LARGEST_KEPT)..suite.len()).collect();
    while let Some(best) = (0..catches.len()).max_by_key(|&index| catches[index].len())
        && !catches[best].is_empty()
    {
        let caught = catches[best].clone();
        catches
            .iter_mut()
            .for_each(|mistakes| mistakes.retain(|mistake| !caught.contains(mistake)));
        chosen.insert(best);
    }

    let used: u64 = chosen
        .iter()
        .map(|&index| seconds(puzzle, &suite[index]))
        .sum();
    let spare = MAX_SECONDS.saturating_sub(used) as usize;
    let is_left = |index: &usize| !chosen.contains(index) && seconds(puzzle, &suite[*index]) == 1;
    let rest: Vec<usize> = (0..suite.len()).filter(is_left).collect();
    chosen.extend((0..spare).filter_map(|place| rest.get(place * rest.len() / spare)));
    Ok(chosen.into_iter().map(|index| &suite[index]).collect())
}
