//! `--cartridge`, and the `cartridge` command.

use std::process::Output;

use serde_json::json;
use tempfile::NamedTempFile;
use yoshis_cookie::game::{Carry, Odds, Round, Speed};

use crate::cartridge::{cartridge, with_crc};
use crate::support::{Server, program, serve};
use crate::{assert_has, list, text};

/// Every stage of Round 4.
const CHANGES: [(usize, usize, u8); 3] = [(4, 1, 0xF0), (4, 2, 0x20), (4, 3, 0xE0)];

fn saved(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

fn serving(bytes: &[u8]) -> Server {
    Server::spawn(serve("--log-level warn").arg("--cartridge").arg(saved(bytes).path()))
}

fn run(args: &[&str], bytes: &[u8]) -> Output {
    program().args(args).arg(saved(bytes).path()).output().unwrap()
}

#[test]
fn replicas_can_tell_that_their_odds_differ() {
    let changed = cartridge(&CHANGES);
    let servers =
        [Server::start(), serving(&cartridge(&[])), serving(&changed), serving(&changed[16..])];
    let [plain, same, other, headless] = servers.map(|server| server.json("/healthz"));
    assert_eq!([&plain["cartridge"], &same["cartridge"]], [false, true]);
    assert!(plain["odds"] != same["odds"] && same["odds"] != other["odds"]);
    assert_eq!(other, headless);
}

#[test]
fn deals_and_routes_follow_the_cartridge_with_nothing_estimated() {
    let file = cartridge(&CHANGES);
    let (server, plain) = (serving(&file), Server::shared());
    let odds = Odds::from_cartridge(&file).unwrap();
    let mut differing = 0;
    for count in (0..=u8::MAX).step_by(5) {
        let mut carry =
            Carry::from_menu(count, Round::new(4).unwrap(), Speed::Medium).with_odds(odds);
        let (setup, url) = (carry.deal().after_setup().0, format!("/v1/boards/{count}?round=4"));
        assert_eq!(server.json(&url)["rng"]["setup"], setup);
        differing += usize::from(plain.json(&url)["rng"]["setup"] != setup);

        let steer = ["", "&steer=hurry&objective=frames", "&steer=cues"][usize::from(count) % 3];
        let route = server.json(&format!("/v1/route?state={carry}{steer}"));
        assert_eq!(route["evidence"], "read");
        for stage in list(&route["stages"]).iter().filter(|it| it["plan"].is_string()) {
            assert_eq!(stage["board"], carry.deal().board().to_string());
            let plan = stage["paced_plan"].as_str().unwrap_or(text(&stage["plan"]));
            carry = carry.deal().play().run(&plan.parse().unwrap()).unwrap().next().unwrap();
        }
    }
    assert!(differing > 10, "{differing}");
    let listed = json!({"guard_threshold": 0xF0, "guard_evidence": "read"});
    assert_has(&server.json("/v1/game")["stages"][30], listed);
}

#[test]
fn the_command_says_which_estimates_hold() {
    let report =
        |changes| String::from_utf8(run(&["cartridge"], &cartridge(changes)).stdout).unwrap();
    assert!(
        report(&[]).contains("14 of 14 estimates hold. The default boards and routes are right")
    );
    let changed = report(&[(4, 1, 0xF0), (1, 1, 0x20)]);
    assert!(changed.contains("4      1      estimated  $70      $F0        DIFFERS"), "{changed}");
    assert!(
        changed.contains("$10      $20        differs, but draws the same cookies"),
        "{changed}"
    );
    assert!(changed.contains("13 of 14 estimates hold. Some"), "{changed}");
}

#[test]
fn a_known_dump_is_named_and_an_unknown_one_gets_a_warning() {
    let (unknown, known) = (cartridge(&[]), with_crc(cartridge(&[]), 0x52B5_8732));
    let report = |file| String::from_utf8(run(&["cartridge"], file).stdout).unwrap();
    assert!(report(&known).contains("\nYoshi's Cookie (USA), CRC32 52B58732\n"));
    assert!(report(&unknown).contains("\nWARNING: CRC32 "));
    let warning = serving(&unknown).logged("not a known dump");
    assert!(warning.contains("WARN"), "{warning}");
}

#[test]
fn only_a_known_dump_may_differ_in_the_bytes_that_were_read() {
    for change in [(1, 1, 0xF0), (1, 3, 0x21), (10, 3, 0x22)] {
        let moved = cartridge(&[change]);
        let review = ["review", "-", "--menu-count", "1", "--cartridge"];
        for args in [&review[..], &["serve", "--bind", "127.0.0.1:0", "--cartridge"]] {
            let output = run(args, &moved);
            let said = String::from_utf8(output.stderr).unwrap();
            assert!(
                !output.status.success() && said.contains("differ in 1 of the bytes"),
                "{said}"
            );
        }
        let report = String::from_utf8(run(&["cartridge"], &moved).stdout).unwrap();
        assert!(report.contains(&format!("${:02X}  ", change.2)), "{report}");
        assert!(report.contains("--cartridge refuses it"), "{report}");
    }
    for file in [with_crc(cartridge(&[(10, 3, 0x22)]), 0x52B5_8732), cartridge(&[(1, 1, 0x20)])] {
        assert_eq!(serving(&file).json("/healthz")["cartridge"], true);
    }
}

#[test]
fn a_wrong_file_gets_one_line() {
    let whole = cartridge(&[]);
    for (bytes, words) in [
        (&b"PK\x03\x04"[..], "zip"),
        (&whole[..9999], "cut short"),
        (&[7; 1 << 17], "another game"),
        (&with_crc(whole.clone(), 0xF66E_C512), "(Japan)"),
    ] {
        for args in [&["cartridge"][..], &["serve", "--bind", "127.0.0.1:0", "--cartridge"]] {
            let output = run(args, bytes);
            let said = String::from_utf8(output.stderr).unwrap();
            assert!(
                !output.status.success() && said.lines().count() == 1 && said.contains(words),
                "{said}"
            );
        }
    }
}
