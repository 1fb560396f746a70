//! Drives the real binary over a socket. A test that needs other settings, or reads the metrics or
//! the log, starts a server of its own. The other tests share one.

mod advice;
mod caching;
#[allow(dead_code, reason = "the benchmark uses the rest")]
#[path = "../support/capture.rs"]
mod capture;
#[path = "../support/cartridge.rs"]
mod cartridge;
mod chat;
mod cli;
mod deals;
mod documents;
mod hint;
mod input;
mod limits;
mod moments;
#[path = "../support/movies.rs"]
mod movies;
mod odds;
mod operations;
mod overload;
mod patterns;
mod pictures;
mod practice;
mod previews;
mod problems;
mod review;
mod run_review;
mod runs;
#[allow(dead_code, reason = "the benchmark uses the rest")]
#[path = "../support/scene.rs"]
mod scene;
mod screen;
mod simulate;
mod solve;
mod stalls;
mod steering_frames;
mod support;

use serde_json::Value;

/// The lines of a file in `tests/vectors`.
fn vectors(name: &str) -> Vec<Value> {
    let path = format!("{}/tests/vectors/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    assert!(!text.is_empty());
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_same(actual: &Value, expected: &Value, keys: &[&str]) {
    for key in keys {
        assert!(actual.get(key).is_some() && expected.get(key).is_some(), "no {key}");
        assert_eq!(actual[key], expected[key], "{key} in {actual}");
    }
}

/// Checks the keys that `expected` has.
#[track_caller]
fn assert_has(actual: &Value, expected: Value) {
    let keys: Vec<_> = expected.as_object().unwrap().keys().map(String::as_str).collect();
    assert_same(actual, &expected, &keys);
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no string"))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no array"))
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or_else(|| panic!("{value} is no number"))
}
