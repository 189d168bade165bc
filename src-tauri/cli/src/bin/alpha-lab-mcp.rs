fn main() -> std::process::ExitCode {
    alpha_cli::alpha_lab_mcp()
}
