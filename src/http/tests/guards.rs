//! Tests of what the server does when a solver hangs or panics.
//!
//! No real solver does either, so these tests use the misbehaving routes of [`TestServer`].

use reqwest::blocking::Response;
use serde_json::Value;

use super::{HangEvent, TestServer};

/// A request that needs a slot in the large lane.
const LARGE_REQUEST: &str = "/16932/generate?rows=3000";

/// The status and the code of an error response.
fn refusal(response: Response) -> (u16, Value) {
    (
        response.status().as_u16(),
        response.json::<Value>().unwrap()["code"].take(),
    )
}

#[test]
fn a_panic_costs_one_request_and_no_slot() {
    let server = TestServer::start(&[]);
    assert_eq!(refusal(server.get("/panic")), (500, "internal".into()));
    assert!(
        server
            .get("/panic?lang=ko")
            .text()
            .unwrap()
            .contains("내부 오류")
    );
    assert_eq!(server.get(LARGE_REQUEST).status(), 200);
}

#[test]
fn with_every_slot_busy_large_requests_get_503_and_cheaper_ones_are_served() {
    let server = TestServer::start(&["--queue-timeout", "0.05", "--work-timeout", "600"]);
    let _hanging = server.hang();
    assert_eq!(refusal(server.get(LARGE_REQUEST)), (503, "busy".into()));
    assert_eq!(server.get("/16932/generate").status(), 200);
    assert_eq!(server.get("/16932/generate?rows=1000").status(), 200);
}

#[test]
fn a_short_body_that_takes_long_is_in_the_large_lane() {
    let server = TestServer::start(&["--queue-timeout", "0.05", "--work-timeout", "600"]);
    let _hanging = server.hang();
    let input = server
        .get("/21609/generate?pattern=long-game&rows=64")
        .json::<Value>()
        .unwrap()["input"]
        .take();
    let diff = serde_json::json!({"input": input, "log": input}).to_string();
    assert_eq!(
        refusal(server.post("/21609/diff", diff)),
        (503, "busy".into())
    );
    assert_eq!(server.post("/21609", input.as_str().unwrap()).status(), 200);

    // Each of these grids must be compared with the labelling of every round.
    let picture = |seed| {
        let path = format!("/harmony/generate?rows=29&seed={seed}");
        server.get(&path).json::<Value>().unwrap()["input"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    let diff = serde_json::json!({"input": picture(0), "log": picture(1).repeat(400)}).to_string();
    assert_eq!(
        refusal(server.post("/harmony/diff", diff)),
        (503, "busy".into())
    );
}

#[test]
fn a_disconnect_stops_the_solver_and_frees_its_slot() {
    let server = TestServer::start(&["--queue-timeout", "60", "--work-timeout", "600"]);
    drop(server.hang());
    server.wait_for(HangEvent::Cancelled);
    assert_eq!(server.get(LARGE_REQUEST).status(), 200);
}

#[test]
fn the_deadline_stops_the_solver() {
    let server = TestServer::start(&["--work-timeout", "0.5"]);
    assert_eq!(refusal(server.get("/hang")), (503, "deadline".into()));
    server.wait_for(HangEvent::Started);
    server.wait_for(HangEvent::Cancelled);
}

#[test]
fn a_shutdown_answers_503_to_work_that_will_not_finish() {
    let mut server = TestServer::start(&["--work-timeout", "600"]);
    let hanging = server.hang();
    server.stop.take();
    let answer = std::io::read_to_string(hanging).unwrap();
    assert!(
        answer.contains("shutting-down") && answer.contains("종료 중"),
        "{answer}"
    );
    server.wait_for(HangEvent::Cancelled);
}
