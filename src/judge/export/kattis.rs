//! A problem package in the legacy Kattis format, which is the one that problemtools loads.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use super::Archive;
use crate::error::Result;
use crate::input::Measure;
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
    let (format, limits) = (&puzzle.format, &puzzle.format.contest);
    let (least, most, low, high) =
        (limits.side.start(), limits.side.end(), limits.values.start(), limits.values.end());
    let number = |&(name, measure): &(&str, Measure)| match measure {
        Measure::Colors => format!("${name}$ ($1 \\le {name} \\le {high}$)"),
        Measure::Rows | Measure::Cols => {
            let odd = if format.odd_side { "an odd " } else { "" };
            format!("{odd}${name}$ (${least} \\le {name} \\le {most}$)")
        }
    };
    let name = |measure| format.place_of(measure).map(|place| format.header[place].0);
    let (header, rows) =
        (format.header.iter().map(number).collect::<Vec<_>>().join(" and "), format.header[0].0);
    let cols = name(Measure::Cols).unwrap_or(rows);
    let top = name(Measure::Colors).map_or(high.to_string(), String::from);
    let input = format!("{header}. Then come ${rows}$ lines of ${cols}$ integers from ${low}$ to ${top}$");
    format!(
        "\\problemname{{{}}}\n\n{}\n\n\\section*{{Input}}\n\nThe first line holds {input}.\n\n\\section*{{Output}}\n\nPrint the answer, one integer.\n",
        puzzle.title.get(Lang::En),
        rules.join("\n\n")
    )
}

fn validator(puzzle: &Puzzle) -> String {
    let (format, limits) = (&puzzle.format, &puzzle.format.contest);
    let header: Vec<String> = format.header.iter().map(|(_, measure)| format!("{measure:?}")).collect();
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
