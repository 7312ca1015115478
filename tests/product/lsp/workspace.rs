//! Files that are not open, and settings that change.

use std::fs;

use serde_json::{Value, json};

use crate::support::{CLEAN, Client, Project, clean_with, level, uri};

fn typo() -> String {
    level(&clean_with("YUO"))
}

#[test]
fn closed_files_are_checked_at_the_start_and_when_they_change() {
    let project = Project::with("levels/a.json", typo());
    project
        .write(".gitignore", "build\n")
        .write("build/a.json", typo())
        .write("package.json", "{")
        .write("ok.json", level(CLEAN));
    let mut client = Client::start(&project);
    client.expect("levels/a.json", &["unknown-word"]);
    project.write("levels/a.json", level(&clean_with("ROCK IS ."))).write("build/b.json", typo());
    client.expect("levels/a.json", &["half-sentence"]);

    project.write_game("new/deep/g", "BABA IS YOU / baba", "");
    client.expect("new/deep/g.l", &["no-win"]);
    fs::rename(project.path("levels/a.json"), project.path("levels/b.json")).unwrap();
    client.expect("levels/a.json", &[]);
    client.expect("levels/b.json", &["half-sentence"]);
    fs::remove_dir_all(project.path("new")).unwrap();
    client.expect("new/deep/g.l", &[]);
    assert_eq!(
        ["build/a.json", "build/b.json", "package.json", "ok.json"].map(|name| client.has_heard_of(name)),
        [false; 4]
    );
}

#[test]
fn an_open_buffer_wins_over_the_disk_until_it_is_closed() {
    let project = Project::with("a.json", typo());
    let mut client = Client::start(&project);
    client.expect("a.json", &["unknown-word"]);
    client.open("a.json", &level(CLEAN));
    assert_eq!(client.codes("a.json"), [""; 0]);
    project.write("a.json", level("BABA IS YOU / baba")).write("z.json", typo());
    client.expect("z.json", &["unknown-word"]);
    assert!(!client.has_heard_of("a.json"));
    client.close("a.json");
    client.expect("a.json", &["no-win"]);
}

#[test]
fn files_are_followed_though_a_client_that_offers_to_watch_reports_nothing() {
    let project = Project::with("first.json", typo());
    let capabilities = json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } });
    let mut client = Client::start_with(&project, json!({ "capabilities": capabilities }));
    let request = client.wait(|message| message["method"] == "client/registerCapability");
    client.send(json!({ "id": request["id"], "result": null }));
    client.expect("first.json", &["unknown-word"]);
    project.write("new/a.json", typo());
    client.expect("new/a.json", &["unknown-word"]);
    fs::remove_dir_all(project.path("new")).unwrap();
    client.expect("new/a.json", &[]);
    project.write("babalint.toml", "include = [\"*.lvl\"]").write("b.lvl", typo()).write("C.JSON", typo());
    client.expect("b.lvl", &["unknown-word"]);
    client.expect("C.JSON", &["unknown-word"]);
    project.write("b.lvl", level(CLEAN)).write("C.JSON", level("BABA IS YOU / baba"));
    client.expect("b.lvl", &[]);
    client.expect("C.JSON", &["no-win"]);
}

#[test]
fn settings_reload_and_show_their_own_mistakes() {
    let project = Project::with("closed.json", typo());
    let mut client = Client::start_with(
        &project,
        json!({ "capabilities": { "workspace": { "inlayHint": { "refreshSupport": true } } } }),
    );
    client.open("open.json", &level("TEXT IS YUO"));
    client.expect("closed.json", &["unknown-word"]);

    project
        .write("words.json", r#"[{"name": "YUO", "role": "property"}]"#)
        .write("babalint.toml", "words = \"words.json\"\nexclude = [\"closed.json\"]");
    client.expect("open.json", &[]);
    client.expect("closed.json", &[]);
    client.wait(|message| message["method"] == "workspace/inlayHint/refresh");
    assert_eq!(client.labels("open.json"), ["→ TEXT IS YUO"]);

    project.write("words.json", r#"[{"name": "YUO"}]"#);
    client.expect("words.json", &["this word has no \"role\""]);
    assert_eq!(client.labels("open.json"), ["→ TEXT IS YUO"], "the last good settings stand in");
    project.write("babalint.toml", "wrods = 1");
    client.expect("babalint.toml", &["unknown key 'wrods'; did you mean 'words'?"]);
    client.expect("words.json", &[]);

    client.backlog.clear();
    fs::remove_file(project.path("babalint.toml")).unwrap();
    client.expect("babalint.toml", &[]);
    client.expect("open.json", &["unknown-word"]);
    client.expect("closed.json", &["unknown-word"]);
}

#[test]
fn an_open_config_applies_as_it_is_typed() {
    let project = Project::with("babalint.toml", "");
    let mut client = Client::start(&project);
    client.open("a.json", &typo());
    client.open("babalint.toml", "[lints]\nunknown-word = \"of\"");
    client.expect("babalint.toml", &["unknown value 'of'; did you mean 'off'?"]);
    client.change("babalint.toml", Value::Null, "[lints]\nunknown-word = \"off\"");
    client.expect("babalint.toml", &[]);
    client.expect("a.json", &[]);
}

#[test]
fn a_config_outside_the_workspace_is_followed_too() {
    let project = Project::new();
    let mut client = Client::start_with(&project, json!({ "rootUri": null, "capabilities": {} }));
    client.open("deep/a.json", &typo());
    client.expect("deep/a.json", &["unknown-word"]);
    project.write("babalint.toml", "[lints]\nunknown-word = \"off\"");
    client.expect("deep/a.json", &[]);
}

#[test]
fn a_workspace_folder_may_come_go_and_be_deleted() {
    let project = Project::with("one/a.json", typo());
    let folder = |name| json!([{ "uri": uri(&project.path(name)), "name": name }]);
    let mut client = Client::start_with(
        project.write("two/a.json", typo()),
        json!({ "workspaceFolders": folder("one"), "capabilities": {} }),
    );
    client.expect("one/a.json", &["unknown-word"]);
    client.notify(
        "workspace/didChangeWorkspaceFolders",
        json!({ "event": { "added": folder("two"), "removed": folder("one") } }),
    );
    client.expect("one/a.json", &[]);
    client.expect("two/a.json", &["unknown-word"]);

    fs::remove_dir_all(project.path("two")).unwrap();
    client.expect("two/a.json", &[]);
    client.wait(|message| {
        message["params"]["message"]
            .as_str()
            .is_some_and(|text| text.ends_with("is gone; waiting for it to come back"))
    });
    project.write("two/b.json", typo());
    client.expect("two/b.json", &["unknown-word"]);
}

#[test]
fn the_rules_command_reads_the_buffer_or_the_disk() {
    let project = Project::with("levels/a.json", level(CLEAN));
    let mut client = Client::start(&project);
    let params = json!({ "command": "babalint.rules", "arguments": [client.uri("levels/a.json")] });
    assert_eq!(
        client.request("workspace/executeCommand", params.clone()),
        json!(project.run("rules --format json").json())
    );
    client.open("levels/a.json", &level("KEY IS HOT"));
    assert_eq!(
        client.request("workspace/executeCommand", params)[0]["rules"],
        json!(["KEY IS HOT", "TEXT IS PUSH"])
    );
    let id = client.ask("workspace/executeCommand", json!({ "command": "babalint.rules", "arguments": [] }));
    assert_eq!(client.reply_to(id)["error"]["code"], -32602);
}

#[cfg(unix)]
#[test]
fn changes_behind_symlinks_are_noticed() {
    let elsewhere = Project::with("a.json", typo());
    let project = Project::new();
    elsewhere.write("b.toml", "");
    for (target, link) in [("a.json", "a.json"), ("b.toml", "babalint.toml")] {
        std::os::unix::fs::symlink(elsewhere.path(target), project.path(link)).unwrap();
    }
    let mut client = Client::start(&project);
    client.expect("a.json", &["unknown-word"]);
    elsewhere.write("a.json", level("BABA IS YOU / baba"));
    client.expect("a.json", &["no-win"]);
    elsewhere
        .write("b.toml", "[lints]\nno-win = \"off\"\n[[allow]]\nfile = \"gone.json\"\ncode = \"no-you\"");
    client.expect("a.json", &[]);
    client.expect("babalint.toml", &["unused-allow"]);
}

#[test]
fn the_last_of_a_burst_of_edits_to_an_open_word_list_applies() {
    let project = Project::with("babalint.toml", "words = \"words.json\"");
    let mut client = Client::start(project.write("words.json", "[]"));
    client.open("a.json", &level("TEXT IS ZOG"));
    client.expect("a.json", &["unknown-word"]);
    client.open("words.json", "[]");
    let list = |name| format!(r#"[{{"name": "{name}", "role": "property"}}]"#);
    let burst = ["Z", "ZO", "ZOG"].map(|name| client.change_frame("words.json", Value::Null, &list(name)));
    client.wire.write(&burst.concat());
    assert_eq!(client.labels("a.json"), ["→ TEXT IS ZOG"]);
}

#[test]
fn polling_follows_files_without_a_warning() {
    let project = Project::with("a.json", typo());
    let mut client = Client::start_with(
        &project,
        json!({ "capabilities": {}, "initializationOptions": { "poll": true } }),
    );
    client.expect("a.json", &["unknown-word"]);
    project.write("new/b.json", typo());
    client.expect("new/b.json", &["unknown-word"]);
    assert_eq!(client.backlog, [Value::Null; 0]);
}
