//! Saves a counterexample that is too large for the report to print.
//!
//! The file goes into the current folder, under a name such as `16932-shrunk.txt`. No file is ever
//! overwritten. If the counterexample was shrunk from a case or a pattern, that input is saved too,
//! and the report gives the `gridjudge generate` command that draws it again.

use std::fs::File;
use std::io::{self, Write};

use super::wording;
use crate::i18n::Lang;
use crate::judge::engine::ReportedCounterexample;
use crate::puzzles::Puzzle;

/// The result of trying to save a counterexample.
pub struct SavedInput {
    /// The name of the counterexample's file, if the file could be written.
    pub file_name: Option<String>,
    /// The lines that the report ends with.
    pub explanation: String,
}

/// Saves the counterexample of a test that was run with `seed`.
pub fn save(
    counterexample: &ReportedCounterexample,
    puzzle: &'static Puzzle,
    seed: u64,
    lang: Lang,
) -> SavedInput {
    // The original is the input on which the failure was first seen. Only an input from the suite
    // or from a pattern has a recipe, and can be drawn again.
    let origin = counterexample.found_on;
    let recipe = origin.recipe(puzzle, seed);
    let original = origin.rebuild(puzzle, seed).map(|input| input.to_text());
    let is_shrunk = original.as_ref() != Some(&counterexample.input);

    let label = match &recipe {
        Some(recipe) if !is_shrunk => recipe.name,
        _ => "shrunk",
    };
    let file_name = write_new_file(puzzle, label, &counterexample.input).ok();
    let mut explanation = match &file_name {
        Some(file_name) => wording::input_saved(file_name, lang),
        None => wording::INPUT_NOT_SAVED.get(lang).into(),
    };

    if let (Some(recipe), Some(original)) = (recipe, original) {
        if is_shrunk && let Ok(original_file) = write_new_file(puzzle, recipe.name, &original) {
            explanation += "\n";
            explanation += &wording::original_saved(&original_file, lang);
        }
        let lead = wording::REBUILD_COMMAND.get(lang);
        let command = format!("gridjudge generate {} {}", puzzle.id, recipe.flags);
        explanation += &format!(" {lead}\n  {command}");
    }
    explanation.push('\n');
    SavedInput {
        file_name,
        explanation,
    }
}

/// Writes the input to `PUZZLE-LABEL.txt`, and returns that name. If the name is taken, it tries
/// `PUZZLE-LABEL-2.txt`, and so on.
fn write_new_file(puzzle: &Puzzle, label: &str, input: &str) -> io::Result<String> {
    let stem = format!("{}-{label}", puzzle.id);
    let mut file_name = format!("{stem}.txt");
    let mut copy = 1;
    loop {
        match File::create_new(&file_name) {
            Ok(mut file) => {
                file.write_all(input.as_bytes())?;
                return Ok(file_name);
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                copy += 1;
                file_name = format!("{stem}-{copy}.txt");
            }
            Err(error) => return Err(error),
        }
    }
}
