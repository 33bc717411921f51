//! Writes a problem package for Kattis, in the legacy format, which is what problemtools loads.
//!
//! All the files are in the folder `gridjudgeID`:
//!
//! ```text
//! problem.yaml                         the title, a UUID and the memory limit
//! domjudge-problem.ini                 the time limit
//! problem_statement/problem.en.tex     the statement
//! input_validators/validate.cpp        a program that checks an input against the contest limits
//! submissions/accepted/solution.cpp    a right program
//! data/sample/1.in, 1.ans, …           the statement's samples
//! data/secret/01.in, 01.ans, …         the suite
//! ```

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use super::archive::Archive;
use super::statement;
use crate::error::Result;
use crate::i18n::Lang;
use crate::input::Format;
use crate::puzzles::Puzzle;
use crate::puzzles::random::Random;

pub(super) fn write(archive: &mut Archive, seed: u64) -> Result<()> {
    let puzzle = archive.puzzle;
    let root = format!("gridjudge{}", puzzle.id);
    let time_limit = format!("timelimit = {}\n", puzzle.time_limit.as_secs());
    let tex = statement::tex(&puzzle.statement(Lang::En)?);

    let mut add = |path: &str, content: &str| archive.add_file(&format!("{root}/{path}"), content);
    add("problem.yaml", &problem_yaml(puzzle, seed))?;
    add("domjudge-problem.ini", &time_limit)?;
    add("problem_statement/problem.en.tex", &tex)?;
    add("input_validators/validate.cpp", &validator(&puzzle.format))?;
    if let Some(solution) = puzzle.solution {
        add("submissions/accepted/solution.cpp", solution)?;
    }

    archive.add_samples(&format!("{root}/data/sample"))?;
    add_distinct_cases(archive, &format!("{root}/data/secret"), seed)
}

/// Adds the suite, without any case that equals a sample or an earlier case. Two tiny cases can
/// come out the same, and problemtools warns about that.
fn add_distinct_cases(archive: &mut Archive, folder: &str, seed: u64) -> Result<()> {
    let puzzle = archive.puzzle;
    // Only hashes are kept, because the inputs are large.
    let hasher = RandomState::new();
    let mut seen = HashSet::new();
    for sample in puzzle.samples {
        seen.insert(hasher.hash_one(puzzle.built_in(sample.input)));
    }

    let mut number = 0;
    for case in puzzle.suite().iter() {
        let input = puzzle.build(case, seed);
        if seen.insert(hasher.hash_one(&input)) {
            number += 1;
            archive.add_case(&format!("{folder}/{number:02}"), "ans", &input)?;
        }
    }
    Ok(())
}

fn problem_yaml(puzzle: &Puzzle, seed: u64) -> String {
    let title = puzzle.title.get(Lang::En);
    let uuid = seeded_uuid(puzzle, seed);
    let memory_mb = puzzle.memory_limit_mb;
    format!(
        "problem_format_version: legacy\n\
         name: {title}\n\
         uuid: {uuid}\n\
         author: gridjudge\n\
         license: permission\n\
         limits:\n  memory: {memory_mb}\n"
    )
}

/// Draws a version 4 UUID from the seed, so that the same seed gives the same package.
fn seeded_uuid(puzzle: &Puzzle, seed: u64) -> String {
    /// Each `x` becomes a random digit. The `4` is the UUID's version, and the `8` its variant.
    const TEMPLATE: &str = "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx";
    const HEX_DIGITS: &[u8] = b"0123456789abcdef";

    let mut random = Random::new(seed, puzzle.id);
    let fill = |character| match character {
        'x' => char::from(HEX_DIGITS[random.below(HEX_DIGITS.len())]),
        fixed => fixed,
    };
    TEMPLATE.chars().map(fill).collect()
}

/// The source of `validate.cpp`, with the contest limits in place of its `// LIMITS` line.
fn validator(format: &Format) -> String {
    // The C++ has an enum `Measure` whose variants have the same names as ours.
    let measures: Vec<String> = format
        .header
        .iter()
        .map(|(_, measure)| format!("{measure:?}"))
        .collect();
    let limits = &format.contest;
    let constants = format!(
        "const std::vector<Measure> HEADER = {{{header}}};\n\
         const int MIN_SIDE = {min_side}, MAX_SIDE = {max_side}, \
         MIN_VALUE = {min_value}, MAX_VALUE = {max_value};\n\
         const bool ODD_SIDE = {odd_side}, MIXED = {mixed};",
        header = measures.join(", "),
        min_side = limits.side.start(),
        max_side = limits.side.end(),
        min_value = limits.values.start(),
        max_value = limits.values.end(),
        odd_side = format.odd_side,
        mixed = limits.mixed,
    );
    include_str!("validate.cpp").replace("// LIMITS", &constants)
}
