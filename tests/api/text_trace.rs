//! Tests of `POST /{puzzle}?format=text`, which answers with the drawing that the command prints.

use std::io::Write;
use std::process::Stdio;

use reqwest::Method;

use crate::server::{Server, command, puzzles};

const TWO_GROUPS: &str = "2 2\n1 2\n0 2\n";

fn text_of(server: &Server, path: &str, body: &str) -> String {
    let response = server.post(path, body.to_owned());
    assert_eq!(response.status(), 200);
    let content_type = &response.headers()["content-type"];
    assert_eq!(content_type, "text/plain; charset=utf-8");
    response.text().unwrap()
}

fn printed_by_solve(args: &[&str], input: &str) -> String {
    let mut solve = command();
    solve.arg("solve").args(args);
    solve.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut process = solve.spawn().unwrap();
    let mut stdin = process.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    drop(stdin);
    String::from_utf8(process.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn a_trace_is_drawn_without_colours_whatever_the_server_s_terminal() {
    let mut in_colour = command();
    in_colour.env("CLICOLOR_FORCE", "1");
    let server = Server::from_command(in_colour, &[]);
    insta::assert_snapshot!(text_of(&server, "/21609?trace&format=text", TWO_GROUPS));
}

#[test]
fn the_text_is_what_the_command_prints() {
    let server = Server::start();
    for puzzle in puzzles() {
        let description = server.get_json(&format!("/{puzzle}"));
        let input = description["example"]["input"].as_str().unwrap();
        for (query, flags) in [
            ("lang=en", "--lang en"),
            ("trace&lang=ko", "--trace --lang ko"),
            ("trace&from_round=2", "--trace --from-round 2 --lang en"),
        ] {
            let args: Vec<&str> = [puzzle].into_iter().chain(flags.split(' ')).collect();
            let served = text_of(&server, &format!("/{puzzle}?format=text&{query}"), input);
            assert_eq!(served, printed_by_solve(&args, input), "{puzzle} {query}");
        }
    }
}

#[test]
fn warnings_and_the_echoed_input_come_before_the_score() {
    let text = text_of(&Server::start(), "/16932?format=text&echo", "[[1]]");
    let (warning, rest) = text.split_once('\n').unwrap();
    assert!(warning.starts_with("warning: "), "{text}");
    assert_eq!(rest, "1 1\n1\n\n1\n");
}

#[test]
fn a_long_trace_comes_in_pages() {
    let server = Server::start();
    let generated = server.get_json("/21609/generate?pattern=long-game&rows=64");
    let input = generated["input"].as_str().unwrap();
    let page = text_of(&server, "/21609?trace&format=text", input);
    assert!(page.len() < 17 << 20, "{} bytes", page.len());
    assert!(page.ends_with(&format!("\n{}\n", generated["expected"])));

    let next_round = page.matches("Round ").count() + 1;
    assert!(page.contains(&format!("Ask again with from_round={next_round}.")));
}

#[test]
fn only_the_parameter_chooses_the_format_and_errors_stay_json() {
    let server = Server::start();
    for path in ["/21609?trace", "/21609?trace&format=json"] {
        let request = server.request(Method::POST, path).body(TWO_GROUPS);
        let response = request.header("accept", "text/plain").send().unwrap();
        assert_eq!(response.headers()["content-type"], "application/json");
    }
    for (path, status) in [("/21609?format=xml", 400), ("/harmony?format=text", 422)] {
        let response = server.post(path, TWO_GROUPS);
        assert_eq!(response.status(), status);
        let content_type = &response.headers()["content-type"];
        assert_eq!(content_type, "application/problem+json");
    }
}
