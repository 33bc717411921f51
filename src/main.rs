fn main() -> std::process::ExitCode {
    gridjudge::run()
}
