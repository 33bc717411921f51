//! The solvers and the readers on their own.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gridjudge::internals::{Cancel, Input, PUZZLES, Puzzle, Size, SolveRequest};

/// At the contest's largest size. Small grids come in numbers, or the branch predictor learns them.
fn inputs(puzzle: &Puzzle, pattern: &str) -> Vec<Input> {
    let side = *puzzle.format.contest.side.end();
    (0..(400_000 / (side * side)).max(1))
        .map(|seed| {
            puzzle.generate(
                puzzle.pattern(pattern).unwrap(),
                seed as u64,
                Size::square(side),
            )
        })
        .collect()
}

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

fn readers(criterion: &mut Criterion) {
    for puzzle in PUZZLES {
        let input = &inputs(puzzle, "random")[0];
        let json = serde_json::json!({"grid": input.grid});
        let mut group = criterion.benchmark_group(format!("read/{}", puzzle.id));
        group.throughput(Throughput::Elements(input.grid.cells().len() as u64));
        for (form, body) in [
            ("text", input.to_text()),
            ("compact", json.to_string()),
            ("spaced", json.to_string().replace(',', ", ")),
            ("indented", format!("{json:#}")),
        ] {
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
