//! The `throughput` section: how many scores gridjudge serves in a second, at the contest's largest
//! sizes for 21609 and harmony.
//!
//! gridjudge is compared with the textbook server, and with the *floor*, which is the rate of a
//! server that reads the body and does no work.

use std::sync::Arc;
use std::time::Duration;

use crate::measure::{
    CONNECTIONS, print_row, print_table_head, random_samples, requests_per_second, score_calls,
};
use crate::support::{Call, Server, Size};
use crate::textbook::floor_call;

/// The number of different grids. With only a few, the processor would learn their branches.
const GRIDS: usize = 500;
/// How long each rate is measured.
const DURATION: Duration = Duration::from_secs(4);

/// Measures both puzzles, and prints the table.
pub async fn run(gridjudge: &Server, textbook: &Server) {
    println!("\nRequests a second, {CONNECTIONS} connections, {GRIDS} different random grids\n");
    print_table_head(&[
        "Puzzle",
        "Textbook",
        "gridjudge",
        "Floor",
        "gridjudge ÷ textbook",
        "gridjudge ÷ floor",
    ]);
    for (puzzle, size) in [("21609", Size::square(20)), ("harmony", Size::square(29))] {
        let samples = random_samples(gridjudge, puzzle, size, GRIDS).await;
        let calls = score_calls(puzzle, &samples);
        let floor_calls: Arc<[Call]> = Arc::new([floor_call(&samples[0].json())]);

        let textbook_rate = requests_per_second(textbook, &calls, DURATION).await;
        let gridjudge_rate = requests_per_second(gridjudge, &calls, DURATION).await;
        let floor_rate = requests_per_second(textbook, &floor_calls, DURATION).await;
        print_row(&[
            format!("{puzzle}, {size}"),
            format!("{textbook_rate:.0}"),
            format!("{gridjudge_rate:.0}"),
            format!("{floor_rate:.0}"),
            format!("{:.1}×", gridjudge_rate / textbook_rate),
            format!("{:.2}", gridjudge_rate / floor_rate),
        ]);
    }
}
