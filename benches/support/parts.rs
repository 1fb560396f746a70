//! Runs the parts of a benchmark that the command line names, or all of them.

pub fn run(parts: &[(&str, fn())]) {
    let (flags, chosen): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|arg| arg.starts_with('-'));
    // `cargo test --all-targets` runs benchmarks too, without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return;
    }
    for (name, run) in parts {
        if chosen.is_empty() || chosen.iter().any(|it| it == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}
