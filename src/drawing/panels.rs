//! Drawing boards side by side, each under its title.
//!
//! Each [`Panel`] becomes a block of lines. As many blocks as fit the width go into one row, and the
//! rest go below. An empty cell is a dot, and a marked cell is in brackets.

use std::iter::repeat_n;

use console::measure_text_width;

use super::Layout;
use crate::grid::Size;
use crate::i18n::{Lang, Text};
use crate::puzzles::Panel;

/// The number of spaces between two panels.
const GUTTER_WIDTH: usize = 3;
/// The longest side of a board that is still worth drawing.
const MAX_SIDE: usize = 64;
pub(super) const TOO_LARGE: Text = Text(
    "(The board is too large to draw. The answer in JSON has the details.)\n",
    "(격자가 너무 커서 그리지 않습니다. 자세한 내용은 JSON 형식의 답에 있습니다.)\n",
);

/// Draws panels that have one size. The text ends with a line break.
pub fn side_by_side(panels: &[Panel], lang: Lang, layout: Layout) -> String {
    if !panels.iter().all(|panel| is_drawable(panel.cells.size())) {
        return TOO_LARGE.get(lang).into();
    }
    let blocks: Vec<Block> = panels
        .iter()
        .map(|panel| Block::of(panel, layout))
        .collect();
    let all_lines = blocks.iter().flat_map(|block| &block.lines);
    let block_width = all_lines.map(|line| line.width).max().unwrap_or(0);
    let width_with_gutter = block_width + GUTTER_WIDTH;
    let blocks_per_row = (layout.width + GUTTER_WIDTH) / width_with_gutter;

    let mut text = String::new();
    for row_of_blocks in blocks.chunks(blocks_per_row.max(1)) {
        for index in 0..row_of_blocks[0].lines.len() {
            for block in row_of_blocks {
                let line = &block.lines[index];
                text += &line.text;
                text.extend(repeat_n(' ', width_with_gutter - line.width));
            }
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
    }
    text
}

/// An upper bound on the bytes that one panel of this size adds to a drawing without colours.
pub(super) fn max_panel_bytes(size: Size) -> usize {
    /// A label of four digits, in brackets.
    const MAX_CELL_BYTES: usize = 6;
    /// Room in each line for a title that is wider than its board, and for the gutter.
    const MAX_TITLE_BYTES: usize = 32;
    if !is_drawable(size) {
        return 0;
    }
    (size.rows + 1) * (size.cols * MAX_CELL_BYTES + MAX_TITLE_BYTES)
}

pub(super) fn is_drawable(size: Size) -> bool {
    size.rows.max(size.cols) <= MAX_SIDE
}

/// One panel as text: its title, and then its rows.
struct Block {
    lines: Vec<Line>,
}

struct Line {
    text: String,
    /// The columns that the text takes on a terminal. Colours take none, and a Korean letter two.
    width: usize,
}

impl Block {
    fn of(panel: &Panel, layout: Layout) -> Self {
        let cells = &panel.cells;
        let mut digits = itoa::Buffer::new();
        let cell_widths = cells.cells().iter();
        let cell_widths = cell_widths.map(|&cell| text_of(cell, &mut digits).len());
        let cell_width = cell_widths.max().unwrap_or(1);
        let mut is_marked = cells.map(|_| false);
        for &pos in &panel.marked {
            is_marked[pos] = true;
        }

        let mut lines = vec![Line {
            text: format!(" {}", layout.style().underlined().apply_to(panel.title)),
            width: " ".len() + measure_text_width(panel.title),
        }];
        let highlight = layout.style().yellow().bold();
        for (row, marks) in cells.iter_rows().zip(is_marked.iter_rows()) {
            // Each cell has a bracket or a space on both sides.
            let width = row.len() * (cell_width + "[]".len());
            let mut text = String::with_capacity(width);
            for (&cell, &is_marked) in row.iter().zip(marks) {
                let value = text_of(cell, &mut digits);
                if is_marked {
                    let in_brackets = format!("[{value:>cell_width$}]");
                    text += &highlight.apply_to(in_brackets).to_string();
                } else {
                    text.extend(repeat_n(' ', 1 + cell_width - value.len()));
                    text += value;
                    text.push(' ');
                }
            }
            lines.push(Line { text, width });
        }
        Self { lines }
    }
}

/// A cell's number, or a dot if it is empty. A long trace has millions of cells, so the digits go
/// into a buffer that is used again.
fn text_of(cell: Option<i32>, digits: &mut itoa::Buffer) -> &str {
    match cell {
        Some(value) => digits.format(value),
        None => ".",
    }
}
