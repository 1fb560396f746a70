//! What the commands do to the file on disk, and to their own output.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::tempdir;

use crate::commands::{assert_fails, command, succeeds, text};

fn names(folder: &Path) -> Vec<String> {
    let name =
        |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().map(name).collect();
    names.sort();
    names
}

#[test]
fn builds_that_share_a_file_lose_nothing() {
    let folder = tempdir().unwrap();
    let (folder, build) = (folder.path(), "build --only shifts --max-cells 16 --threads 1");
    let start = |shard| {
        command(folder, &format!("{build} shared --shard {shard}/4")).stdout(Stdio::null()).spawn()
    };
    for child in [1, 2, 3, 4].map(start) {
        assert!(child.unwrap().wait().unwrap().success());
    }
    succeeds(folder, &format!("{build} alone"));
    assert_eq!(text(folder, "shared"), text(folder, "alone"));
    assert_eq!(names(folder), ["alone", "shared"]);
}

#[test]
fn a_save_keeps_a_link_and_the_mode() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("books")).unwrap();
    symlink("books/real", folder.join("link")).unwrap();
    succeeds(folder, "build link --shard 1/999");
    let real = folder.join("books/real");
    fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
    succeeds(folder, "build link --shard 2/999");

    assert!(folder.join("link").is_symlink());
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    assert!(text(folder, "books/real").contains("dead HFH/FHD/HFH"));

    fs::set_permissions(&real, Permissions::from_mode(0o440)).unwrap();
    assert_fails(folder, "build link --shard 3/999", "link: the file is read-only");
    symlink("circle", folder.join("circle")).unwrap();
    assert_fails(folder, "build circle --shard 1/999", "circle: ");
}

#[test]
fn a_save_that_fails_leaves_the_old_book_and_no_draft() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    succeeds(folder, "build book.txt --max-cells 9");
    let before = text(folder, "book.txt");
    // With the signal ignored, a write past the limit on a file's size fails as on a full disk.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" book build --max-cells 12";
    let mut limited = Command::new("sh");
    limited.current_dir(folder).args(["-c", script, env!("CARGO_BIN_EXE_yoshis-cookie")]);
    let output = limited.output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("book.txt: File too large"),
        "{output:?}"
    );
    assert_eq!((text(folder, "book.txt"), names(folder)), (before, vec!["book.txt".into()]));
}

#[test]
fn a_reader_that_has_gone_is_no_error() {
    let folder = tempdir().unwrap();
    for args in ["verify", "build --shard 1/999", "merge book.txt", "forget book.txt --all"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(folder.path(), args).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{args}: {output:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_to_a_full_disk_fails_without_a_panic() {
    let full = || fs::File::options().write(true).open("/dev/full").unwrap();
    let mut verify = command(&std::env::temp_dir(), "verify");
    assert_eq!(verify.stdout(full()).stderr(full()).status().unwrap().code(), Some(1));
}
