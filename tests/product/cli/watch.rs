//! `check --watch`, when more than a file's content changes.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{CLEAN, PATIENCE, Project, clean_with, level};

#[test]
fn replaced_folders_ignore_files_and_any_ending_are_followed() {
    for command in ["check --watch pack", "check --watch --poll pack"] {
        let project = Project::with("pack/a/s/x.json", level(CLEAN));
        project.write(
            "babalint.toml",
            "include = [\"*.lvl\"]\n[[format]]\nfiles = [\"room*\"]\ntype = \"lines\"",
        );
        let mut child =
            project.command(command).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (sender, lines) = std::sync::mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });

        let write = |path: &str, grid: &str| _ = project.write(path, level(grid));
        let replace_folder = || {
            write(".copy/s/x.json", CLEAN);
            write(".copy/y.json", CLEAN);
            fs::rename(project.path("pack/a"), project.path("pack/.old")).unwrap();
            fs::rename(project.path(".copy"), project.path("pack/a")).unwrap();
        };
        let steps: [(&dyn Fn(), &str); 9] = [
            (&|| {}, "1 level: all clean."),
            (&replace_folder, "2 levels: all clean."),
            (&|| write("pack/a/s/x.json", &clean_with("ROCK IS .")), "2 levels: 1 warning."),
            (&|| write("pack/C.JSON", CLEAN), "3 levels: 1 warning."),
            (&|| write("pack/d.lvl", CLEAN), "4 levels: 1 warning."),
            (&|| _ = project.write("pack/.ignore", "x.json"), "3 levels: all clean."),
            (&|| _ = project.write(".gitignore", "a/"), "2 levels: all clean."),
            (&|| _ = project.write("pack/room", "baba 0"), "3 levels: 1 error."),
            (&|| _ = project.write("pack/e.baba", CLEAN.replace('/', "\n")), "4 levels: 1 error."),
        ];
        let missed = steps.into_iter().find(|(change, summary)| {
            change();
            !std::iter::from_fn(|| lines.recv_timeout(PATIENCE).ok()).any(|line| line.ends_with(summary))
        });
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(missed.map(|(_, summary)| summary), None, "{command}");
    }
}
