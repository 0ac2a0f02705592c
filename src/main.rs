fn main() -> std::process::ExitCode {
    steerlab::main()
}
