//! Writes a whole problem for DOMjudge, which looks for the files at the root of the zip.
//!
//! ```text
//! domjudge-problem.ini                 the time limit and the problem's ids
//! problem.yaml                         the title and the memory limit
//! problem.html                         the statement
//! submissions/accepted/solution.cpp    a right program
//! data/sample/1.in, 1.ans, …           the statement's samples
//! data/secret/001-ID.in, .ans, …       the suite
//! ```

use super::archive::Archive;
use super::statement;
use crate::error::Result;
use crate::i18n::Lang;
use crate::puzzles::Puzzle;

/// The lowest memory limit that is exported. DOMjudge keeps 128 MiB of a Java or Kotlin run for the
/// JVM, and it disables a language that cannot start.
const MIN_MEMORY_MB: u64 = 256;

pub(super) fn write(archive: &mut Archive, seed: u64) -> Result<()> {
    let puzzle = archive.puzzle;
    archive.add_file("domjudge-problem.ini", &problem_ini(puzzle))?;
    archive.add_file("problem.yaml", &problem_yaml(puzzle))?;
    archive.add_file("problem.html", &problem_html(puzzle)?)?;
    if let Some(solution) = puzzle.solution {
        archive.add_file("submissions/accepted/solution.cpp", solution)?;
    }
    archive.add_samples("data/sample")?;
    for (number, case) in (1..).zip(puzzle.suite().iter()) {
        let stem = format!("data/secret/{number:03}-{}", case.id);
        archive.add_case(&stem, "ans", &puzzle.build(case, seed))?;
    }
    Ok(())
}

fn problem_ini(puzzle: &Puzzle) -> String {
    let id = puzzle.id;
    let seconds = puzzle.time_limit.as_secs();
    format!("timelimit = {seconds}\nexternalid = gridjudge{id}\nshort-name = {id}\n")
}

fn problem_yaml(puzzle: &Puzzle) -> String {
    let title = puzzle.title.get(Lang::En);
    let memory_mb = puzzle.memory_limit_mb.max(MIN_MEMORY_MB);
    format!("name: {title}\nlimits:\n  memory: {memory_mb}\n")
}

/// DOMjudge shows only one statement, so this page has both languages.
fn problem_html(puzzle: &Puzzle) -> Result<String> {
    let title = puzzle.title.get(Lang::En);
    let mut page = format!("<!doctype html>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n");
    for lang in [Lang::Ko, Lang::En] {
        page += &statement::html_section(&puzzle.statement(lang)?, lang);
    }
    Ok(page)
}
