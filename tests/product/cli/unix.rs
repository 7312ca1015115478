//! Odd files, and writes that keep what a file is.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::support::{CLEAN, Project, Run, binary, level};

fn fixable() -> String {
    level(CLEAN).replace("YOU", "you")
}

fn set_mode(project: &Project, path: &str, mode: u32) {
    fs::set_permissions(project.path(path), Permissions::from_mode(mode)).unwrap();
}

/// Root may read and write anything, so then a copy of the binary runs as nobody.
fn run_without_privilege(project: &Project, arguments: &str) -> Run {
    if fs::metadata(project.root()).unwrap().uid() != 0 {
        return project.run(arguments);
    }
    set_mode(project, "", 0o755);
    assert!(Command::new("cp").arg(binary()).arg(project.path("babalint")).status().unwrap().success());
    Run::of(
        Command::new(project.path("babalint"))
            .args(arguments.split(' '))
            .current_dir(project.root())
            .env("HOME", project.root())
            .uid(65534)
            .gid(65534),
        b"",
    )
}

#[test]
fn odd_files_are_reported_and_the_rest_is_checked() {
    let project = Project::with("levels/ok.json", level(CLEAN));
    assert!(Command::new("mkfifo").arg(project.path("levels/pipe.json")).status().unwrap().success());
    for (target, link) in [
        ("..", "levels/up"),
        ("self.json", "levels/self.json"),
        ("none", "levels/dangling.json"),
        ("ok.json", "levels/twin.json"),
    ] {
        symlink(target, project.path(link)).unwrap();
    }
    fs::write(project.root().join(OsStr::from_bytes(b"caf\xe9\n.json")), level(CLEAN)).unwrap();
    let run = project.run("check");
    for expected in [
        "levels/pipe.json: it is not a regular file",
        "levels/up: it is a symlink loop",
        "cannot read levels/self.json",
        "cannot read levels/dangling.json",
        "Checked 2 levels",
    ] {
        run.expect(2, expected);
    }
    project.run("rules").expect(2, "caf\u{fffd}\\n.json\n");
    project.run("check levels/pipe.json").expect(2, "it is not a regular file");
}

#[test]
fn a_broken_link_fails_the_check_only_where_a_level_must_be() {
    let project = Project::with("levels/ok.json", level(CLEAN));
    for link in ["compile_commands.json", "levels/.#ok.json", "levels/notes.txt"] {
        symlink("none", project.path(link)).unwrap();
    }
    project.run("check").expect(0, "skipped the symlink compile_commands.json");
    symlink("none", project.path("a.baba")).unwrap();
    project.run("check").expect(2, "cannot read a.baba");
}

#[test]
fn a_walk_finds_the_levels_that_git_shows() {
    let names = [
        "a", "b", "z", "{a,b}", "{a", "a}", "[a", "]", "-", "!", "\\", "a b", "#a", "é", "1", "a/b", "a/c/b",
        "axb", "c/a/b", "d/a", "d/e/a", "link/a",
    ];
    let project = Project::new();
    let outside = Project::with("a.json", level("YUO"));
    symlink(outside.root(), project.path("link")).unwrap();
    names.iter().for_each(|name| _ = project.write(&format!("{name}.json"), level("YUO")));
    project.git("init -q");
    let lines = r"{a,b}.json {a.json a}.json *.{json,l} [{]a* [a.json [a* [\]].json []].json [!]].json [z-a].json
        [a\-z].json [a-].json [\!].json [\\].json [Z-b].json a[!x]b.json a[/x]b.json [[:digit:]-].json [^[:alpha:]].json
        ***/b.json a/***/b.json a**.json d/** d/**/ **/a/ /a/ a/ link/ a\/ a.json\ \#a.json #a.json ?.json ??.json
        *|!*/|!{a,b}.json d|!d/a.json d/*|!d/e /* ! / ** A.json";
    let with_spaces = ["a.json  ", "a.json\t", "a\\ b.json", " a.json", "\u{feff}a.json\r\nb.json\r\n"];
    for line in lines.split_whitespace().chain(with_spaces) {
        project.write(".gitignore", line.replace('|', "\n"));
        let mut git = Command::new("git");
        git.args(
            "-c core.ignoreCase=false ls-files -z --others --exclude-per-directory=.gitignore".split(' '),
        );
        let listed = Run::of(git.current_dir(project.root()), b"").out.replace("link\0", "link/a.json\0");
        let shown: BTreeSet<_> = listed.split('\0').filter(|name| name.ends_with(".json")).collect();
        let run = project.run("rules --format json");
        let found = if run.out.is_empty() { Vec::new() } else { run.json() };
        let found: BTreeSet<_> = found.iter().map(|entry| entry["path"].as_str().unwrap()).collect();
        // Git does not look behind a link, so only the link itself can be compared.
        let is_comparable = |name: &&&str| line == "link/" || !name.starts_with("link");
        assert_eq!(
            Vec::from_iter(found.symmetric_difference(&shown).filter(is_comparable)),
            [&""; 0],
            "{line}"
        );
    }
}

#[test]
fn unreadable_and_unwritable_files_are_named() {
    let project = Project::with("secret.json", level(CLEAN));
    project.write("locked/a.json", level(CLEAN)).write("fixed/a.json", fixable());
    for (path, mode) in [("secret.json", 0), ("locked", 0), ("fixed", 0o555)] {
        set_mode(&project, path, mode);
    }
    let run = run_without_privilege(&project, "check --fix");
    for path in ["locked", "fixed"] {
        set_mode(&project, path, 0o755);
    }
    for expected in [
        "cannot read secret.json: permission denied",
        "cannot read locked: permission denied",
        "fixed/a.json was left alone: permission denied",
        "1 error",
    ] {
        run.expect(2, expected);
    }
    assert_eq!(project.read("fixed/a.json"), fixable());
}

#[test]
fn a_fix_keeps_permissions_and_symlinks_and_spares_a_read_only_file() {
    let project = Project::with("real/a.json", fixable());
    project.write("frozen.json", fixable());
    set_mode(&project, "real/a.json", 0o640);
    set_mode(&project, "frozen.json", 0o444);
    symlink("real/a.json", project.path("link.json")).unwrap();
    project
        .run("check --fix link.json frozen.json")
        .expect(2, "frozen.json was left alone: it is read-only")
        .expect(2, "Fixed 1 finding.");
    assert!(project.path("link.json").is_symlink());
    assert_eq!(fs::metadata(project.path("real/a.json")).unwrap().mode() & 0o777, 0o640);
    assert_eq!([project.read("real/a.json"), project.read("frozen.json")], [level(CLEAN), fixable()]);
}

#[test]
fn a_fix_that_is_killed_leaves_the_old_file_or_the_new() {
    let old = fixable().replacen('{', &format!("{{\"padding\": \"{}\",", "a".repeat(4 << 20)), 1);
    let project = Project::with("a.json", &old);
    let mut child = project.command("check --fix").stdout(Stdio::null()).spawn().unwrap();
    let is_writing = || {
        fs::read_dir(project.root()).unwrap().count() > 1
            || fs::metadata(project.path("a.json")).unwrap().len() != old.len() as u64
    };
    while !is_writing() && child.try_wait().unwrap().is_none() {}
    child.kill().unwrap();
    child.wait().unwrap();
    assert!([old.clone(), old.replace("you", "YOU")].contains(&project.read("a.json")));
}

#[test]
fn a_file_keeps_its_owner_and_its_attributes_or_is_left_alone() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};
    let project = Project::with("open/a.json", fixable());
    let path = project.path("open/a.json");
    if fs::metadata(&path).unwrap().uid() == 0 {
        set_mode(&project, "open", 0o777);
        set_mode(&project, "open/a.json", 0o666);
        run_without_privilege(&project, "check --fix open").expect(2, "it belongs to another user");
        assert_eq!(project.read("open/a.json"), fixable());
    }
    let has_attributes = setxattr(&path, "user.note", b"mine", XattrFlags::empty()).is_ok();
    project.run("check --fix open").expect(0, "Fixed 1 finding.");
    assert_eq!(getxattr(&path, "user.note", &mut [0; 4][..]) == Ok(4), has_attributes);
}

#[test]
fn folders_that_share_a_config_do_not_erase_each_others_entries() {
    let project = Project::with("shared.toml", "");
    for folder in ["a", "b"] {
        project.write(&format!("{folder}/{folder}.json"), level("BABA IS YOU / baba"));
        symlink("../shared.toml", project.path(folder).join("babalint.toml")).unwrap();
    }
    project.run("check --add-allow=config a").expect(0, "all clean");
    project.run("check --add-allow=config b").expect(1, "another folder may need the entry");
    assert_eq!(project.read("shared.toml").matches("[[allow]]").count(), 2);

    project.write("c/babalint.toml", "").write("d/d.json", level("BABA IS YOU / baba"));
    symlink("../c/babalint.toml", project.path("d/babalint.toml")).unwrap();
    project.run("check --add-allow=config d").expect(1, "a link to that of another folder");
    assert_eq!(project.read("c/babalint.toml"), "");
}

#[test]
fn add_allow_names_any_file_that_a_config_can() {
    let project = Project::with("a\\b.json", level("BABA IS YOU / baba"));
    project.run("check --add-allow=config").expect(0, "all clean");
    project.run("check").expect(0, "all clean");
    fs::write(project.root().join(OsStr::from_bytes(b"caf\xe9.json")), level("BABA IS YOU / baba")).unwrap();
    project.run("check --add-allow=config").expect(1, "its name is not Unicode");
}

#[test]
fn two_dots_after_a_link_lead_where_the_system_says() {
    let project = Project::with("a.json", fixable());
    project.write("far/a.json", fixable()).write("far/deep/keep", "");
    symlink("far/deep", project.path("link")).unwrap();
    project.run("check --fix link/../a.json").expect(0, "all clean");
    assert_eq!([project.read("a.json"), project.read("far/a.json")], [fixable(), level(CLEAN)]);
}
