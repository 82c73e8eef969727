//! The `lastmove` command.

fn main() -> std::process::ExitCode {
    lastmove::run(std::env::args_os().collect()).into()
}
