//! Drawing boards, traces and the prose of reports as plain text, for a person to read.
//!
//! A puzzle describes each round as a [`Scene`](crate::puzzles::Scene): some titled boards and a
//! few sentences. This module lays those out, for `gridjudge solve --trace`, for `gridjudge diff`,
//! and for `POST /{puzzle}?trace&format=text`. A round looks like this:
//!
//! ```text
//! Round 1: +9, score 9
//!  chosen     removed    fallen     rotated    settled
//!  1 [2]      1  .       .  .       .  .       .  .
//! [0][2]      .  .       1  .       .  1       .  1
//! ```

mod panels;
mod prose;
mod trace;

use console::{Style, Term};

pub use self::panels::side_by_side;
pub use self::prose::indented;
pub use self::trace::TraceDrawing;

/// How wide a drawing may be, and whether it has colours.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The width in columns of a terminal, in which a Korean letter takes two.
    pub width: usize,
    has_colors: bool,
}

impl Layout {
    /// The layout for a file, a pipe or an HTTP response.
    pub const PLAIN: Self = Self {
        width: 100,
        has_colors: false,
    };

    /// The layout that suits standard output, which may or may not be a terminal.
    pub fn of_stdout() -> Self {
        let size = Term::stdout().size_checked();
        Self {
            width: size.map_or(Self::PLAIN.width, |(_rows, columns)| columns.into()),
            has_colors: console::colors_enabled(),
        }
    }

    /// A style whose colours show only if this layout has colours.
    pub fn style(self) -> Style {
        Style::new().force_styling(self.has_colors)
    }
}
