//! Runs `volume/examples/veracrypt`.

mod launcher;

fn main() -> std::process::ExitCode {
    launcher::launch("veracrypt")
}
