//! Drawing boards side by side, each under its title.
//!
//! Each [`Panel`] becomes a block of lines. As many blocks as fit the width go into one row, and the
//! rest go below. An empty cell is a dot, and a marked cell is in brackets.

use console::{Alignment, measure_text_width, pad_str};

use super::Layout;
use crate::grid::{Grid, Size};
use crate::i18n::{Lang, Text};
use crate::puzzles::Panel;

/// The space between two panels.
const GUTTER: &str = "   ";
/// The longest side of a board that is still worth drawing.
const MAX_SIDE: usize = 64;
const TOO_LARGE: Text = Text(
    "(The board is too large to draw. The answer in JSON has the details.)\n",
    "(격자가 너무 커서 그리지 않습니다. 자세한 내용은 JSON 형식의 답에 있습니다.)\n",
);

/// Draws panels that have one size. The text ends with a line break.
pub fn side_by_side(panels: &[Panel], lang: Lang, layout: Layout) -> String {
    if !panels.iter().all(|panel| is_drawable(panel.cells.size())) {
        return TOO_LARGE.get(lang).into();
    }
    let blocks: Vec<Vec<String>> = panels.iter().map(|panel| block_of(panel, layout)).collect();
    let line_widths = blocks.iter().flatten().map(|line| measure_text_width(line));
    let block_width = line_widths.max().unwrap_or(0);
    let blocks_per_row = (layout.width + GUTTER.len()) / (block_width + GUTTER.len());

    let mut text = String::new();
    for row_of_blocks in blocks.chunks(blocks_per_row.max(1)) {
        for line in 0..row_of_blocks[0].len() {
            let pieces: Vec<_> = row_of_blocks
                .iter()
                .map(|block| pad_str(&block[line], block_width, Alignment::Left, None))
                .collect();
            text += pieces.join(GUTTER).trim_end();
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

fn is_drawable(size: Size) -> bool {
    size.rows.max(size.cols) <= MAX_SIDE
}

/// The lines of one panel: its title, and then its rows.
fn block_of(panel: &Panel, layout: Layout) -> Vec<String> {
    let cells = &panel.cells;
    let text_of = |cell: Option<i32>| cell.map_or_else(|| ".".into(), |value| value.to_string());
    let cell_widths = cells.cells().iter().map(|&cell| text_of(cell).len());
    let width = cell_widths.max().unwrap_or(1);
    let mut is_marked = Grid::filled(cells.rows(), cells.cols(), false);
    for &pos in &panel.marked {
        is_marked[pos] = true;
    }

    let title = layout.style().underlined().apply_to(panel.title);
    let highlight = layout.style().yellow().bold();
    let mut lines = vec![format!(" {title}")];
    for row in 0..cells.rows() {
        let draw_cell = |col| {
            let text = text_of(cells[(row, col)]);
            if is_marked[(row, col)] {
                highlight.apply_to(format!("[{text:>width$}]")).to_string()
            } else {
                format!(" {text:>width$} ")
            }
        };
        lines.push((0..cells.cols()).map(draw_cell).collect());
    }
    lines
}
