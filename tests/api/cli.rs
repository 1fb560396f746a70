//! The program's commands.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::assert_has;
use crate::documents::root;
use crate::support::{Server, program};

/// The output of a command that succeeds. `args` are split at spaces.
fn output(args: &str) -> String {
    let output = program().args(args.split(' ')).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn solved(args: &str) -> Value {
    serde_json::from_str(&output(&format!("solve --json {args}"))).unwrap()
}

#[test]
fn solve_prints_the_json_of_the_api() {
    let server = Server::shared();
    for (args, query) in [
        ("FCFC/CFCF/FCFC/CFCF", "board=FCFC/CFCF/FCFC/CFCF"),
        ("hf,ff", "board=HF/FF"),
        (
            "HFD/FDH/DHF --objective FRAMES --effort quick --cursor 0,0",
            "board=HFD/FDH/DHF&objective=frames&effort=quick&cursor=0,0",
        ),
    ] {
        let reply = server.get(&format!("/v1/solve?{query}"));
        assert_eq!(output(&format!("solve --json {args}")).trim_end(), reply.text());
    }
}

#[test]
fn solve_rates_every_move() {
    let reply = Server::shared().json("/v1/moves?board=HFD/FDH/DHF");
    assert_eq!(solved("HFD/FDH/DHF --moves"), reply);
    let table = output("solve HFD/FDH/DHF --moves");
    assert_eq!(table.lines().count(), 1 + 12);
    assert!(table.lines().nth(1).unwrap().ends_with(reply["moves"][0]["plan"].as_str().unwrap()));
}

#[test]
fn a_fresh_proof_agrees_with_the_book() {
    let board = Server::shared().json("/v1/boards/1?round=2")["board"].take();
    let from_book = solved(crate::text(&board));
    assert!(from_book["book"].is_string());
    let proved = solved(&format!("{} --no-book --prove --threads 2", crate::text(&board)));
    assert_has(&proved, json!({"verdict": "optimal", "shifts": from_book["shifts"], "book": null}));
}

#[test]
fn solve_draws_each_shift() {
    let plan = solved("FCFC/CFCF/FCFC/CFCF")["plan"].take();
    let drawing = output("solve FCFC/CFCF/FCFC/CFCF");
    assert!(drawing.contains("F C F C") && drawing.contains(crate::text(&plan)), "{drawing}");
    assert_eq!(drawing.matches(['→', '←', '↑', '↓']).count(), 2, "{drawing}");
    assert!(output("solve HF/FF").contains("impossible: "));
    assert!(output("solve HH/FD/DF").contains("clears 1 row"));
}

#[test]
fn solve_reads_a_board_from_standard_input() {
    let mut command = program();
    command.args(["solve", "-", "--json"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut process = command.spawn().unwrap();
    process.stdin.take().unwrap().write_all("\u{FEFF}H,F\r\nF,H\r\n".as_bytes()).unwrap();
    let solution: Value =
        serde_json::from_slice(&process.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(solution, solved("HF/FH"));
}

#[track_caller]
fn assert_fails_in_one_line(args: &str, words: &str) {
    let output = program().args(args.split(' ')).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && output.stdout.is_empty(), "{args}");
    assert!(message.lines().count() == 1 && message.contains(words), "{args}: {message}");
}

#[test]
fn a_mistake_gets_one_clear_line() {
    let server = Server::shared();
    assert_fails_in_one_line(&format!("--bind {}", server.address), "cannot listen on");
    assert_fails_in_one_line("--bind 8080", "--bind");
    assert_fails_in_one_line("serve --search-thread 2", "--search-threads");
    assert_fails_in_one_line("--search-threads 0", "--search-threads");
    assert_fails_in_one_line("--header-timeout NaN", "seconds");
    assert_fails_in_one_line("solve", "<BOARD>");
    assert_fails_in_one_line("solve HF/F", "row 1");
    assert_fails_in_one_line("solve HF/FH --cursor 5,5", "off the board");
    assert_fails_in_one_line("solve HF/FH --objective fun", "shifts, frames");
}

#[test]
fn health_tells_whether_the_service_is_up() {
    let server = Server::shared();
    let args = format!("health --bind {}", server.address);
    assert_eq!(output(&args), "ok\n");

    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let args = format!("health --bind {}", listener.local_addr().unwrap());
    std::thread::spawn(move || drop(listener.accept()));
    assert_fails_in_one_line(&args, "no service answers");
}

#[test]
fn every_flag_has_an_environment_variable_and_a_line_in_the_manual() {
    for (command, manual) in [
        ("serve", "docs/operations.md"),
        ("health", "docs/operations.md"),
        ("solve", "docs/api.md"),
    ] {
        let manual = std::fs::read_to_string(root().join(manual)).unwrap();
        let help = output(&format!("{command} --help"));
        let flags =
            help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split(' ').next());
        let flags: Vec<_> = flags.collect();
        assert!(!flags.is_empty());
        for flag in flags {
            let variable = format!("YOSHIS_COOKIE_{}=", flag.replace('-', "_").to_uppercase());
            assert!(help.contains(&variable) && manual.contains(&format!("`--{flag}")), "{flag}");
        }
    }
}
