//! This build against an earlier one, which `GRIDJUDGE_RELEASE` names, and against ready bytes.

use std::sync::Arc;

use serde_json::{Value, json};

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
        ("/21609/diff", 20, 20),
        ("/21609", 20, 200),
        ("/harmony", 29, 200),
        ("/16932", 20, 200),
        ("/16932", 1000, 2),
    ];
    for (path, side, count) in loads {
        let puzzle = path.split(['/', '?']).nth(1).unwrap();
        let samples = random_grids(ours, puzzle, (side, side), count).await;
        let (mut calls, mut ready) = (Vec::new(), Vec::new());
        for sample in &samples {
            let call = call(ours, path, sample).await;
            let now = Client::new(&ours.address)
                .send(&call.request)
                .await
                .unwrap()
                .body;
            let before = Client::new(&release.address)
                .send(&call.request)
                .await
                .unwrap()
                .body;
            // A diff's answer has more fields than the release's.
            assert!(now == before || path.ends_with("/diff"), "the bytes differ");
            calls.push(call);
            ready.push(Call {
                request: post(&format!("/ready/{}", now.len()), &sample.json(",")),
                answer: " ".into(),
            });
        }

        let (calls, ready): (Arc<[Call]>, Arc<[Call]>) = (calls.into(), ready.into());
        let mut rates: [Vec<f64>; 3] = Default::default();
        for _ in 0..TURNS {
            for (rates, (server, calls)) in
                rates
                    .iter_mut()
                    .zip([(release, &calls), (ours, &calls), (textbook, &ready)])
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

/// What is judged is a wrong answer, and what is compared a wrong log.
async fn call(server: &Server, path: &str, sample: &Sample) -> Call {
    let (body, answer) = match path.rsplit('/').next() {
        Some("judge") => (
            json!({"input": sample.text, "output": sample.score + 5}),
            r#"{"verdict":"WA""#,
        ),
        Some("diff") => (
            json!({"input": sample.text, "log": log(server, sample).await}),
            r#"{"boards_read":"#,
        ),
        _ => return sample.call(path, &sample.json(",")),
    };
    Call {
        request: post(path, &body.to_string()),
        answer: answer.into(),
    }
}

/// Every board of a game of 21609, upside down from halfway on.
async fn log(server: &Server, sample: &Sample) -> String {
    let reply = Client::new(&server.address)
        .send(&post("/21609?trace", &sample.text))
        .await
        .unwrap();
    let answer: Value = serde_json::from_slice(&reply.body).unwrap();
    let rounds = answer["trace"]["rounds"].as_array().unwrap();
    let mut log = String::new();
    for (index, round) in rounds.iter().enumerate() {
        for board in round["boards"].as_object().unwrap().values() {
            let mut rows: Vec<String> = board
                .as_array()
                .unwrap()
                .iter()
                .map(Value::to_string)
                .collect();
            if 2 * index >= rounds.len() {
                rows.reverse();
            }
            log += &(rows.join("\n").replace("null", "-2") + "\n\n");
        }
    }
    log
}
