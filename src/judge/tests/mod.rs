//! Tests of `diff`. The engine has its tests in its own folder, and diagnoses are tested together
//! with the suites, in `puzzles/tests`.

mod diff;
