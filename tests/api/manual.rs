//! Tests that the manual says what the server does.

use std::fs;

use crate::server::{Server, array, string};

fn page(path: &str) -> String {
    fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Sends the request of a `curl` command in the manual, so that the test needs no curl.
fn reply_to(command: &str, server: &Server) -> String {
    let words = shlex::split(command).unwrap();
    let word_after = |name: &str| Some(&words[words.iter().position(|word| word == name)? + 1]);
    let path = word_after("curl")
        .unwrap()
        .trim_start_matches("localhost:8080");
    let piped = word_after("printf").map(|text| text.replace("\\n", "\n"));
    let body = word_after("-d").cloned().or(piped).unwrap();
    server.post(path, body).text().unwrap()
}

/// Whether a reply is what the manual shows, where `…` stands for any text.
fn is_shown_as(reply: &str, shown: &str) -> bool {
    let pieces = Vec::from_iter(shown.split('…').map(regex_lite::escape));
    let pattern = format!(r"(?s)\A{}\s*\z", pieces.join(".*"));
    regex_lite::Regex::new(&pattern).unwrap().is_match(reply)
}

#[test]
fn each_example_gives_the_output_that_stands_below_it() {
    let server = Server::start();
    for path in ["README.md", "docs/api.md"] {
        let text = page(path);
        let lines = Vec::from_iter(text.lines());
        let mut examples = 0;
        for (index, command) in lines
            .iter()
            .enumerate()
            .filter(|(_, line)| line.contains("curl "))
        {
            let comments = lines[index + 1..]
                .iter()
                .map_while(|line| line.strip_prefix('#'));
            let shown = Vec::from_iter(comments.map(|line| line.strip_prefix(' ').unwrap_or(line)));
            if !shown.is_empty() {
                let reply = reply_to(command, &server);
                assert!(is_shown_as(&reply, &shown.join("\n")), "{command}\n{reply}");
                examples += 1;
            }
        }
        assert!(examples >= 4, "{path}");
    }
}

#[test]
fn the_rules_give_each_language_s_limits() {
    let server = Server::start();
    let rules = page("docs/rules.md");
    for (column, puzzle) in (2..).zip(["21609", "harmony", "16932"]) {
        for limits in array(&server.get_json(&format!("/{puzzle}"))["limits"]["by_language"]) {
            let start = format!("| `{}` |", string(&limits["language"]));
            let row = rules.lines().find(|line| line.starts_with(&start)).unwrap();
            let seconds = limits["time_seconds"].as_f64().unwrap();
            let expected = format!(
                " {seconds} s, {} MB, {} MB ",
                limits["memory_mib"], limits["stack_mib"]
            );
            assert_eq!(row.split('|').nth(column), Some(expected.as_str()));
        }
    }
}
