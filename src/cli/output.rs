//! Writes to standard output and standard error. `println!` and `eprintln!` panic if they cannot.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A command's result. The program prints any error, and exits with 1.
pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Writes a command's result unchanged. A closed pipe, as from `head`, is not an error.
pub fn print(text: &str) -> Outcome {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn note(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// A bar on standard error, if that is a terminal. It is cleared when it is dropped.
pub fn progress_bar(length: usize, unit: &str) -> ProgressBar {
    let template = format!("{{elapsed_precise}} {{wide_bar}} {{pos}}/{{len}} {unit}");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    let bar = ProgressBar::new(length as u64).with_style(style);
    bar.enable_steady_tick(Duration::from_millis(250));
    bar.with_finish(ProgressFinish::AndClear)
}
