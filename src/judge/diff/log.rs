//! Picking the rows of boards out of a debug log.
//!
//! A line, or an innermost list or tuple in it, is a row if it has one token for each column. A token
//! becomes a *symbol*: a number is itself, and a word is a number that no program prints.

use std::collections::HashMap;
use std::ops::Range;

use crate::error::{Code, Error, Result};
use crate::grid::Size;
use crate::i18n::message;
use crate::input::{number, text};
use crate::puzzles::boards::Phase;
use crate::puzzles::random::fnv1a;
use crate::work::{Cancel, Cost};

/// Twice the rows of the longest game, on a 64×64 board with every phase printed.
const MAX_ROWS: usize = 1 << 20;
/// Python's `zip` turns a board into rows that are tuples.
const OPENING: [char; 2] = ['[', '('];
const CLOSING: [char; 2] = [']', ')'];
/// The symbols of words are below this.
pub const MIN_NUMBER: i32 = -(1 << 30);

/// The cells that a program keeps before and after its board, in each direction.
pub type Padding = (usize, usize);
pub const BORDERS: [Padding; 4] = [(0, 0), (1, 1), (1, 0), (0, 1)];

pub struct Log {
    pub size: Size,
    border: Padding,
    rows: Vec<LogRow>,
    symbols: Vec<i32>,
    /// How many lines would be rows with one more column, and with two more.
    pub wider_lines: [usize; 2],
    pub starts_with_row: bool,
    /// Its first line could be the end of a row.
    pub starts_with_partial_row: bool,
    /// What has come since the last row.
    gap: Separator,
    caption: u8,
    /// The tokens of the last line that was no row, if they could all be cells.
    partial_row: usize,
}

struct LogRow {
    gap: Separator,
    /// The phases that the last caption above it names, one bit each.
    caption: u8,
    style: RowStyle,
    /// A token that is seldom a cell.
    word: Option<i32>,
}

/// The rows of one board are printed alike.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct RowStyle {
    is_list: bool,
    has_label: bool,
    has_tabs: bool,
    border: i32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Separator {
    None,
    /// Blank lines and rulers.
    Blank,
    Text,
}

impl Log {
    /// Of reading a log with each border, and of following it.
    pub fn cost(log: &str, Size { rows: _, cols }: Size) -> Cost {
        // A cell takes a character and a separator.
        let rows = (log.len() / (2 * cols) + 1).min(MAX_ROWS);
        Cost::new(rows * (16 * cols + 240), 60 * log.len() + 300 * rows)
    }

    pub fn read(
        log: &str,
        size: Size,
        border: Padding,
        phases: &[Phase],
        cancel: &Cancel,
    ) -> Result<Self> {
        let (rows, symbols, wider_lines) = (Vec::new(), Vec::new(), [0; 2]);
        let mut read = Self {
            size,
            border,
            rows,
            symbols,
            wider_lines,
            starts_with_row: false,
            starts_with_partial_row: false,
            gap: Separator::None,
            caption: 0,
            partial_row: 0,
        };
        for (number, line) in text::lines(log) {
            cancel.check()?;
            let mut pieces = line.split(OPENING);
            let label = pieces.next().unwrap_or_default();
            if label.len() == line.len() {
                read.add_line(
                    without_row_number(line),
                    RowStyle {
                        has_tabs: line.contains('\t'),
                        ..RowStyle::default()
                    },
                    phases,
                )?;
            } else {
                read.note_caption(label, phases);
                let has_label = !label.trim().is_empty() && pieces.clone().count() == 1;
                for piece in pieces {
                    match piece.split_once(CLOSING) {
                        Some((list, _)) => read.add_line(
                            list,
                            RowStyle {
                                is_list: true,
                                has_label,
                                ..RowStyle::default()
                            },
                            phases,
                        )?,
                        // The start of a list of lists, or a list that is cut off.
                        None => (read.gap, read.partial_row) = (Separator::Text, size.cols),
                    }
                }
            }
            read.starts_with_row |= number == 1 && !read.rows.is_empty();
            read.starts_with_partial_row |= number == 1 && read.partial_row > 0;
        }
        Ok(read)
    }

    fn add_line(&mut self, line: &str, style: RowStyle, phases: &[Phase]) -> Result<()> {
        let (start, (before, after), cols) = (self.symbols.len(), self.border, self.size.cols);
        let (mut word, mut has_several_words, mut has_number) = (None, false, false);
        for token in tokens(line).take(cols + 3) {
            let number = number::integer(token)
                .map(|number| number.clamp(MIN_NUMBER.into(), i32::MAX.into()) as i32);
            let symbol =
                number.unwrap_or_else(|| i32::MIN + (fnv1a(token.as_bytes()) >> 34) as i32);
            has_number |= number.is_some();
            if number.is_none() && !is_usual_mark(token) {
                has_several_words |= *word.get_or_insert(symbol) != symbol;
            }
            self.symbols.push(symbol);
        }
        let (cells, count) = (&self.symbols[start..], self.symbols.len() - start);
        if let Some(wider @ 1..=2) = count.checked_sub(cols) {
            self.wider_lines[wider - 1] += usize::from(word.is_none());
        }
        let is_row = count == before + cols + after && !has_several_words;
        if !is_row || (before + after == 2 && cells[0] != cells[count - 1]) {
            let is_ruler = !has_number && !line.contains(char::is_alphabetic);
            self.gap = self.gap.max(if is_ruler {
                Separator::Blank
            } else {
                Separator::Text
            });
            self.partial_row = if word.is_none() && count < before + cols + after {
                count
            } else {
                0
            };
            self.symbols.truncate(start);
            self.note_caption(line, phases);
            return Ok(());
        }
        if self.rows.len() == MAX_ROWS {
            let detail = message!(
                "the log has more than {MAX_ROWS} rows of boards; send its beginning",
                "로그에 있는 격자가 {MAX_ROWS}행을 넘습니다. 앞부분만 비교하세요"
            );
            return Err(Error::new(Code::OutsideServiceLimits, detail));
        }
        let border = if before + after == 0 {
            0
        } else {
            cells[if before == 1 { 0 } else { cols }]
        };
        self.symbols
            .copy_within(start + before..start + before + cols, start);
        self.symbols.truncate(start + cols);
        self.rows.push(LogRow {
            gap: self.gap,
            caption: self.caption,
            style: RowStyle { border, ..style },
            word,
        });
        (self.gap, self.caption, self.partial_row) = (Separator::None, 0, 0);
        if word.is_some() {
            // It may be a caption with as many words as a row has cells.
            self.note_caption(line, phases);
        }
        Ok(())
    }

    fn note_caption(&mut self, line: &str, phases: &[Phase]) {
        if !line.contains(char::is_alphabetic) {
            return;
        }
        let caption = line.chars().take(80).collect::<String>().to_lowercase();
        let names = |phase: &Phase| phase.captions.iter().any(|word| caption.contains(word));
        let named = phases
            .iter()
            .rev()
            .fold(0, |bits, phase| bits << 1 | u8::from(names(phase)));
        // "Before the turn" names one phase and shows another.
        let is_early = ["before", "start", "시작", "전에", "이전"]
            .iter()
            .any(|word| caption.contains(word))
            || caption
                .split_whitespace()
                .any(|word| word.starts_with('전'));
        if named != 0 {
            self.caption = if is_early { 0 } else { named };
        }
    }

    /// None if the caption above a board names no phase.
    pub fn caption_names(&self, first_row: usize, phase: usize) -> Option<bool> {
        let named = self.rows[first_row].caption;
        (named != 0).then_some(named >> phase & 1 == 1)
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub fn row(&self, row: usize) -> &[i32] {
        &self.symbols[row * self.size.cols..][..self.size.cols]
    }

    pub fn grid(&self, first_row: usize) -> &[i32] {
        &self.symbols[first_row * self.size.cols..][..self.size.cells()]
    }

    /// The rows after a grid that ends before this row, and after its border.
    pub fn spare_rows(&self, end: usize) -> usize {
        let spare = self.rows[end..]
            .iter()
            .filter(|row| row.word.is_none())
            .count();
        spare.saturating_sub(usize::from(
            self.border.1 == 1 && self.rows.get(end).is_some_and(|_| self.is_border(end)),
        ))
    }

    fn is_border(&self, row: usize) -> bool {
        self.row(row)
            .iter()
            .all(|&symbol| symbol == self.rows[row].style.border)
    }

    /// Whether only blank lines and the start of a row follow the last row.
    pub fn ends_with_row(&self, is_terminated: bool) -> bool {
        self.gap < Separator::Text || (!is_terminated && self.partial_row > 0)
    }

    /// The cells at the start of a last line that is too short for a row.
    pub fn partial_row(&self) -> usize {
        self.partial_row
    }

    /// The runs of rows that belong together, each holding any number of boards. A lax reading is for
    /// logs that are double spaced, or have a word for an empty cell.
    pub fn stretches(&self, is_lax: bool) -> Vec<Range<usize>> {
        let mut counts: HashMap<i32, usize> = HashMap::new();
        for word in self
            .rows
            .iter()
            .filter(|_| is_lax)
            .filter_map(|row| row.word)
        {
            *counts.entry(word).or_default() += 1;
        }
        let mark = counts
            .into_iter()
            .max_by_key(|&(word, count)| (count, word))
            .map(|(word, _)| word);
        let marks = [None, mark.filter(|&mark| self.is_mostly_among_rows(mark))];
        let is_row = |row: &LogRow| marks.contains(&row.word);
        let goes_on = |a: &LogRow, b: &LogRow| match is_lax {
            true => b.gap < Separator::Text && a.style.border == b.style.border,
            false => b.gap == Separator::None && a.style == b.style,
        };
        let (mut stretches, mut start) = (Vec::new(), 0);
        for rows in self
            .rows
            .chunk_by(|a, b| is_row(a) && is_row(b) && goes_on(a, b))
        {
            stretches.extend(is_row(&rows[0]).then_some(start..start + rows.len()));
            start += rows.len();
        }
        if self.border == (0, 0) {
            stretches
        } else {
            self.without_border_rows(stretches)
        }
    }

    /// A caption stands alone between boards, while the rows with a mark in them come together.
    fn is_mostly_among_rows(&self, word: i32) -> bool {
        let has_it = |row: &LogRow| row.word == Some(word);
        let places = |row: usize| self.row(row).iter().map(move |&symbol| symbol == word);
        let mut rows = (0..self.rows.len()).filter(|&row| has_it(&self.rows[row]));
        let first = rows.next();
        self.rows.windows(2).any(|pair| pair.iter().all(has_it))
            || first.is_some_and(|first| rows.any(|row| !places(row).eq(places(first))))
    }

    /// Where boards have rows of border too, whatever lacks them is a part of a board.
    fn without_border_rows(&self, stretches: Vec<Range<usize>>) -> Vec<Range<usize>> {
        let ((above, below), rows) = (self.border, self.size.rows);
        let is_border = |row: usize| self.is_border(row);
        let mut boards = Vec::new();
        for Range {
            start: mut top,
            end,
        } in stretches.iter().cloned()
        {
            while top + above + rows + below <= end {
                let inner = top + above..top + above + rows;
                if (top..inner.start)
                    .chain(inner.end..inner.end + below)
                    .all(is_border)
                {
                    top = inner.end + below - 1;
                    boards.push(inner);
                }
                top += 1;
            }
        }
        let has_edge = |rows: &Range<usize>| {
            (above == 1 && is_border(rows.start)) || (below == 1 && is_border(rows.end - 1))
        };
        if boards.is_empty() && (stretches.len() > 2 || !stretches.iter().any(has_edge)) {
            stretches
        } else {
            boards
        }
    }
}

/// `3: 1 0 1` and `3 | 1 0 1`.
fn without_row_number(line: &str) -> &str {
    let rest = line
        .trim_start()
        .trim_start_matches(|c: char| c.is_ascii_digit());
    match rest.trim_start().strip_prefix([':', '|']) {
        Some(cells)
            if rest.len() < line.trim_start().len()
                && !cells.contains([':', '|'])
                && tokens(cells).nth(1).is_some() =>
        {
            cells
        }
        _ => line,
    }
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|'));
    // A list of strings prints a blank mark as ' ', which has just been split into two quotes.
    let mut in_quotes = false;
    let pieces = pieces.filter(move |&piece| {
        let lone_quote = matches!(piece, "'" | "\"");
        in_quotes ^= lone_quote;
        !lone_quote || in_quotes
    });
    pieces
        .map(|piece| {
            if piece.len() > 2 {
                piece.trim_matches(['\'', '"'])
            } else {
                piece
            }
        })
        .flat_map(unglue)
}

/// `printf("%2d")` leaves no space before a negative number: `3-1-2`.
fn unglue(mut piece: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let glued = piece
            .as_bytes()
            .windows(2)
            .position(|pair| pair[0].is_ascii_digit() && pair[1] == b'-');
        let (token, rest) = piece.split_at(glued.map_or(piece.len(), |digit| digit + 1));
        piece = rest;
        (!token.is_empty()).then_some(token)
    })
}

fn is_usual_mark(token: &str) -> bool {
    const WORDS: [&str; 9] = [
        "none", "null", "nil", "nan", "empty", "inf", "-inf", "true", "false",
    ];
    token.chars().nth(1).is_none()
        || !token.contains(char::is_alphabetic)
        || WORDS.iter().any(|mark| token.eq_ignore_ascii_case(mark))
}
