//! A problem package in the legacy Kattis format, which is the one that problemtools loads.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use super::{Archive, statement};
use crate::error::Result;
use crate::i18n::Lang;
use crate::puzzles::random::Random;
use crate::puzzles::{Case, Puzzle};

pub(super) fn write(archive: &mut Archive, suite: &[Case], seed: u64) -> Result<()> {
    let puzzle = archive.puzzle;
    let root = format!("gridjudge{}", puzzle.id);
    let files = [
        ("problem.yaml", metadata(puzzle, seed)),
        (
            "domjudge-problem.ini",
            format!("timelimit = {}\n", puzzle.time_limit.as_secs()),
        ),
        (
            "problem_statement/problem.en.tex",
            statement::tex(&puzzle.statement(Lang::En)?),
        ),
        ("input_validators/validate.cpp", validator(puzzle)),
        ("submissions/accepted/solution.cpp", puzzle.solution.into()),
    ];
    for (name, content) in files {
        archive.add(&format!("{root}/{name}"), &content)?;
    }

    archive.add_samples(&format!("{root}/data/sample"))?;
    // Two tiny cases can come out the same, and problemtools warns of that.
    let hasher = RandomState::new();
    let mut seen: HashSet<u64> = puzzle
        .samples
        .iter()
        .map(|(input, _)| hasher.hash_one(puzzle.built_in(input)))
        .collect();
    let inputs = suite
        .iter()
        .map(|case| puzzle.build(case, seed))
        .filter(|input| seen.insert(hasher.hash_one(input)));
    for (number, input) in (1..).zip(inputs) {
        archive.add_case(&format!("{root}/data/secret/{number:02}"), "ans", &input)?;
    }
    Ok(())
}

fn metadata(puzzle: &Puzzle, seed: u64) -> String {
    let mut random = Random::new(seed, puzzle.id);
    let digit = |place| {
        if place == 'x' {
            char::from(b"0123456789abcdef"[random.below(16)])
        } else {
            place
        }
    };
    let uuid: String = "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx"
        .chars()
        .map(digit)
        .collect();
    format!(
        "problem_format_version: legacy\nname: {}\nuuid: {uuid}\nauthor: gridjudge\nlicense: permission\nlimits:\n  memory: {}\n",
        puzzle.title.get(Lang::En),
        puzzle.memory_limit_mb
    )
}

fn validator(puzzle: &Puzzle) -> String {
    let (format, limits) = (&puzzle.format, &puzzle.format.contest);
    let header: Vec<String> = format
        .header
        .iter()
        .map(|(_, measure)| format!("{measure:?}"))
        .collect();
    let constants = format!(
        "const std::vector<Measure> HEADER = {{{}}};\nconst int MIN_SIDE = {}, MAX_SIDE = {}, MIN_VALUE = {}, MAX_VALUE = {};\nconst bool ODD_SIDE = {}, MIXED = {};",
        header.join(", "),
        limits.side.start(),
        limits.side.end(),
        limits.values.start(),
        limits.values.end(),
        format.odd_side,
        limits.mixed
    );
    include_str!("validate.cpp").replace("// LIMITS", &constants)
}
