//! A problem for DOMjudge, which looks for its files at the zip's root and shows one statement.

use super::{Archive, statement};
use crate::error::Result;
use crate::i18n::Lang;

/// DOMjudge keeps 128 MiB of a Java or Kotlin run for the JVM, and disables a language that cannot start.
const MIN_MEMORY_MB: u64 = 256;

pub(super) fn write(archive: &mut Archive, seed: u64) -> Result<()> {
    let puzzle = archive.puzzle;
    let (id, title, seconds) = (
        puzzle.id,
        puzzle.title.get(Lang::En),
        puzzle.time_limit.as_secs(),
    );
    let memory = puzzle.memory_limit_mb.max(MIN_MEMORY_MB);
    let mut page = format!("<!doctype html>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n");
    for lang in [Lang::Ko, Lang::En] {
        page += &statement::html_section(&puzzle.statement(lang)?, lang);
    }
    let settings =
        format!("timelimit = {seconds}\nexternalid = gridjudge{id}\nshort-name = {id}\n");
    archive.add("domjudge-problem.ini", &settings)?;
    archive.add(
        "problem.yaml",
        &format!("name: {title}\nlimits:\n  memory: {memory}\n"),
    )?;
    archive.add("problem.html", &page)?;
    archive.add("submissions/accepted/solution.cpp", puzzle.solution)?;
    archive.add_samples("data/sample")?;
    for (number, case) in (1..).zip(&*puzzle.suite) {
        archive.add_case(
            &format!("data/secret/{number:03}-{}", case.id),
            "ans",
            &puzzle.build(case, seed),
        )?;
    }
    Ok(())
}
