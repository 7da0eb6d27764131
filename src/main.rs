//! The `knights` command.

fn main() -> std::process::ExitCode {
    knights::run_command_line()
}
