//! Reading pictures of the screen. `cargo bench --bench screen` tries many more.

use std::io::Write;
use std::process::{Output, Stdio};
use std::sync::LazyLock;

use fastrand::Rng;
use image::codecs::webp::WebPEncoder;
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageFormat, RgbImage};
use serde_json::{Value, json};
use yoshis_cookie::game::Cookie;
use yoshis_cookie::screen::{PictureFile, Reading, ScreenError, Unsettled};

use crate::assert_has;
use crate::capture::{self, CAPTURES, jpeg, png};
use crate::scene::{Artwork, Marks, Scene};
use crate::support::{Reply, Server, program};

static ARTWORKS: LazyLock<[Artwork; 3]> = LazyLock::new(Artwork::ours_in_several_colours);

/// The moment of the real screenshot of stage 1-2.
fn stage_1_2() -> Scene {
    Scene::new("DCD/CDC/DCD", (0, 2)).with_line(0, 4, "DCF")
}

fn drawn(scene: &Scene) -> RgbImage {
    ARTWORKS[0].draw(scene)
}

fn post(url: &str, file: &[u8]) -> Reply {
    Server::shared().request("POST", url, &[], file)
}

fn screen(query: &str, scene: &Scene) -> Reply {
    post(&format!("/v1/screen?{query}"), &png(&drawn(scene)))
}

#[track_caller]
fn unsettled_because(reply: Reply) -> Value {
    reply.problem(422, "unsettled", None);
    serde_json::from_slice::<Value>(&reply.body).unwrap()["reason"].take()
}

fn read(file: &[u8]) -> Result<Reading, ScreenError> {
    PictureFile::open(file).unwrap().decode().unwrap().read(None, false)
}

#[track_caller]
fn assert_area(reply: &Value, expected: [f64; 4]) {
    for (key, expected) in ["x", "y", "width", "height"].into_iter().zip(expected) {
        let error = (reply["area"][key].as_f64().unwrap() - expected).abs();
        assert!(error < 1.5, "{key} should be {expected} in {reply}");
    }
}

#[test]
fn a_screenshot_gives_its_board_cursor_and_lines() {
    let reply = screen("", &stage_1_2().with_line(1, 7, "HYO")).json();
    let lines = json!({
        "row": {"position": 4, "cookies": "DCF"}, "column": {"position": 7, "cookies": "HYO"},
    });
    let cursor = json!({"row": 0, "column": 2});
    assert_has(&reply, json!({"board": "DCD/CDC/DCD", "dead": false, "cursor": cursor}));
    assert_has(&reply, json!({"lines": lines, "unlike": [], "may_be_first": false}));
    for (board, may_be_first) in [("DCD/CDC/DCD", true), ("DCD/CDC/CCD", false), ("DCD/CDC", false)]
    {
        assert_eq!(screen("", &Scene::new(board, (0, 0))).json()["may_be_first"], may_be_first);
    }
    assert_area(&reply, [0.0, 0.0, 256.0, 240.0]);

    let unmarked = screen("", &Scene { marks: Marks::None, ..Scene::new("HF/FF", (0, 0)) });
    assert_eq!(unsettled_because(unmarked), "clearing");
    let unmarked = screen("", &Scene { marks: Marks::None, ..Scene::new("HF/FD", (0, 0)) }).json();
    assert_has(
        &unmarked,
        json!({"dead": true, "cursor": null, "lines": {"row": null, "column": null}}),
    );
}

#[test]
fn a_small_cropped_picture_with_only_a_cross_is_read() {
    let scene = Scene { marks: Marks::BlueCross, ..Scene::new("DHDH/HDHD/DHDH/HDHD", (1, 2)) };
    let cropped = imageops::crop_imm(&ARTWORKS[1].draw(&scene), 8, 8, 248, 224).to_image();
    let file = png(&imageops::resize(&cropped, 248, 180, FilterType::Triangle));
    let reply = post("/v1/screen", &file).json();
    assert_has(&reply, json!({"board": "DHDH/HDHD/DHDH/HDHD", "cursor": {"row": 1, "column": 2}}));
    assert_area(&reply, [-8.0, -6.4, 256.0, 192.9]);
}

#[test]
fn every_format_and_depth_reads_alike() {
    let image = DynamicImage::from(drawn(&stage_1_2()));
    let mut files = vec![jpeg(&drawn(&stage_1_2()), 70), Vec::new()];
    image.to_rgba8().write_with_encoder(WebPEncoder::new_lossless(&mut files[1])).unwrap();
    // Phones put more data after a JPEG's end.
    files.push([&files[0][..], b"\xFF\xDA and a film"].concat());
    for image in [DynamicImage::from(image.to_rgba16()), image.to_luma8().into()] {
        let mut file = std::io::Cursor::new(Vec::new());
        image.write_to(&mut file, ImageFormat::Png).unwrap();
        files.push(file.into_inner());
    }
    for file in files {
        assert_eq!(post("/v1/screen", &file).json()["board"], "DCD/CDC/DCD");
    }
}

#[test]
fn captures_of_every_kind_are_read_right() {
    let mut rng = Rng::with_seed(1);
    for (name, capture) in CAPTURES {
        for artwork in &ARTWORKS[1..] {
            let scene = Scene::random(&mut rng);
            let reading = read(&capture(artwork.draw(&scene), &mut rng));
            assert!(
                reading.as_ref().is_ok_and(|it| scene.is_shown_by(it)),
                "{name}: {scene:?} {reading:?}"
            );
        }
    }
}

#[test]
fn any_board_is_read_at_rest_and_refused_while_it_moves() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..12 {
        let scene = Scene::random(&mut rng);
        let reading = read(&png(&drawn(&scene))).unwrap_or_else(|it| panic!("{it}: {scene:?}"));
        assert!(scene.is_shown_by(&reading), "{scene:?} {reading:?}");
        let is_on_yoshi = scene.rows[scene.cursor.0][scene.cursor.1] == Cookie::Yoshi;
        assert!(
            is_on_yoshi || reading.cursor.is_some() == (scene.marks != Marks::None),
            "{scene:?}"
        );
        for (moving, why) in [
            (scene.sliding(&mut rng), Unsettled::Sliding),
            (scene.clearing(&mut rng), Unsettled::Clearing),
        ] {
            assert_eq!(read(&png(&drawn(&moving))), Err(why.into()), "{moving:?}");
        }
    }
}

#[test]
fn a_pointer_is_never_taken_for_a_cookie() {
    let mut rng = Rng::with_seed(3);
    let scene = Scene::new("HFDCOHF/FDCOHFD/DCOHFDC/COHFDCO/OHFDCOH/HFDCOHF/FDCOHFD", (3, 3));
    let readings =
        Vec::from_iter((0..4).map(|_| read(&capture::with_pointer(&drawn(&scene), &mut rng))));
    assert!(readings.iter().flatten().all(|it| scene.is_shown_by(it)), "{readings:?}");
    assert!(readings.contains(&Err(Unsettled::Covered.into())), "{readings:?}");
}

#[test]
fn a_refusal_says_which_kind_it_is() {
    assert_eq!(unsettled_because(screen("", &Scene { slid: (2, 0), ..stage_1_2() })), "sliding");
    let ragged = Scene { gone: vec![(0, 2)], ..Scene::new("HHH/CDC/DCD", (0, 0)) };
    assert_eq!(unsettled_because(screen("", &ragged)), "clearing");
    for gone in [[(1, 0), (1, 1), (1, 2)], [(0, 1), (1, 1), (2, 1)]] {
        let gap = Scene { gone: gone.into(), ..Scene::new("HFD/FDH/DHF", (2, 0)) };
        assert_eq!(unsettled_because(screen("", &gap)), "clearing");
    }
    assert_eq!(unsettled_because(post("/v1/screen", &png(&ARTWORKS[0].empty))), "hidden");

    for (board, reason) in [("HFD/FDH", "covered"), ("HFD", "unclear")] {
        let mut image = drawn(&Scene::new(board, (0, 0)));
        imageops::replace(&mut image, &RgbImage::from_pixel(6, 10, [255; 3].into()), 153, 195);
        assert_eq!(unsettled_because(post("/v1/screen", &png(&image))), reason);
    }

    let (mut rng, game) = (Rng::with_seed(4), drawn(&stage_1_2()));
    let mut race = RgbImage::new(512, 240);
    imageops::tile(&mut race, &game);
    let without_gauge = imageops::crop_imm(&game, 0, 0, 176, 240).to_image();
    for (file, words) in [
        (jpeg(&capture::desktop(&mut rng, 640, 480), 80), "no one-player play screen"),
        (capture::photograph(&game, &mut rng), "not a photograph"),
        (png(&without_gauge), "the gauge"),
        (png(&RgbImage::new(1, 1)), "no one-player play screen"),
        (png(&race), "several"),
    ] {
        let detail = post("/v1/screen", &file).problem(422, "no_screen", None);
        assert!(detail.contains(words), "{detail}");
    }
    assert_area(
        &post("/v1/screen?area=258,1,254,240", &png(&race)).json(),
        [256.0, 0.0, 256.0, 240.0],
    );
}

#[test]
fn a_cookie_that_is_not_in_the_gauge_may_be_a_shell_in_expert_rounds() {
    let (one, both) = (Scene::new("HFD/FYH/DCO", (0, 0)), Scene::new("HHS/FYD/DCO", (0, 0)));
    let unlike = json!([{"row": 1, "column": 1}]);
    assert_has(&screen("round=10", &one).json(), json!({"board": "HFD/FYH/DCO", "unlike": unlike}));
    let expected = json!({"board": "HFD/F.H/DCO", "unlike": unlike, "dead": null});
    assert_has(&screen("round=11", &one).json(), expected);
    assert_eq!(screen("round=11", &both).json()["board"], "HH./F.D/DCO");
    assert_eq!(
        unsettled_because(screen("", &Scene::new("HFS/FYD/DCO", (0, 0)))),
        "unknown_cookies"
    );
    assert_eq!(
        unsettled_because(post("/v1/solve?round=11", &png(&drawn(&one)))),
        "unknown_cookies"
    );
}

#[test]
fn a_wrong_area_is_refused() {
    for area in ["0,0,256", "0,0,0,0", "a,b,c,d", "0,0,NaN,240", "0,0,1e30,240"] {
        screen(&format!("area={area}"), &stage_1_2()).problem(
            400,
            "invalid_parameter",
            Some("area"),
        );
    }
    for area in ["40,0,256,240", "-90000,90000,128,128", "0,0,100000,100000"] {
        screen(&format!("area={area}"), &stage_1_2()).problem(422, "no_screen", None);
    }
}

/// A PNG whose header claims another size.
fn claiming(width: u32, height: u32) -> Vec<u8> {
    let mut file = png(&RgbImage::new(1, 1));
    file[16..24].copy_from_slice([width.to_be_bytes(), height.to_be_bytes()].as_flattened());
    let checksum = crc32fast::hash(&file[12..29]);
    file[29..33].copy_from_slice(&checksum.to_be_bytes());
    file
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let game = drawn(&stage_1_2());
    let half = |file: Vec<u8>| file[..file.len() / 2].to_vec();
    let mut spoilt = png(&game);
    spoilt[100..200].fill(7);
    for (file, status, code, words) in [
        (claiming(5_000, 4_001), 413, "body_too_large", "5000x4001"),
        (claiming(20_000, 1), 413, "body_too_large", "20000x1"),
        (claiming(5_000, 4_000), 400, "invalid_body", "damaged"),
        (spoilt, 400, "invalid_body", "damaged"),
        (half(png(&game)), 400, "invalid_body", "cut short"),
        (half(jpeg(&game, 90)), 400, "invalid_body", "cut short"),
        (b"RIFF\xFF\0\0\0WEBPVP8L".to_vec(), 400, "invalid_body", "cut short"),
        (b"GIF89a and the rest of it".to_vec(), 400, "invalid_body", "not a PNG, JPEG or WebP"),
    ] {
        for path in ["/v1/screen", "/v1/solve"] {
            let detail = post(path, &file).problem(status, code, None);
            assert!(detail.contains(words), "{detail}");
        }
    }
    assert!(post("/v1/screen", b"").problem(400, "invalid_body", None).contains("whole body"));
    let form = [b"--a\r\n\r\n", &png(&game)[..]].concat();
    let reply = Server::shared().request(
        "POST",
        "/v1/solve",
        &["Content-Type: multipart/form-data"],
        &form,
    );
    assert!(reply.problem(400, "invalid_body", None).contains("whole body"));
}

#[test]
fn no_damage_and_no_shape_makes_the_reader_panic() {
    let (mut rng, game) = (Rng::with_seed(5), drawn(&stage_1_2()));
    let mut files = [png(&game), jpeg(&game, 50), Vec::new()];
    game.write_with_encoder(WebPEncoder::new_lossless(&mut files[2])).unwrap();
    let damaged = files.iter().cycle().take(24).map(|file| {
        let (mut file, reach) = (file.clone(), if rng.bool() { 200 } else { file.len() });
        file[rng.usize(12..reach)] = rng.u8(..);
        file
    });
    let shapes = [(1, 3000), (3000, 1), (147, 109), (2, 2)].map(|(x, y)| png(&RgbImage::new(x, y)));
    for (file, query) in damaged.chain(shapes).zip(["", "area=0,0,256,240"].iter().cycle()) {
        let reply = post(&format!("/v1/screen?{query}"), &file);
        assert!([200, 400, 413, 422].contains(&reply.status), "{}", reply.text());
    }
}

#[test]
fn a_picture_may_be_longer_than_other_bodies_and_is_not_logged() {
    let server = Server::with("--max-picture-bytes 200000 --log-level trace");
    let padded = |bytes: usize| {
        let mut file = png(&drawn(&stage_1_2()));
        file.resize(bytes, 0);
        file
    };
    for path in ["/v1/screen", "/v1/solve"] {
        assert_eq!(server.request("POST", path, &[], &padded(200_000)).status, 200);
        let mut connection = server.connect();
        connection.send("POST", path, &["Content-Length: 200001"], b"").unwrap();
        assert!(
            connection.receive().unwrap().problem(413, "body_too_large", None).contains("crop")
        );
    }
    let mut connection = server.connect();
    connection
        .write("POST /v1/solve HTTP/1.1\r\nHost: a\r\nContent-Length: 70000\r\n\r\n")
        .unwrap();
    connection.write("board=HF/FH&objective=").unwrap();
    assert!(connection.receive().unwrap().problem(413, "body_too_large", None).contains("65536"));
    let record = server.logged("/v1/screen");
    assert!(!record.contains("PNG") && !record.contains("DCD"), "{record}");
}

#[test]
fn a_large_picture_is_read_too() {
    let mut large = RgbImage::new(1600, 900);
    imageops::replace(&mut large, &drawn(&stage_1_2()), 1000, 300);
    assert_area(&post("/v1/screen", &png(&large)).json(), [1000.0, 300.0, 256.0, 240.0]);
}

#[test]
fn solve_takes_the_board_and_cursor_from_a_picture() {
    let (server, file) = (Server::shared(), png(&drawn(&stage_1_2())));
    for (query, cursor) in [("objective=frames", "&cursor=0,2"), ("cursor=2,0&format=text", "")] {
        let typed = server.get(&format!("/v1/solve?board=DCD/CDC/DCD&{query}{cursor}"));
        assert_eq!(post(&format!("/v1/solve?round=1&{query}"), &file).text(), typed.text());
        assert_eq!(typed.status, 200);
    }
    post("/v1/solve?menu_count=1", &file).problem(
        400,
        "conflicting_parameters",
        Some("menu_count"),
    );
    assert_eq!(unsettled_because(post("/v1/solve", &png(&ARTWORKS[0].empty))), "hidden");
}

fn solve_command(argument: &str, input: &[u8]) -> Output {
    let mut command = program();
    command.args(["solve", "--json", argument]).stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn the_solve_command_takes_a_picture() {
    let (folder, file) = (tempfile::tempdir().unwrap(), png(&drawn(&stage_1_2())));
    let path = folder.path().join("my shot.png").display().to_string();
    let missing = solve_command(&path, b"");
    assert!(String::from_utf8_lossy(&missing.stderr).contains("my shot.png: "), "{missing:?}");
    std::fs::write(&path, &file).unwrap();
    let expected = post("/v1/solve", &file);
    for output in [solve_command(&path, b""), solve_command("-", &file)] {
        assert_eq!(output.stdout.trim_ascii_end(), expected.body, "{output:?}");
    }
    let paused = solve_command("-", &png(&ARTWORKS[0].empty));
    assert!(!paused.status.success() && String::from_utf8_lossy(&paused.stderr).contains("pause"));
}
