//! Reads a log line by line, and decides which lines are rows.
//!
//! A *candidate* is a line with no brackets, or an innermost list or tuple. It is a row if it has
//! one token for each column, border included, and at most one kind of unusual word. So `1 foo foo`
//! is a row of three cells, but `after the turn` is not. Whatever is not a row is remembered as the
//! gap above the next row.

use super::captions::NamedPhases;
use super::tokens::{self, CLOSING_BRACKETS, MIN_NUMBER, OPENING_BRACKETS};
use super::{BetweenRows, Log, LogRow, MAX_BORDER_WIDTH, MAX_ROWS, Padding, RowStyle, Separator};
use crate::error::{Code, Error, Result};
use crate::grid::Size;
use crate::i18n::message;
use crate::input::text;
use crate::puzzles::boards::Phase;
use crate::work::Cancel;

impl Log {
    /// Finds the rows of boards that have this size and are printed with this border.
    pub fn read(
        log: &str,
        size: Size,
        border: Padding,
        phases: &[Phase],
        cancel: &Cancel,
    ) -> Result<Self> {
        let mut reader = RowReader::new(size, border, phases);
        for (number, line) in text::lines(log) {
            cancel.check()?;
            reader.add_line(line)?;
            if number == 1 {
                let first_row = reader.log.rows.first();
                reader.log.starts_with_row = first_row.is_some_and(|row| !row.style.has_prefix);
                reader.log.starts_with_partial_row = reader.log.partial_row() > 0;
            }
        }
        Ok(reader.log)
    }
}

/// Builds a [`Log`] from its lines.
struct RowReader<'a> {
    log: Log,
    phases: &'a [Phase],
    /// The latest candidate. It is kept here so that all candidates share one allocation.
    candidate: Candidate,
}

/// The tokens of a piece of text that may be a row.
#[derive(Default)]
struct Candidate {
    symbols: Vec<i32>,
    /// The symbol of the first token that is neither a number nor a usual mark.
    word: Option<i32>,
    /// Whether there is another such token that differs from the first.
    has_several_words: bool,
}

impl Candidate {
    /// Replaces the tokens by those of this text.
    fn read(&mut self, text: &str, max_tokens: usize) {
        self.symbols.clear();
        self.word = None;
        self.has_several_words = false;
        for token in tokens::split(text).take(max_tokens) {
            let symbol = tokens::symbol(token);
            if symbol < MIN_NUMBER && !tokens::is_usual_mark(token) {
                let first_word = *self.word.get_or_insert(symbol);
                self.has_several_words |= symbol != first_word;
            }
            self.symbols.push(symbol);
        }
    }

    fn is_row(&self, cols: usize, border: Padding) -> bool {
        let has_two_walls = border.before > 0 && border.after > 0;
        self.symbols.len() == cols + border.width()
            && !self.has_several_words
            && (!has_two_walls || self.symbols.first() == self.symbols.last())
    }

    fn has_number(&self) -> bool {
        self.symbols.iter().any(|&symbol| symbol >= MIN_NUMBER)
    }
}

impl<'a> RowReader<'a> {
    fn new(size: Size, border: Padding, phases: &'a [Phase]) -> Self {
        let log = Log {
            size,
            border,
            rows: Vec::new(),
            symbols: Vec::new(),
            wider_lines: [0; MAX_BORDER_WIDTH],
            starts_with_row: false,
            starts_with_partial_row: false,
            tail: BetweenRows::default(),
            filled_text: None,
        };
        Self {
            log,
            phases,
            candidate: Candidate::default(),
        }
    }

    fn add_line(&mut self, line: &str) -> Result<()> {
        // `3: 12` is more likely a score than a row of one cell.
        let numbered = tokens::split_row_number(line).filter(|_| self.log.size.cols > 1);
        let row_number = numbered.map(|(row_number, _)| row_number);
        if let Some((prefix, lists)) = line.split_once(OPENING_BRACKETS) {
            return self.add_lists(prefix, lists, row_number);
        }
        if line.contains(CLOSING_BRACKETS) && self.log.rows.is_empty() {
            self.add_cut_list();
            return Ok(());
        }
        let style = RowStyle {
            has_tabs: line.contains('\t'),
            ..RowStyle::default()
        };
        let cells = numbered.map_or(line, |(_, cells)| cells);
        self.add_candidate(cells, style, row_number)
    }

    /// Adds the innermost lists of a line. `prefix` is the text before the line's first opening
    /// bracket, and `lists` is the text after that bracket. `row_number` is the line's row number.
    fn add_lists(&mut self, prefix: &str, lists: &str, row_number: Option<u64>) -> Result<()> {
        self.note_caption(prefix);
        let style = RowStyle {
            is_list: true,
            has_prefix: !prefix.trim().is_empty() && !lists.contains(OPENING_BRACKETS),
            ..RowStyle::default()
        };
        for piece in lists.split(OPENING_BRACKETS) {
            if let Some((list, _)) = piece.split_once(CLOSING_BRACKETS) {
                self.add_candidate(list, style, row_number)?;
            } else {
                self.add_cut_list();
            }
        }
        Ok(())
    }

    /// Records a list that lacks one of its brackets. It is cut off, or it starts a list of lists.
    fn add_cut_list(&mut self) {
        self.log.tail.gap = Separator::Text;
        self.log.tail.partial_row = self.log.size.cols;
    }

    /// Adds a text as a row if it is one, and otherwise to the gap above the next row. `row_number` is
    /// the row number that stood before the text.
    fn add_candidate(
        &mut self,
        text: &str,
        style: RowStyle,
        row_number: Option<u64>,
    ) -> Result<()> {
        let cols = self.log.size.cols;
        // One token more than the widest row has is enough to show that a line is too long.
        self.candidate.read(text, cols + MAX_BORDER_WIDTH + 1);
        self.count_if_wider();
        let is_row = self.candidate.is_row(cols, self.log.border);
        if is_row {
            self.add_row(style, row_number)?;
        } else {
            self.add_to_gap(text);
        }
        // A row with a word may be a caption that has as many tokens as a row has cells.
        if !is_row || self.candidate.word.is_some() {
            self.note_caption(text);
        }
        Ok(())
    }

    /// Counts the candidate in [`Log::wider_lines`] if it could be a row with a border.
    fn count_if_wider(&mut self) {
        let token_count = self.candidate.symbols.len();
        let extra = token_count.saturating_sub(self.log.size.cols);
        if (1..=MAX_BORDER_WIDTH).contains(&extra) && self.candidate.word.is_none() {
            self.log.wider_lines[extra - 1] += 1;
        }
    }

    /// Keeps the candidate as a row, without its border columns.
    fn add_row(&mut self, style: RowStyle, row_number: Option<u64>) -> Result<()> {
        let log = &mut self.log;
        if log.rows.len() == MAX_ROWS {
            let detail = message!(
                "the log has more than {MAX_ROWS} rows of boards; send its beginning",
                "로그에 있는 격자가 {MAX_ROWS}행을 넘습니다. 앞부분만 비교하세요"
            );
            return Err(Error::new(Code::OutsideServiceLimits, detail));
        }
        let (left_border, rest) = self.candidate.symbols.split_at(log.border.before);
        let (cells, right_border) = rest.split_at(log.size.cols);
        let border = *left_border.first().or(right_border.first()).unwrap_or(&0);
        let above = std::mem::take(&mut log.tail);
        log.symbols.extend_from_slice(cells);
        log.rows.push(LogRow {
            gap: above.gap,
            caption: above.caption,
            style: RowStyle { border, ..style },
            word: self.candidate.word,
            row_number,
        });
        Ok(())
    }

    /// Records that the candidate, which has this text and is no row, follows the last row.
    fn add_to_gap(&mut self, text: &str) {
        let is_text = self.candidate.has_number() || text.contains(char::is_alphabetic);
        let separator = if is_text {
            Separator::Text
        } else {
            Separator::Blank
        };
        let token_count = self.candidate.symbols.len();
        let row_width = self.log.size.cols + self.log.border.width();
        let is_partial_row = self.candidate.word.is_none() && token_count < row_width;

        let tail = &mut self.log.tail;
        tail.gap = tail.gap.max(separator);
        tail.partial_row = if is_partial_row { token_count } else { 0 };
    }

    /// Makes this text the caption of the next row, if it mentions a phase.
    fn note_caption(&mut self, text: &str) {
        if let Some(named) = NamedPhases::in_line(text, self.phases) {
            self.log.tail.caption = named;
        }
    }
}
