//! Rewrites a log whose empty cells are spaces, so that every cell has a token.
//!
//! ```text
//! "  1    -1"        "1 . -1"
//! "         "   ->   ". . ."
//! "  2  0   "        "2 0 ."
//! ```
//!
//! One line says little: nine spaces may be a row or a separator, and `       77` may be a row or
//! the answer. So we go by the whole log, in three steps:
//!
//! 1. Choose the one [`Layout`] that explains the most lines.
//! 2. Find the *blocks*, which are the runs of lines that fit this layout.
//! 3. Rewrite the blocks that are whole boards, and the last block if the log is cut off in it.
//!
//! A block that is in doubt stays as it is, because a wrongly read board would blame a right program.

use std::collections::BTreeMap;

use super::layouts::Layout;
use crate::error::Result;
use crate::grid::Size;
use crate::input::text;
use crate::work::Cancel;

const LINE_BREAKS: [char; 2] = ['\n', '\r'];
/// The token that is written for a blank cell.
const BLANK_MARK: &str = ".";
/// The rewritten text is at most this many times as long, as when each tab becomes `. `.
pub const MAX_GROWTH: usize = 2;

/// Returns the log with a mark in each blank cell of its boards, or `None` if it has no such cell.
pub fn fill(log: &str, size: Size, cancel: &Cancel) -> Result<Option<String>> {
    // With a single row or column, nothing tells a board from a separator or a padded answer.
    if size.rows == 1 || size.cols == 1 || !may_have_blank_cells(log) {
        return Ok(None);
    }
    // A line that is cut off can fit a narrower layout by chance, so it has no say.
    let finished_lines = log.trim_end_matches(|c| !LINE_BREAKS.contains(&c));
    let unfinished_line = &log[finished_lines.len()..];
    let Some(layout) = likeliest_layout(finished_lines, size.cols, cancel)? else {
        return Ok(None);
    };
    let mut shapes = Vec::new();
    for (_, line) in text::lines(log) {
        cancel.check()?;
        shapes.push(layout.cells(line, size.cols).as_deref().map(Shape::of));
    }
    // If the text stops without a line break, the last cells may be cut off and not blank.
    let last_cells = layout.cells(unfinished_line, size.cols);
    if !unfinished_line.is_empty() && last_cells.is_some_and(|cells| cells.ends_with(&[""])) {
        shapes.pop();
        shapes.push(None);
    }
    let finished_line_count = text::lines(finished_lines.trim_end_matches(LINE_BREAKS)).count();
    keep_only_boards(&mut shapes, size.rows, finished_line_count);
    rewrite(log, &shapes, layout, size.cols, cancel)
}

/// In every layout, a blank cell leaves a tab or two spaces in a row.
pub fn may_have_blank_cells(log: &str) -> bool {
    log.contains('\t') || log.contains("  ")
}

/// How well a layout explains a log. The fields are compared in order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Support {
    /// The lines that fit and have both blank and filled cells, which seldom happens by chance.
    mixed_rows: usize,
    /// All the lines that fit.
    rows: usize,
}

fn likeliest_layout(log: &str, cols: usize, cancel: &Cancel) -> Result<Option<Layout>> {
    let mut supports: BTreeMap<Layout, Support> = BTreeMap::new();
    for (_, line) in text::lines(log).filter(|(_, line)| !line.is_empty()) {
        cancel.check()?;
        for layout in Layout::candidates(line, cols) {
            if let Some(cells) = layout.cells(line, cols) {
                let is_mixed = cells.contains(&"") && Shape::of(&cells) != Shape::Blank;
                let support = supports.entry(layout).or_default();
                support.mixed_rows += usize::from(is_mixed);
                support.rows += 1;
            }
        }
    }
    let best = supports.into_iter().max_by_key(|&(_, support)| support);
    Ok(best.map(|(layout, _)| layout))
}

/// Which cells are filled in a line that fits the layout. Only [`Shape::Several`] is surely a row:
/// the others may be a separator, or a number that is padded to the width of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Blank,
    OnlyFirst,
    OnlyInner,
    OnlyLast,
    Several,
}

impl Shape {
    fn of(cells: &[&str]) -> Self {
        let mut filled = (0..cells.len()).filter(|&col| !cells[col].is_empty());
        match filled.next() {
            None => Self::Blank,
            Some(_) if filled.next().is_some() => Self::Several,
            Some(0) => Self::OnlyFirst,
            Some(col) if col + 1 == cells.len() => Self::OnlyLast,
            Some(_) => Self::OnlyInner,
        }
    }
}

/// Clears the shape of each line that fits the layout but is not a row of a board.
fn keep_only_boards(shapes: &mut [Option<Shape>], rows: usize, whole_lines: usize) {
    let mut start = 0;
    for block in shapes.split_mut(Option::is_none) {
        let end = start + block.len();
        let board_lines = count_board_lines(block, rows, end >= whole_lines);
        block[board_lines..].fill(None);
        start = end + 1;
    }
}

/// The number of lines at the start of a block that are rows of boards.
fn count_board_lines(block: &[Option<Shape>], rows: usize, ends_log: bool) -> usize {
    let (boards, rest) = block.split_at(block.len() - block.len() % rows);
    if has_dividers(block, rows) || (!rest.is_empty() && !ends_log) {
        0
    } else if rest.contains(&Some(Shape::Several)) {
        // The log is cut off inside a board.
        block.len()
    } else {
        // Any lines that are left may be the answer.
        boards.len()
    }
}

/// Whether a block seems to have a separator or a padded number above or below each of its boards.
fn has_dividers(block: &[Option<Shape>], rows: usize) -> bool {
    if block.len() <= rows {
        return false;
    }
    // In a whole number of boards, a single line that could be a divider is more likely a row.
    let min_dividers = if block.len().is_multiple_of(rows) {
        2
    } else {
        1
    };
    let start_at = |first: usize| {
        let mut lines = block[first..].iter().step_by(rows + 1);
        block[first] != Some(Shape::Several)
            && lines.len() >= min_dividers
            && lines.all(|&shape| shape == block[first])
    };
    start_at(0) || start_at(rows)
}

/// Writes each line that has a shape as its cells with spaces between them, and copies the other
/// lines. It returns `None` if none of these cells is blank.
fn rewrite(
    log: &str,
    shapes: &[Option<Shape>],
    layout: Layout,
    cols: usize,
    cancel: &Cancel,
) -> Result<Option<String>> {
    let mut filled = String::with_capacity(MAX_GROWTH * (log.len() + 1));
    let mut has_blank_cell = false;
    for ((_, line), shape) in text::lines(log).zip(shapes) {
        cancel.check()?;
        if let Some(mut cells) = shape.and_then(|_| layout.cells(line, cols)) {
            for cell in cells.iter_mut().filter(|cell| cell.is_empty()) {
                *cell = BLANK_MARK;
                has_blank_cell = true;
            }
            filled.push_str(&cells.join(" "));
        } else {
            filled.push_str(line);
        }
        filled.push('\n');
    }
    // A missing line break at the end is a sign that the log was cut off, so it must stay missing.
    if !log.ends_with(LINE_BREAKS) {
        filled.pop();
    }
    Ok(has_blank_cell.then_some(filled))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{EMPTY, Grid};
    use crate::i18n::Lang;
    use crate::judge::diff::DiffRequest;
    use crate::puzzles::PUZZLES;
    use crate::puzzles::boards::Board;

    const BOARD: &str = "  1    -1\n         \n  2  0   \n";
    const FILLED: &str = "1 . -1\n. . .\n2 0 .\n";

    /// Ways to print a row, in which a blank cell is given as one space.
    const STYLES: [fn(&[&str]) -> String; 12] = [
        |row| join(row, "", |cell| format!("{cell:>3}")),
        |row| join(row, "", |cell| format!("{cell:>3}")) + "\r",
        |row| join(row, "", |cell| format!("{cell:>2}")),
        |row| join(row, "", |cell| format!("{cell:<3}")),
        |row| join(row, " ", |cell| format!("{cell:<2}")),
        |row| join(row, " ", |cell| format!("{cell:>2}")),
        |row| join(row, "", |cell| format!("{cell:>2} ")),
        |row| row.join(" ") + " ",
        |row| row.join(" "),
        |row| row.join("\t"),
        |row| row.join("\t").replace(' ', ""),
        |row| row.join("\t").replace(' ', "") + "\t",
    ];

    fn join(row: &[&str], separator: &str, pad: fn(&str) -> String) -> String {
        let cells: Vec<String> = row.iter().map(|cell| pad(cell)).collect();
        cells.join(separator)
    }

    fn fill_square(log: &str, side: usize) -> Option<String> {
        fill(log, Size::square(side), &Cancel::default()).unwrap()
    }

    #[test]
    fn blank_cells_are_found_in_every_style() {
        let board = [["1", " ", "-1"], [" ", " ", " "], ["2", "0", " "]];
        for style in STYLES {
            let log = board.map(|row| style(&row) + "\n").concat();
            assert_eq!(fill_square(&log, 3).as_deref(), Some(FILLED), "{log:?}");
        }
    }

    #[test]
    fn captions_separators_and_the_answer_are_kept() {
        let log = |board| format!("round   1\n{board}\n{board}   \n{board}{board}       77\n");
        assert_eq!(fill_square(&log(BOARD), 3), Some(log(FILLED)));
    }

    #[test]
    fn a_divider_as_wide_as_a_row_never_becomes_one() {
        for divider in ["         \n", "        1\n"] {
            for count in 1..=4 {
                for pair in [[divider, BOARD], [BOARD, divider]] {
                    assert_eq!(fill_square(&pair.concat().repeat(count), 3), None);
                }
            }
        }
    }

    #[test]
    fn a_long_answer_is_not_split_into_cells() {
        let filled = fill_square(" 1  \n-1 2\n1234\n", 2);
        assert_eq!(filled.as_deref(), Some("1 .\n-1 2\n1234\n"));
    }

    #[test]
    fn a_log_may_be_cut_off_inside_a_board() {
        let filled = fill_square(&format!("{BOARD}\n  1    -1\n  2      \n  1"), 3);
        assert_eq!(filled, Some(format!("{FILLED}\n1 . -1\n2 . .\n  1")));
    }

    #[test]
    fn a_cut_makes_no_blank_cell() {
        let filled = fill_square("  3 3 \n    5 \n-1   ", 3);
        assert_eq!(filled.as_deref(), Some(". 3 3\n. . 5\n-1   "));
        let filled = fill_square("\t1\n2\t3\n\n1\t2\n3\t", 2);
        assert_eq!(filled.as_deref(), Some(". 1\n2 3\n\n1 2\n3\t"));
    }

    #[test]
    fn a_cut_in_a_nearly_blank_row_is_not_blamed() {
        let puzzle = PUZZLES.iter().find(|puzzle| puzzle.id == "21609").unwrap();
        let cells = vec![1, 1, 1, -1, -1, -1, 2, 2, -1];
        let first_board = "         \n -1 -1 -1\n  2  2 -1\n\n";
        for rest in ["    ", "         \n", "        2\n"] {
            let request = DiffRequest {
                input: puzzle.format.input(Grid::new(3, cells.clone())),
                warnings: Vec::new(),
                log: format!("{first_board}{rest}"),
                phases: None,
            };
            let diff = request.compare(puzzle, Lang::En, &Cancel::default());
            assert!(diff.unwrap().first_difference.is_none(), "{rest:?}");
        }
    }

    #[test]
    fn a_log_without_blank_cells_is_not_rewritten() {
        assert_eq!(fill_square("  1  2\n -1  0\n\n    77\n", 2), None);
    }

    #[test]
    fn a_game_with_blank_cells_gets_the_same_report_as_with_dots() {
        let puzzle = PUZZLES.iter().find(|puzzle| puzzle.id == "21609").unwrap();
        let cancel = Cancel::default();
        for (seed, side) in (0..12).zip([3, 4, 6].into_iter().cycle()) {
            let input = puzzle.generate(&puzzle.patterns[0], seed, Size::square(side));
            let mut boards = Vec::new();
            let rules = puzzle.literal;
            let mut keep = |board| boards.push(board);
            rules.boards(&input.grid, &cancel, &mut keep).unwrap();
            let report = |style, blank| {
                let request = DiffRequest {
                    input: input.clone(),
                    warnings: Vec::new(),
                    log: print(&boards, style, blank),
                    phases: None,
                };
                let diff = request.compare(puzzle, Lang::En, &cancel).ok()?;
                serde_json::to_string(&diff).ok()
            };
            let with_dots = report(|row| row.join(" "), ".");
            for (index, style) in STYLES.into_iter().enumerate() {
                assert_eq!(report(style, " "), with_dots, "seed {seed}, style {index}");
            }
        }
    }

    fn print(boards: &[Board], style: fn(&[&str]) -> String, blank: &str) -> String {
        let token = |&cell: &i8| match cell {
            EMPTY => blank.to_owned(),
            _ => cell.to_string(),
        };
        let mut log = String::new();
        for board in boards {
            let Board::Cells(cells) = board else { continue };
            log.push('\n');
            for row in cells.iter_rows() {
                let tokens: Vec<String> = row.iter().map(token).collect();
                log += &style(&tokens.iter().map(String::as_str).collect::<Vec<_>>());
                log.push('\n');
            }
        }
        log
    }
}
