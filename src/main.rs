//! The `babalint` command.

fn main() -> std::process::ExitCode {
    babalint::__main()
}
