//! The `topple` program.

fn main() -> std::process::ExitCode {
    topple::run_command_line()
}
