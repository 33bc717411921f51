//! Writes a whole problem for Hydro.
//!
//! ```text
//! gridjudgeID/problem.yaml                    the title and the problem's id
//! gridjudgeID/problem_en.md, problem_ko.md    the statement
//! gridjudgeID/testdata/1.in, 1.out, …         a part of the suite
//! gridjudgeID/testdata/config.yaml            the limits and the list of cases
//! ```
//!
//! Hydro's judge limits the sum of the cases' time limits, and a whole suite would be over that
//! limit. So [`choose_cases`] picks the cases that matter most.

use std::collections::BTreeSet;

use super::archive::Archive;
use super::statement;
use crate::error::Result;
use crate::i18n::Lang;
use crate::judge::diagnosis::{MAX_SMALL_CASE_CELLS, caught_by};
use crate::puzzles::{Case, Puzzle};
use crate::work::Cancel;

/// The most that the cases' time limits may add up to. Hydro allows 60 s, but it first doubles the
/// limits for Java and Kotlin.
const MAX_TOTAL_SECONDS: u64 = 30;
/// The highest memory limit that Hydro's judge allows.
const MAX_MEMORY_MB: u64 = 512;
/// How many of the suite's largest cases are always exported, to catch slow programs.
const LARGEST_CASE_COUNT: usize = 6;
/// The most cells of a quick case. On such a case any right program takes well under a second.
const MAX_QUICK_CELLS: usize = 20_000;
/// The time limit of a quick case. Every other case has the puzzle's own limit.
const QUICK_SECONDS: u64 = 1;

pub(super) fn write(archive: &mut Archive, seed: u64) -> Result<()> {
    let puzzle = archive.puzzle;
    let root = format!("gridjudge{}", puzzle.id);
    let title = puzzle.title.get(Lang::En);
    let metadata = format!("title: {title}\npid: G{}\n", puzzle.id);
    archive.add_file(&format!("{root}/problem.yaml"), &metadata)?;

    for lang in [Lang::En, Lang::Ko] {
        let path = format!("{root}/problem_{}.md", lang.pick("en", "ko"));
        archive.add_file(&path, &statement::markdown(&puzzle.statement(lang)?, lang))?;
    }

    let cases = choose_cases(puzzle, seed, archive.cancel)?;
    for (number, case) in (1..).zip(&cases) {
        let stem = format!("{root}/testdata/{number}");
        archive.add_case(&stem, "out", &puzzle.build(case, seed))?;
    }
    let config = config_yaml(puzzle, &cases);
    archive.add_file(&format!("{root}/testdata/config.yaml"), &config)
}

/// Lists the cases as one subtask of the type `min`, which scores only if every case passes.
fn config_yaml(puzzle: &Puzzle, cases: &[&Case]) -> String {
    let seconds = puzzle.time_limit.as_secs();
    let memory_mb = puzzle.memory_limit_mb.min(MAX_MEMORY_MB);
    let mut config = format!("time: {seconds}s\nmemory: {memory_mb}m\n");
    config += "subtasks:\n- score: 100\n  type: min\n  cases:\n";
    for (number, case) in (1..).zip(cases) {
        let seconds = time_limit_seconds(puzzle, case);
        config += &format!("  - {{input: {number}.in, output: {number}.out, time: {seconds}s}}\n");
    }
    config
}

fn time_limit_seconds(puzzle: &Puzzle, case: &Case) -> u64 {
    if case.cells() > MAX_QUICK_CELLS {
        puzzle.time_limit.as_secs()
    } else {
        QUICK_SECONDS
    }
}

/// Chooses the largest cases, small cases that together catch every known mistake, and then as many
/// others as there is time for. They are returned in the suite's order.
fn choose_cases<'a>(puzzle: &'a Puzzle, seed: u64, cancel: &Cancel) -> Result<Vec<&'a Case>> {
    // The set holds indices into the suite, which is sorted by size.
    let suite = puzzle.suite();
    let first_large = suite.len().saturating_sub(LARGEST_CASE_COUNT);
    let mut chosen: BTreeSet<usize> = (first_large..suite.len()).collect();
    chosen.extend(cases_that_catch_every_mistake(puzzle, seed, cancel)?);
    chosen.extend(cases_for_spare_time(puzzle, &chosen));
    Ok(chosen.into_iter().map(|index| &suite[index]).collect())
}

/// Returns the indices of a few small cases. It is greedy: each time, it takes the case that
/// catches the most mistakes that are not yet caught.
fn cases_that_catch_every_mistake(
    puzzle: &Puzzle,
    seed: u64,
    cancel: &Cancel,
) -> Result<Vec<usize>> {
    // For each small case, this lists the mistakes that it catches and no chosen case does.
    let mut new_catches = Vec::new();
    let is_small = |case: &&Case| case.cells() <= MAX_SMALL_CASE_CELLS;
    for case in puzzle.suite().iter().take_while(is_small) {
        new_catches.push(caught_by(puzzle, &puzzle.build(case, seed).grid, cancel)?);
    }

    let mut chosen = Vec::new();
    while let Some(best) = (0..new_catches.len()).max_by_key(|&index| new_catches[index].len())
        && !new_catches[best].is_empty()
    {
        let caught = new_catches[best].clone();
        for mistakes in &mut new_catches {
            mistakes.retain(|mistake| !caught.contains(mistake));
        }
        chosen.push(best);
    }
    Ok(chosen)
}

/// Returns the indices of enough quick cases to use up the time that `chosen` leaves. They are
/// spread evenly over the rest of the suite, and an index may be repeated.
fn cases_for_spare_time(puzzle: &Puzzle, chosen: &BTreeSet<usize>) -> Vec<usize> {
    let seconds_of = |index: usize| time_limit_seconds(puzzle, &puzzle.suite()[index]);
    let used_seconds: u64 = chosen.iter().map(|&index| seconds_of(index)).sum();
    let wanted = (MAX_TOTAL_SECONDS.saturating_sub(used_seconds) / QUICK_SECONDS) as usize;

    let candidates: Vec<usize> = (0..puzzle.suite().len())
        .filter(|index| !chosen.contains(index) && seconds_of(*index) == QUICK_SECONDS)
        .collect();
    (0..wanted)
        .filter_map(|step| candidates.get(step * candidates.len() / wanted))
        .copied()
        .collect()
}
