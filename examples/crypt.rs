//! Runs `volume/examples/crypt`.

mod launcher;

fn main() -> std::process::ExitCode {
    launcher::launch("crypt")
}
