//! Every price that a story of a log can pay. The header of `diff` says how they are used.
//!
//! A price says how surprising something is in a learner's log, so a higher one is less likely. It
//! has nothing to do with a request's *cost*, which is time and memory.
//!
//! The prices were tuned on generated logs, and `cargo test diff::corpus` measures a change. One order
//! must hold: `KNOWN_MISTAKE` < `FAULT` < `LOOKALIKE`. Otherwise no mistake would ever be named, or
//! every wrong board would be ignored.

pub type Price = u32;

// What any program may do. A story pays each of these once, however often it happens, because a
// program that does something in one round does it in every round.

/// The program prints the board again at the start of each round.
pub const PRINTS_AT_ROUND_START: Price = 1;
/// The program prints each board twice.
pub const PRINTS_TWICE: Price = 2;
/// The log has lost its beginning.
pub const LOST_START: Price = 2;
/// The log shows a board that is half way through a step.
pub const UNFINISHED_BOARD: Price = 2;
/// The log leaves out a board that the program usually prints.
pub const SKIPPED_BOARD: Price = 4;
/// The log has a right board out of its turn.
pub const STRAY_BOARD: Price = 6;
/// The log has a board more often than the program usually prints it.
pub const REPEATED_BOARD: Price = 6;
/// The log has a grid that looks like a wrong board, but is something else.
pub const LOOKALIKE: Price = 12;
/// The log has a grid that is nearly the right board, but is something else.
pub const CLOSE_LOOKALIKE: Price = 16;
/// A caption says that a phase was played, and the board below it has not changed as it should.
pub const IDLE_PHASE: Price = 16;

// How the log of a program without a wrong board may end.

/// The boards are right, but the answer is not.
pub const WRONG_SCORING: Price = 4;
/// The log has no answer, and stops before the game's end.
pub const CUT_OFF: Price = 1;
/// The program went on to a right answer, or to a number that may be its answer, but has stopped
/// printing before the game's end.
pub const STOPS_PRINTING: Price = 4;
/// The answer is wrong, and the boards stop before the game's end.
pub const ENDS_EARLY: Price = 9;
/// On top of that, they stop in the middle of a round, where no game ends.
pub const ENDS_INSIDE_A_ROUND: Price = 3;

// What it costs to accuse the program. Each includes the margin of doubt that a learner is due.

/// The program has one of the known mistakes.
pub const KNOWN_MISTAKE: Price = 7;
/// The same, where the log also ends with the very number that the mistake gives, which is wrong.
pub const KNOWN_MISTAKE_WITH_ITS_ANSWER: Price = 3;
/// The program has gone wrong at some grid, in any way.
pub const FAULT: Price = 8;
/// On top of that, the wrong board looks like a right one that is half done.
pub const FAULT_LOOKS_UNFINISHED: Price = 1;
/// On top of that, the wrong board is the right board of another step.
pub const FAULT_LOOKS_RIGHT: Price = 3;
/// On top of that, the wrong board hardly looks like a board.
pub const FAULT_LOOKS_FOREIGN: Price = 5;
/// For each right board that still comes after the fault, by luck.
pub const LUCKY_BOARD: Price = 4;
/// The answer is right in spite of the fault.
pub const LUCKY_ANSWER: Price = 5;

/// If an accusation is dearer than the best story without a fault by no more than this, the log
/// gets a warning that it could be read either way.
pub const DOUBT: Price = 1;
/// Stories whose prices differ by no more than this are about as good as each other.
pub const AS_GOOD: Price = 3;
/// A story that is dearer than the best one so far by more than this is given up.
pub const BEAM: Price = 16;
/// The same for a story that has blamed a grid, among the others that have.
pub const BEAM_OF_FAULTS: Price = 5;
/// A known mistake does not fit a log if its story has paid more than this for oddities.
pub const MAX_EXCUSES_FOR_A_MISTAKE: Price = 11;
