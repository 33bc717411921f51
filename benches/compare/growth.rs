//! The `growth` section: whether the time and memory of a request grow only as fast as its work.
//!
//! The *work* of an input is its cells times its rounds. Each row of the table compares a small
//! and a large size, and the time should grow by no more than about the same factor as the work.

use crate::latency::PATTERNS;
use crate::measure::{
    median_ms, print_row, print_table_head, random_samples, score_calls, time_call,
};
use crate::support::{ANY_PORT, Client, MIB, Memory, Server, Size, post};

/// Two sizes of one puzzle that are compared.
struct Comparison {
    puzzle: &'static str,
    small: Size,
    large: Size,
    /// The number of different grids of each size.
    grids: usize,
}

const COMPARISONS: [Comparison; 4] = [
    Comparison {
        puzzle: "16932",
        small: Size::square(320),
        large: Size {
            rows: 1024,
            cols: 1000,
        },
        grids: 8,
    },
    Comparison {
        puzzle: "16932",
        small: Size::square(1000),
        large: Size {
            rows: 3200,
            cols: 3125,
        },
        grids: 2,
    },
    Comparison {
        puzzle: "harmony",
        small: Size::square(79),
        large: Size::square(249),
        grids: 100,
    },
    Comparison {
        puzzle: "21609",
        small: Size::square(20),
        large: Size::square(64),
        grids: 100,
    },
];

/// The largest square grid of 16932 within the service limits.
const LARGEST: Size = Size::square(3200);

/// The work and the time of a request for one size.
struct Measurement {
    work: f64,
    median_ms: f64,
}

/// Prints the table of times, and then the peak memory.
pub async fn run(gridjudge: &Server) {
    println!("\nGrowth on random grids; work is cells, and for 21609 rounds × cells\n");
    print_table_head(&["Puzzle", "From", "To", "Work", "Time"]);
    for Comparison {
        puzzle,
        small,
        large,
        grids,
    } in COMPARISONS
    {
        let from = measure(gridjudge, puzzle, small, grids).await;
        let to = measure(gridjudge, puzzle, large, grids).await;
        print_row(&[
            puzzle.into(),
            small.to_string(),
            large.to_string(),
            format!("{:.1}×", to.work / from.work),
            format!("{:.1}×", to.median_ms / from.median_ms),
        ]);
    }

    let mut worst: f64 = 0.0;
    for pattern in PATTERNS.into_iter().chain(["cups"]) {
        worst = worst.max(peak_bytes_per_cell(gridjudge, pattern).await);
    }
    println!(
        "\nPeak memory for a {LARGEST} score, worst pattern: the body plus {worst:.1} bytes a cell"
    );
}

fn cells(size: Size) -> f64 {
    (size.rows * size.cols) as f64
}

/// Measures random grids of one size. The work is that of the first grid.
async fn measure(gridjudge: &Server, puzzle: &str, size: Size, grids: usize) -> Measurement {
    let samples = random_samples(gridjudge, puzzle, size, grids).await;
    // A trace that starts after the last round is short, and still gives the number of rounds.
    let request = post(
        &format!("/{puzzle}?trace&from_round=9999"),
        &samples[0].text,
    );
    let reply = gridjudge.send(&request).await.json();
    let rounds = reply["trace"]["total_rounds"].as_f64().unwrap();
    Measurement {
        work: rounds * cells(size),
        median_ms: median_ms(gridjudge, &score_calls(puzzle, &samples)).await,
    }
}

/// Returns the memory that a server needs for each cell of the largest grid, apart from the
/// request's body. A new server solves the grid, because the peak of a process never falls.
async fn peak_bytes_per_cell(generator: &Server, pattern: &str) -> f64 {
    let sample = generator.generate("16932", pattern, 1, LARGEST).await;
    let body = sample.json();

    let server = Server::gridjudge(ANY_PORT);
    let mib_before = server.memory_mib(Memory::Current);
    let mut client = Client::new(&server.address);
    time_call(&mut client, &sample.call("/16932", &body)).await;
    let bytes_added = (server.memory_mib(Memory::Peak) - mib_before) * MIB as f64;
    (bytes_added - body.len() as f64) / cells(LARGEST)
}
