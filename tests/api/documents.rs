//! Keeps the OpenAPI document and the manual's examples true.
//!
//! In a `console` block, each command with `curl` in it, or `$ yoshis-cookie solve …`, is run, and must print the
//! lines under it. `...` stands for any text, and JSON may be spaced and wrapped freely.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;

use crate::support::{Server, binary, deep_search};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn the_openapi_document_is_fresh() {
    let served = Server::shared().get("/openapi.json");
    assert_eq!(served.json()["openapi"], "3.1.0");
    assert!(
        served.text() == fs::read_to_string(root().join("openapi/openapi.json")).unwrap(),
        "run: cargo run -- openapi > openapi/openapi.json"
    );
}

#[test]
fn the_document_names_the_public_url_as_its_server() {
    let servers = |server: &Server| server.json("/openapi.json")["servers"].clone();
    assert_eq!(servers(&Server::shared()), json!([{"url": "."}]));
    let server = Server::with("--public-url https://example.org/cookie/");
    assert_eq!(servers(&server), json!([{"url": "https://example.org/cookie"}]));
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let folders =
        ["", "docs", "docs/methods"].map(|folder| root().join(folder).read_dir().unwrap());
    let files = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|it| it == "md"))
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let anchor = |heading: &str| {
        let heading = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        heading.replace(|it: char| !it.is_alphanumeric() && it != '-', "")
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_part = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == part)
            };
            assert!(target.exists() && (part.is_empty() || has_part()), "{page:?}: {link}");
        }
    }
}

/// Each command of a page's `console` blocks, with the output shown under it.
fn examples(page: &str) -> Vec<(String, String)> {
    let mut examples = Vec::new();
    for block in page.split("```console\n").skip(1) {
        let block = format!("\n{}", block.split("```").next().unwrap());
        for example in block.replace("\\\n", "").split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            examples.push((command.to_owned(), shown.trim().to_owned()));
        }
    }
    examples
}

/// What a command prints in a real shell, aimed at `server`; `None` if it is no example to check.
fn run(command: &str, server: &Server) -> Option<String> {
    let command = if command.contains("curl ") {
        assert!(command.contains("localhost:8080"), "{command} must ask localhost:8080");
        command.replace("localhost:8080", &server.address.to_string())
    } else {
        format!("\"$PROGRAM\" solve {}", command.strip_prefix("yoshis-cookie solve ")?)
    };
    let mut shell = Command::new("sh");
    shell.args(["-c", &command]).env("PROGRAM", binary()).env("no_proxy", "*");
    let output = shell.output().unwrap();
    let printed = if output.stdout.is_empty() { output.stderr } else { output.stdout };
    Some(String::from_utf8(printed).unwrap())
}

fn fits(shown: &str, real: &str) -> bool {
    let is_json = shown.starts_with('{');
    let tidy = |text: &str| text.trim().replace(|it: char| is_json && it.is_whitespace(), "");
    let (shown, real) = (tidy(shown), tidy(real));
    let Some((first, rest)) = shown.split_once("...") else { return shown == real };
    let (middle, last) = rest.rsplit_once("...").unwrap_or(("", rest));
    let inside = real.strip_prefix(first).and_then(|real| real.strip_suffix(last));
    let find_all = |inside| {
        middle.split("...").try_fold(inside, |rest: &str, piece| Some(rest.split_once(piece)?.1))
    };
    inside.and_then(find_all).is_some()
}

#[test]
fn a_wrong_example_does_not_fit() {
    let real = r#"{"a":1,"b":[2,3],"c":4}"#;
    assert!(fits(r#"{"a": 1, "b": [...], "c": 4}"#, real) && fits(r#"{..., "c": 4}"#, real));
    assert!(!fits(r#"{"a": 2, ...}"#, real) && !fits(r#"{... "c": 4 ... "a": 1 ...}"#, real));
}

#[cfg(unix)]
#[test]
fn the_examples_in_the_manual_are_real() {
    let server = Server::shared();
    let (mut checked, mut wrong) = (0, Vec::new());
    for page in pages() {
        for (command, shown) in examples(&fs::read_to_string(&page).unwrap()) {
            let Some(real) = run(&command, &server) else { continue };
            checked += 1;
            if !fits(&shown, &real) {
                wrong.push(format!("{}: {command}\nreally gives: {real:.3000}", page.display()));
            }
        }
    }
    assert!(checked > 0 && wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[cfg(unix)]
#[test]
fn the_example_for_a_busy_service_gets_its_answer() {
    let server = Server::with("--search-threads 1 --search-queue 0");
    let page = fs::read_to_string(root().join("docs/chat-bots.md")).unwrap();
    let (command, shown) = examples(&page).into_iter().find(|it| it.0.contains("--retry")).unwrap();
    let other_client = server.begin(&deep_search(1));
    server.await_metric("searches_running", 1);
    std::thread::scope(|scope| {
        let asking = scope.spawn(|| run(&command, &server).unwrap());
        server.await_metric("searches_refused_total", 1);
        drop(other_client);
        assert!(fits(&shown, &asking.join().unwrap()));
    });
}
