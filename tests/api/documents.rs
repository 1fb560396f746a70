//! Keeps the OpenAPI document and the manual's examples true.
//!
//! In a `console` block, each `$ curl …` or `$ yoshis-cookie solve …` is run, and must print the
//! lines under it. `...` stands for any text, and JSON may be spaced and wrapped freely.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{Server, binary};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn the_openapi_document_is_fresh() {
    let served = Server::start().get("/openapi.json");
    assert_eq!(served.json()["openapi"], "3.1.0");
    assert!(
        served.text() == fs::read_to_string(root().join("openapi/openapi.json")).unwrap(),
        "run: cargo run -- openapi > openapi/openapi.json"
    );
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
    let command = if command.starts_with("curl ") {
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
    let (server, root) = (Server::start(), root());
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.chain(root.read_dir().unwrap().map(|entry| entry.unwrap().path()));
    let (mut checked, mut wrong) = (0, Vec::new());
    for page in pages.filter(|path| path.extension().is_some_and(|it| it == "md")) {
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
