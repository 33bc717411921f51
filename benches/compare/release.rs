//! This build against an earlier one, which `GRIDJUDGE_RELEASE` names, and against ready bytes.

use std::sync::Arc;

use crate::support::{Call, Client, Sample, Server, post};
use crate::{random_grids, rate};

/// The builds take turns, so that a slow spell of the machine falls on both.
const TURNS: usize = 5;

pub async fn compare(ours: &Server, release: &Server, textbook: &Server) {
    println!(
        "\nRequests a second against the release, 32 connections, random grids, median of {TURNS} turns\n"
    );
    println!(
        "| Request | Release | This build | Ready bytes | This ÷ release | This ÷ ready |\n|---|---|---|---|---|---|"
    );
    let loads = [
        ("/21609?trace", 20, 200),
        ("/harmony?trace", 29, 200),
        ("/21609/judge", 20, 200),
        ("/21609/judge", 3, 200),
        ("/21609", 20, 200),
        ("/harmony", 29, 200),
        ("/16932", 20, 200),
        ("/16932", 1000, 2),
    ];
    for (path, side, count) in loads {
        let puzzle = path.split(['/', '?']).nth(1).unwrap();
        let samples = random_grids(ours, puzzle, (side, side), count).await;
        let calls: Arc<[Call]> = samples.iter().map(|sample| call(path, sample)).collect();
        let mut ready = Vec::new();
        for (call, sample) in calls.iter().zip(&samples) {
            let now = Client::new(&ours.address).send(&call.request).await.unwrap().body;
            assert!(
                now == Client::new(&release.address).send(&call.request).await.unwrap().body,
                "the bytes differ"
            );
            ready.push(Call {
                request: post(&format!("/ready/{}", now.len()), &sample.json(",")),
                answer: " ".into(),
            });
        }

        let (ready, mut rates): (Arc<[Call]>, [Vec<f64>; 3]) = (ready.into(), Default::default());
        for _ in 0..TURNS {
            for (rates, (server, calls)) in
                rates.iter_mut().zip([(release, &calls), (ours, &calls), (textbook, &ready)])
            {
                rates.push(rate(server, calls.clone(), 1).await);
            }
        }
        let [before, now, most] =
            rates.map(|mut rates| *rates.select_nth_unstable_by(TURNS / 2, f64::total_cmp).1);
        println!(
            "| `{path}`, {side}×{side} | {before:.0} | {now:.0} | {most:.0} | {:.2}× | {:.2} |",
            now / before,
            now / most
        );
    }
}

/// What is judged is a wrong answer.
fn call(path: &str, sample: &Sample) -> Call {
    if !path.ends_with("/judge") {
        return sample.call(path, &sample.json(","));
    }
    let body = serde_json::json!({"input": sample.text, "output": sample.score + 5});
    Call { request: post(path, &body.to_string()), answer: r#"{"verdict":"WA""#.into() }
}
