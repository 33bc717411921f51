//! Picking boards out of a debug log.
//!
//! A line, or an innermost list or tuple in it, is a possible row if it has one token per column. Whether
//! `round 1` is a caption or a row of a 2×2 board cannot be told from the line alone, so the log
//! offers every sensible *reading*, and the aligner keeps the one that fits the game.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::ops::RangeInclusive;

use super::clues::phases_named;
use crate::cancel::Cancel;
use crate::cost::Cost;
use crate::error::{Code, Error, Result};
use crate::grid::{EMPTY, Grid};
use crate::input::{Input, number, text};
use crate::puzzles::{BoardKind, Puzzle};

/// Twice the rows of the longest game, on a 64×64 board with every phase printed.
const MOST_ROWS: usize = 1 << 20;
/// How many different words are tried as the program's mark for an empty cell.
const MARKS_TRIED: usize = 3;
/// The most ways in which a log is split into boards.
const READINGS: usize = 6 * (MARKS_TRIED + 2);
/// Python's `zip` turns a board into rows that are tuples.
const OPENING: [char; 2] = ['[', '('];
const CLOSING: [char; 2] = [']', ')'];

pub struct Log<'a> {
    board_rows: usize,
    cols: usize,
    /// The values of 21609's blocks; any other token is an empty cell. None for the other puzzles.
    blocks: Option<RangeInclusive<i8>>,
    rows: Vec<Row<'a>>,
    cells: Vec<i32>,
    /// What has come since the last row.
    gap: Gap,
    /// The phases that the last caption since then names.
    caption: u8,
    phase_words: &'static [&'static [&'static str]],
}

struct Row<'a> {
    gap: Gap,
    caption: u8,
    /// The token in it that is no number, if there is one; empty if there are different ones.
    word: Option<&'a str>,
    /// Whether every such token is a usual way to write "nothing".
    usual_marks: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    None,
    /// The edge of a line such as `sizes [1, 2, 3]`, which may or may not be a row.
    Label,
    BlankLines,
    Text,
}

#[derive(Clone, Copy)]
enum Marks<'a> {
    Usual,
    Only(Option<&'a str>),
}

impl<'a> Log<'a> {
    /// Of reading a log, and of all its readings.
    pub fn cost(log: &str, grid: &Grid) -> Cost {
        // A cell takes a character and a separator, and a row may have a word of its own.
        let rows = (log.len() / (2 * grid.cols()) + 1).min(MOST_ROWS);
        let boards = rows / grid.rows();
        Cost::new(rows * (12 * grid.cols() + 128) + boards * READINGS * 8, 30 * log.len() + 100 * rows)
    }

    pub fn read(log: &'a str, input: &Input, puzzle: &Puzzle, cancel: &Cancel) -> Result<Self> {
        let blocks = (puzzle.boards.kind == BoardKind::Blocks).then(|| puzzle.format.values_of(input));
        let (board_rows, cols) = (input.grid.rows(), input.grid.cols());
        let mut read = Self {
            board_rows,
            cols,
            blocks,
            rows: Vec::new(),
            cells: Vec::new(),
            gap: Gap::Text,
            caption: 0,
            phase_words: puzzle.boards.captions,
        };
        for (_, line) in text::lines(log) {
            cancel.check()?;
            if line.trim().is_empty() {
                read.gap = read.gap.max(Gap::BlankLines);
            } else if line.contains(OPENING) {
                read.add_lists(line)?;
            } else {
                read.add_row(line)?;
            }
        }
        Ok(read)
    }

    fn add_lists(&mut self, line: &'a str) -> Result<()> {
        let mut pieces = line.split(OPENING);
        let label = pieces.next().unwrap_or_default().trim();
        let labelled_row = !label.is_empty() && pieces.clone().count() == 1;
        let edge = if labelled_row { Gap::Label } else { Gap::None };
        self.note_caption(label);
        self.gap = self.gap.max(edge);
        for piece in pieces {
            match piece.split_once(CLOSING) {
                Some((list, _)) => self.add_row(list)?,
                // The start of a list of lists, and so of a board.
                None => self.gap = Gap::Text,
            }
        }
        self.gap = self.gap.max(edge);
        Ok(())
    }

    fn add_row(&mut self, text: &'a str) -> Result<()> {
        let start = self.cells.len();
        let mut row = Row { gap: self.gap, caption: self.caption, word: None, usual_marks: true };
        for token in tokens(text).take(self.cols + 1) {
            let number = number::integer(token);
            if number.is_none() {
                row.word = Some(if row.word.is_none_or(|word| word == token) { token } else { "" });
                row.usual_marks &= is_usual_mark(token);
            }
            self.cells.push(match &self.blocks {
                Some(blocks) => number
                    .and_then(|n| i8::try_from(n).ok())
                    .filter(|n| blocks.contains(n))
                    .unwrap_or(EMPTY)
                    .into(),
                None => number.unwrap_or(0).clamp(i32::MIN.into(), i32::MAX.into()) as i32,
            });
        }
        if self.cells.len() - start != self.cols || (row.word.is_some() && self.blocks.is_none()) {
            self.cells.truncate(start);
            self.gap = Gap::Text;
            self.note_caption(text);
        } else if self.rows.len() == MOST_ROWS {
            return Err(Error::new(
                Code::OutsideServiceLimits,
                format!("the log has more than {MOST_ROWS} rows of boards; send its beginning"),
            ));
        } else {
            (self.gap, self.caption) = (Gap::None, 0);
            if !row.usual_marks {
                // It may be a caption with as many words as a row has cells.
                self.note_caption(text);
            }
            self.rows.push(row);
        }
        Ok(())
    }

    fn note_caption(&mut self, text: &str) {
        if let named @ 1.. = phases_named(text, self.phase_words) {
            self.caption = named;
        }
    }

    /// Whether the caption above a board names phases, and not this one.
    pub fn caption_denies(&self, first_row: usize, phase: usize) -> bool {
        let named = self.rows[first_row].caption;
        named != 0 && named >> phase & 1 == 0
    }

    /// The cells of the board that starts at a row.
    pub fn board(&self, first_row: usize) -> &[i32] {
        &self.cells[first_row * self.cols..][..self.board_rows * self.cols]
    }

    /// Each way to split the log into boards, as their first rows. The plainest reading is first.
    pub fn readings(&self, cancel: &Cancel) -> Result<Vec<Vec<u32>>> {
        let (mut readings, possible_marks) = (Vec::new(), self.possible_marks());
        for ends_a_board in [Gap::Label, Gap::BlankLines, Gap::Text] {
            for &marks in &possible_marks {
                cancel.check()?;
                for strays_first in [true, false] {
                    let reading = self.split(marks, ends_a_board, strays_first);
                    if !reading.is_empty() && !readings.contains(&reading) {
                        readings.push(reading);
                    }
                }
            }
        }
        Ok(readings)
    }

    fn possible_marks(&self) -> Vec<Marks<'a>> {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for word in self.rows.iter().filter_map(|row| row.word).filter(|word| !word.is_empty()) {
            *counts.entry(word).or_default() += 1;
        }
        let mut words: BinaryHeap<_> =
            counts.into_iter().map(|(word, count)| (count, Reverse(word))).collect();
        let commonest = std::iter::from_fn(|| words.pop()).take(MARKS_TRIED);
        let single_marks = commonest.map(|(_, Reverse(word))| Some(word)).chain([None]);
        std::iter::once(Marks::Usual).chain(single_marks.map(Marks::Only)).collect()
    }

    /// Cuts each unbroken stretch of rows into boards. Rows that are left over, such as a printed
    /// tuple with as many numbers as a row, are dropped from its start or its end.
    fn split(&self, marks: Marks, ends_a_board: Gap, strays_first: bool) -> Vec<u32> {
        let is_row = |row: &Row| match marks {
            Marks::Usual => row.usual_marks,
            Marks::Only(mark) => row.word.is_none() || row.word == mark,
        };
        let mut boards = Vec::new();
        let mut start = 0;
        for stretch in self.rows.chunk_by(|a, b| is_row(a) && is_row(b) && b.gap < ends_a_board) {
            if is_row(&stretch[0]) {
                let first = start + if strays_first { stretch.len() % self.board_rows } else { 0 };
                boards.extend(
                    (0..stretch.len() / self.board_rows)
                        .map(|board| (first + board * self.board_rows) as u32),
                );
            }
            start += stretch.len();
        }
        boards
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
    pieces.map(|piece| if piece.len() > 2 { piece.trim_matches(['\'', '"']) } else { piece }).flat_map(unglue)
}

/// `printf("%2d")` leaves no space before a negative number: `3-1-2`.
fn unglue(mut piece: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let glued = piece.as_bytes().windows(2).position(|pair| pair[0].is_ascii_digit() && pair[1] == b'-');
        let (token, rest) = piece.split_at(glued.map_or(piece.len(), |digit| digit + 1));
        piece = rest;
        (!token.is_empty()).then_some(token)
    })
}

fn is_usual_mark(token: &str) -> bool {
    token.len() == 1
        || !token.contains(char::is_alphabetic)
        || ["none", "null", "nil", "nan", "empty"].iter().any(|mark| token.eq_ignore_ascii_case(mark))
}
