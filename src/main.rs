//! The `wornlight` command.

fn main() -> std::process::ExitCode {
    wornlight::command_line()
}
