//! Measures each solver and each input reader alone, with criterion and without HTTP.
//!
//! All inputs have the contest's largest size. Use this benchmark to see whether a change to one
//! solver or reader made it faster.
//!
//! ```sh
//! cargo bench --bench parts --features microbench                  # everything
//! cargo bench --bench parts --features microbench -- solve/21609    # the names that match
//! ```

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gridjudge::internals::{Cancel, Input, PUZZLES, Puzzle, Size, SolveRequest};

/// The inputs of one measurement have about this many cells together. If a small grid were solved
/// over and over, the processor would learn its branches, and the time would be too good.
const TOTAL_CELLS: usize = 400_000;

/// Returns inputs of the contest's largest size, drawn by one pattern from different seeds.
fn inputs(puzzle: &Puzzle, pattern_id: &str) -> Vec<Input> {
    let pattern = puzzle.pattern(pattern_id).unwrap();
    let side = *puzzle.format.contest.side.end();
    let count = (TOTAL_CELLS / (side * side)).max(1);
    (0..count as u64)
        .map(|seed| puzzle.generate(pattern, seed, Size::square(side)))
        .collect()
}

/// Measures the fast solver and the literal rules of every puzzle, on every pattern.
fn solvers(criterion: &mut Criterion) {
    let cancel = Cancel::default();
    for puzzle in PUZZLES {
        let mut group = criterion.benchmark_group(format!("solve/{}", puzzle.id));
        for pattern in puzzle.pattern_ids() {
            let inputs = inputs(puzzle, pattern);
            let mut grids = inputs.iter().map(|input| &input.grid).cycle();
            group.bench_function(format!("{pattern}/fast"), |bencher| {
                bencher.iter(|| puzzle.score(grids.next().unwrap(), &cancel))
            });
            group.bench_function(format!("{pattern}/literal"), |bencher| {
                bencher.iter(|| puzzle.literal.score(grids.next().unwrap(), &cancel))
            });
        }
    }
}

/// Measures how fast a request's body is read in each of its forms. For comparison, it also
/// measures serde_json reading the same grid into nested vectors.
fn readers(criterion: &mut Criterion) {
    for puzzle in PUZZLES {
        let input = &inputs(puzzle, "random")[0];
        let json = serde_json::json!({"grid": input.grid});
        let forms = [
            ("text", input.to_text()),
            ("compact", json.to_string()),
            ("spaced", json.to_string().replace(',', ", ")),
            ("indented", format!("{json:#}")),
        ];

        let mut group = criterion.benchmark_group(format!("read/{}", puzzle.id));
        group.throughput(Throughput::Elements(input.grid.cells().len() as u64));
        for (form, body) in forms {
            group.bench_function(form, |bencher| {
                bencher.iter(|| SolveRequest::read(body.as_bytes(), &puzzle.format))
            });
        }
        let rows = json["grid"].to_string();
        group.bench_function("serde_json", |bencher| {
            bencher.iter(|| serde_json::from_str::<Vec<Vec<i8>>>(&rows))
        });
    }
}

criterion_group!(benches, solvers, readers);
criterion_main!(benches);
