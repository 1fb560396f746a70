//! The `yoshis-cookie` program.

fn main() -> std::process::ExitCode {
    yoshis_cookie::cli::main()
}
