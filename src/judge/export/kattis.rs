//! A problem package in the legacy Kattis format, which is the one that problemtools loads.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use super::Archive;
use crate::error::Result;
use crate::input::Header;
use crate::lang::Lang;
use crate::puzzles::{Case, Puzzle};
use crate::random::Random;

pub(super) fn write(archive: &mut Archive, suite: &[Case], seed: u64) -> Result<()> {
    let puzzle = archive.puzzle;
    let root = format!("gridjudge{}", puzzle.id);
    let files = [
        ("problem.yaml", metadata(puzzle, seed)),
        ("domjudge-problem.ini", format!("timelimit = {}\n", puzzle.time_limit.as_secs())),
        ("problem_statement/problem.en.tex", statement(puzzle)),
        ("input_validators/validate.cpp", validator(puzzle)),
        ("submissions/accepted/solution.cpp", puzzle.solution.into()),
    ];
    for (name, content) in files {
        archive.add(&format!("{root}/{name}"), &content)?;
    }

    let example = puzzle.built_in(puzzle.example);
    archive.add_case(&format!("{root}/data/sample/1"), "ans", &example)?;
    // Two tiny cases can come out the same, and problemtools warns of that.
    let hasher = RandomState::new();
    let mut seen = HashSet::from([hasher.hash_one(&example)]);
    let inputs =
        suite.iter().map(|case| puzzle.build(case, seed)).filter(|input| seen.insert(hasher.hash_one(input)));
    for (number, input) in (1..).zip(inputs) {
        archive.add_case(&format!("{root}/data/secret/{number:02}"), "ans", &input)?;
    }
    Ok(())
}

fn metadata(puzzle: &Puzzle, seed: u64) -> String {
    let mut random = Random::new(seed, puzzle.id);
    let digit = |place| if place == 'x' { char::from(b"0123456789abcdef"[random.below(16)]) } else { place };
    let uuid: String = "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".chars().map(digit).collect();
    format!(
        "problem_format_version: legacy\nname: {}\nuuid: {uuid}\nauthor: gridjudge\nlicense: permission\nlimits:\n  memory: {}\n",
        puzzle.title.get(Lang::En),
        puzzle.memory_limit_mb
    )
}

fn statement(puzzle: &Puzzle) -> String {
    let rules: Vec<String> =
        puzzle.rules.iter().map(|rule| rule.get(Lang::En).replace('×', "$\\times$")).collect();
    let limits = &puzzle.format.contest;
    let (least, most, low, high) =
        (limits.side.start(), limits.side.end(), limits.values.start(), limits.values.end());
    let input = match puzzle.format.header {
        Header::SideAndColors => format!(
            "$N$ (${least} \\le N \\le {most}$) and $M$ ($1 \\le M \\le {high}$). Then come $N$ lines of $N$ integers from ${low}$ to $M$"
        ),
        Header::OddSide => format!(
            "an odd $n$ (${least} \\le n \\le {most}$). Then come $n$ lines of $n$ integers from ${low}$ to ${high}$"
        ),
        Header::RowsAndCols => format!(
            "$N$ and $M$ (${least} \\le N, M \\le {most}$). Then come $N$ lines of $M$ integers from ${low}$ to ${high}$"
        ),
    };
    format!(
        "\\problemname{{{}}}\n\n{}\n\n\\section*{{Input}}\n\nThe first line holds {input}.\n\n\\section*{{Output}}\n\nPrint the answer, one integer.\n",
        puzzle.title.get(Lang::En),
        rules.join("\n\n")
    )
}

fn validator(puzzle: &Puzzle) -> String {
    let limits = &puzzle.format.contest;
    let constants = format!(
        "const Header HEADER = {:?};\nconst int MIN_SIDE = {}, MAX_SIDE = {}, MIN_VALUE = {}, MAX_VALUE = {};\nconst bool MIXED = {};",
        puzzle.format.header,
        limits.side.start(),
        limits.side.end(),
        limits.values.start(),
        limits.values.end(),
        limits.mixed
    );
    include_str!("validate.cpp").replace("// LIMITS", &constants)
}
