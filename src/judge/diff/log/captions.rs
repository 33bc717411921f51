//! Finds the phases that a caption names.
//!
//! Each [`Phase`] lists parts of the words that learners print above its board. For example,
//! `after gravity` contains `grav`, and so it names every phase in which blocks fall.

use crate::puzzles::boards::Phase;

/// Only this many characters at the start of a line are searched.
const MAX_CAPTION_CHARS: usize = 80;
/// A caption with one of these, such as "before the turn", names one phase and shows another.
const BEFORE_WORDS: [&str; 5] = ["before", "start", "시작", "전에", "이전"];
/// This also means "before", but only at the start of a word: `회전` means "rotation".
const BEFORE_PREFIX: char = '전';

/// A set of phases, with one bit for each index into the puzzle's phases.
#[derive(Clone, Copy, Default)]
pub struct NamedPhases(u8);

impl NamedPhases {
    /// The phases that the board below this line may show, or `None` if the line mentions no phase.
    /// The set is empty if the line says that the board comes *before* a phase.
    pub fn in_line(line: &str, phases: &[Phase]) -> Option<Self> {
        if !line.contains(char::is_alphabetic) {
            return None;
        }
        let start: String = line.chars().take(MAX_CAPTION_CHARS).collect();
        let caption = start.to_lowercase();
        let mut named = Self::default();
        for (index, phase) in phases.iter().enumerate() {
            if phase.captions.iter().any(|word| caption.contains(word)) {
                named.0 |= 1 << index;
            }
        }
        if named.is_empty() {
            None
        } else if says_before(&caption) {
            Some(Self::default())
        } else {
            Some(named)
        }
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, phase: usize) -> bool {
        self.0 >> phase & 1 == 1
    }
}

fn says_before(caption: &str) -> bool {
    let mut words = caption.split_whitespace();
    BEFORE_WORDS.iter().any(|word| caption.contains(word))
        || words.any(|word| word.starts_with(BEFORE_PREFIX))
}
