use reqwest::Method;
use serde_json::json;

use crate::server::{Server, ok, puzzles};

#[test]
fn every_listed_puzzle_describes_itself_with_an_example_that_works() {
    let server = Server::start();
    let listed = server.get_json("/puzzles");
    assert_eq!(
        listed["puzzles"]
            .as_array()
            .unwrap()
            .iter()
            .map(|puzzle| &puzzle["id"])
            .collect::<Vec<_>>(),
        puzzles()
    );
    for puzzle in puzzles() {
        let about = server.get_json(&format!("/{puzzle}"));
        for mistake in about["mistakes"].as_array().unwrap() {
            assert_ne!(
                mistake["counterexample"]["expected"],
                mistake["counterexample"]["output"]
            );
        }
        assert_eq!(
            server.get(&format!("/app/puzzles/{puzzle}.js")).status(),
            200,
            "{puzzle} has no view"
        );
        assert_eq!(about["patterns"][0]["id"], "random");
        assert_eq!(
            server.post_json(
                &format!("/{puzzle}"),
                json!({"input": about["example"]["input"]})
            )["score"],
            about["example"]["expected"]
        );
    }
}

#[test]
fn a_statement_is_whole_in_both_languages_and_explains_its_samples() {
    let server = Server::start();
    for (puzzle, (lang, word)) in puzzles()
        .into_iter()
        .flat_map(|id| [(id, ("en", "integer")), (id, ("ko", "정수"))])
    {
        let about = server.get_json(&format!("/{puzzle}?lang={lang}"));
        assert!(
            ["input_format", "output_format"]
                .iter()
                .all(|part| about[part].to_string().contains(word))
        );
        let samples = about["samples"].as_array().unwrap();
        assert!(samples.len() >= 2);
        for sample in samples {
            let answer = server.post_json(
                &format!("/{puzzle}"),
                json!({"input": sample["input"], "strict": true}),
            );
            let explanation = sample["explanation"].as_str().unwrap();
            let last_number = explanation
                .rsplit(|c: char| !c.is_ascii_digit())
                .find(|digits| !digits.is_empty());
            assert_eq!(
                (&answer["score"], last_number),
                (&sample["expected"], Some(&*answer["score"].to_string()))
            );
        }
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
        std::fs::read_to_string(path)
            .unwrap()
            .lines()
            .eq(served.lines()),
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

#[test]
fn a_page_s_file_is_compressed_and_not_sent_twice() {
    let server = Server::start();
    for path in [
        "/docs",
        "/docs/swagger-ui-bundle.js",
        "/app/main.js",
        "/openapi.yaml",
    ] {
        let ask = |name: &str, value: &str| {
            server
                .request(Method::GET, path)
                .header(name, value)
                .send()
                .unwrap()
        };
        let compressed = ask("accept-encoding", "gzip");
        let etag = compressed.headers()["etag"].to_str().unwrap().to_owned();
        let unpacked = std::io::read_to_string(flate2::read::GzDecoder::new(compressed)).unwrap();
        assert_eq!(
            unpacked,
            ask("if-none-match", "W/\"other\"").text().unwrap()
        );
        assert_eq!(ask("if-none-match", &etag).status(), 304);
    }
}
