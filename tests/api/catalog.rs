use reqwest::Method;
use serde_json::json;

use crate::server::{PUZZLES, Server, ok};

#[test]
fn every_listed_puzzle_describes_itself_with_an_example_that_works() {
    let server = Server::start();
    let listed = server.get_json("/puzzles");
    assert_eq!(
        listed["puzzles"].as_array().unwrap().iter().map(|puzzle| &puzzle["id"]).collect::<Vec<_>>(),
        PUZZLES
    );
    for (puzzle, mistakes) in PUZZLES.into_iter().zip([14, 9, 7]) {
        let about = server.get_json(&format!("/{puzzle}"));
        assert_eq!(about["mistakes"].as_array().unwrap().len(), mistakes);
        assert_eq!(about["patterns"][0]["id"], "random");
        assert_eq!(
            server.post_json(&format!("/{puzzle}"), json!({"input": about["example"]["input"]}))["score"],
            about["example"]["expected"]
        );
    }
}

#[test]
fn the_language_follows_the_query_and_then_the_header() {
    let server = Server::start();
    let cases = [
        ("", "", "Artistry"),
        ("", "ko-KR,ko;q=0.9,en;q=0.8", "예술성"),
        ("", "fr, ko;q=0.5, en;q=0.7", "Artistry"),
        ("", "ko;q=0", "Artistry"),
        ("?lang=en", "ko", "Artistry"),
        ("?lang=ko", "en", "예술성"),
    ];
    for (query, header, title) in cases {
        let response = server
            .request(Method::GET, &format!("/harmony{query}"))
            .header("accept-language", header)
            .send()
            .unwrap();
        assert_eq!(ok(response)["title"], title, "{query} {header}");
    }
}

#[test]
fn the_committed_specification_is_the_served_one() {
    let served = Server::start().get("/openapi.yaml").text().unwrap();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        std::fs::write(path, &served).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().lines().eq(served.lines()),
        "openapi.yaml is stale; run UPDATE_OPENAPI=1 cargo test specification"
    );
}

#[test]
fn pages_load_only_files_that_the_server_has() {
    let server = Server::start();
    for page in ["/", "/docs"] {
        let response = server.get(page);
        assert!(response.headers().contains_key("content-security-policy"));
        let html = response.text().unwrap();
        let links: Vec<&str> = html
            .split(" src=\"")
            .skip(1)
            .chain(html.split("stylesheet\" href=\"").skip(1))
            .filter_map(|rest| rest.split('"').next())
            .collect();
        assert!(links.len() >= 2);
        for link in links {
            assert_eq!(server.get(&format!("/{link}")).status(), 200, "{link}");
        }
    }
}
