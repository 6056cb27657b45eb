//! Runs `volume/examples/luks`.

mod launcher;

fn main() -> std::process::ExitCode {
    launcher::launch("luks")
}
