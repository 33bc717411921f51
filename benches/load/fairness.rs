//! The `fairness` scenario: many clients send diffs of a long game, which are short to send but
//! slow to answer. Meanwhile two users ask for plain scores, and must never be refused.

use std::time::Duration;

use serde_json::json;

use crate::calls::{self, DIFF_REPLY};
use crate::support::{ANY_PORT, Call, Server, Size, post};
use crate::traffic::Traffic;

const DIFF_CLIENTS: usize = 30;
const DURATION: Duration = Duration::from_secs(10);

/// Runs the scenario at the largest sizes of 21609 that the service and the contest allow.
pub async fn run() {
    let server = Server::gridjudge(ANY_PORT);
    for size in [Size::square(64), Size::square(20)] {
        let input = server.generate("21609", "long-game", 0, size).await.text;
        let body = json!({"input": input, "log": input}).to_string();
        let diff = Call::new(post("/21609/diff", &body), DIFF_REPLY);
        let small_score = calls::score(&server, "21609", 2).await;
        let large_score = calls::score(&server, "16932", 1000).await;

        let (diffs, small, large) = tokio::join!(
            Traffic::flood(DIFF_CLIENTS, vec![diff], DURATION).send_to(&server.address),
            Traffic::one_user(small_score, DURATION).send_to(&server.address),
            Traffic::one_user(large_score, DURATION).send_to(&server.address),
        );
        diffs.report(&format!("{size} diffs"));
        assert_eq!(small.busy + large.busy, 0, "a score was refused");
        small.report("  2×2 scores");
        large.report("  1000×1000 scores");
    }
}
