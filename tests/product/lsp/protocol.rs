//! A client gets only what it has declared, and what LSP 3.17 promises it.

use serde_json::{Value, json};

use crate::support::{Client, Project, apply_edits, clean_with, level, position_of};

fn everything() -> Value {
    let range = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 999, "character": 0 } });
    json!({ "range": range, "context": { "diagnostics": [], "only": ["quickfix"] } })
}

#[test]
fn a_client_that_declares_nothing_gets_the_plainest_form_of_everything() {
    let (project, text) = (Project::new(), level(&clean_with("ROCK IS . / . / rokc")));
    let mut client = Client::start_with(&project, json!({ "capabilities": {} }));
    assert_eq!(
        [&client.capabilities["codeActionProvider"], &client.capabilities["renameProvider"]],
        [true; 2]
    );
    client.open("a.json", &text);
    let diagnostics = json!(client.diagnostics("a.json")).to_string();
    assert!(
        diagnostics.contains("no noun names 'rokc'") && !diagnostics.contains("related"),
        "{diagnostics}"
    );

    let at = json!({ "position": position_of(&text, "rokc") });
    let hover = client.about("a.json", "hover", at.clone())["contents"].take();
    assert_eq!(hover["kind"], "plaintext");
    assert!(!hover["value"].as_str().unwrap().contains(['`', '*']), "{hover}");
    assert_eq!(client.hints("a.json")[0]["tooltip"], "BABA IS YOU");
    assert!(client.about("a.json", "documentSymbol", json!({}))[0]["kind"].as_u64().unwrap() <= 18);
    assert!(client.about("a.json", "completion", at)["items"][0]["kind"].as_u64().unwrap() <= 18);
    assert_eq!(client.about("a.json", "codeAction", everything()), json!([]));
}

#[test]
fn without_action_literals_a_fix_is_a_command_that_applies_its_edit() {
    let (project, text) = (Project::new(), level("ROCK IS PUHS"));
    let mut client =
        Client::start_with(&project, json!({ "capabilities": { "workspace": { "applyEdit": true } } }));
    client.open("a.json", &text);
    let command = client.about("a.json", "codeAction", everything())[0].take();
    assert_eq!([&command["title"], &command["command"]], ["Change to PUSH", "babalint.apply"]);
    client.request("workspace/executeCommand", command);
    let request = client.wait(|message| message["method"] == "workspace/applyEdit");
    assert_eq!(
        apply_edits(&text, &request["params"]["edit"]["changes"][client.uri("a.json")]),
        level("ROCK IS PUSH")
    );
}

#[test]
fn a_fix_is_preferred_only_for_a_client_that_knows_of_that() {
    for knows in [true, false] {
        let project = Project::new();
        let actions = json!({ "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } }, "isPreferredSupport": knows });
        let mut client = Client::start_with(
            &project,
            json!({ "capabilities": { "textDocument": { "codeAction": actions } } }),
        );
        client.open("a.json", &level("ROCK IS PUHS"));
        assert_eq!(client.about("a.json", "codeAction", everything())[0].get("isPreferred").is_some(), knows);
    }
}

#[test]
fn the_lens_command_is_advertised_unless_a_plugin_registers_it() {
    let project = Project::new();
    for (options, is_advertised) in
        [(json!({}), true), (json!({ "clientCommands": ["babalint.openBoard"] }), false)]
    {
        let client =
            Client::start_with(&project, json!({ "capabilities": {}, "initializationOptions": options }));
        let commands = client.capabilities["executeCommandProvider"]["commands"].as_array().unwrap();
        assert_eq!(commands.contains(&json!("babalint.openBoard")), is_advertised);
    }
}

#[test]
fn a_request_that_starts_with_a_dollar_is_answered() {
    let project = Project::new();
    let mut client = Client::start(&project);
    let id = client.ask("$/unheardOf", json!({}));
    assert_eq!(client.reply_to(id)["error"]["code"], -32601);
}

#[cfg(unix)]
#[test]
fn the_server_ends_with_the_clients_process() {
    let project = Project::new();
    let mut editor = Client::spawn(&project);
    let mut client =
        Client::start_with(&project, json!({ "processId": editor.wire.child.id(), "capabilities": {} }));
    editor.wire.child.kill().unwrap();
    editor.wire.child.wait().unwrap();
    assert_eq!(client.exit_code(), 1);
}

#[test]
fn one_wrong_option_costs_no_other() {
    let options = json!({ "poll": null, "hintLineWidth": "120", "clientCommands": ["babalint.openBoard"] });
    let client =
        Client::start_with(&Project::new(), json!({ "capabilities": {}, "initializationOptions": options }));
    let commands = client.capabilities["executeCommandProvider"].to_string();
    assert!(commands.contains("babalint.rules") && !commands.contains("openBoard"), "{commands}");
}

#[test]
fn hover_and_tooltips_come_in_the_format_that_the_client_lists_first() {
    let (project, text) = (Project::new(), level("BABA IS YOU"));
    for (formats, expected) in [
        (json!(["plaintext", "markdown"]), "plaintext"),
        (json!(["markdown", "plaintext"]), "markdown"),
        (json!(["rtf", "markdown"]), "markdown"),
    ] {
        let capabilities = json!({ "textDocument": { "hover": { "contentFormat": formats } } });
        let mut client = Client::start_with(&project, json!({ "capabilities": capabilities }));
        client.open("a.json", &text);
        let hover = client.about("a.json", "hover", json!({ "position": position_of(&text, "BABA") }));
        assert_eq!(hover["contents"]["kind"], expected);
        assert_eq!(client.hints("a.json")[0]["tooltip"].is_string(), expected == "plaintext");
    }
}

#[test]
fn a_message_that_has_no_params_leaves_the_key_out() {
    let project = Project::new();
    let refreshes = json!({ "refreshSupport": true });
    let capabilities = json!({ "workspace": { "inlayHint": refreshes, "codeLens": refreshes } });
    let options = json!({ "clientCommands": [] });
    let mut client = Client::start_with(
        &project,
        json!({ "capabilities": capabilities, "initializationOptions": options }),
    );
    client.open("babalint.toml", "");
    for method in ["workspace/inlayHint/refresh", "workspace/codeLens/refresh", "babalint/settingsChanged"] {
        assert_eq!(client.wait(|message| message["method"] == method).get("params"), None, "{method}");
    }
}

#[cfg(unix)]
#[test]
fn the_uri_of_a_closed_file_is_percent_encoded() {
    let (name, encoded) = ("[a]|^ %41\\é", "%5Ba%5D%7C%5E%20%2541%5C%C3%A9");
    let project = Project::with(&format!("{name}/a.json"), level(&clean_with("ROCK IS .")));
    project.write(&format!("{name}/deep/babalint.toml"), "wrods = 1");
    project.write(&format!("{name}/deep/b.json"), level(&clean_with(".")));
    let mut client = Client::start(&project);
    let folder = client.uri(encoded).replace("%25", "%");
    let mut published = |file: &str| {
        let is_about =
            |message: &Value| message["params"]["uri"].as_str().is_some_and(|uri| uri.ends_with(file));
        client.wait(is_about)["params"].take()
    };
    let (level, config) = (published("/a.json"), published("/babalint.toml"));
    assert_eq!(level["uri"], format!("{folder}/a.json"));
    assert_eq!(level["diagnostics"][0]["relatedInformation"][0]["location"]["uri"], level["uri"]);
    assert_eq!(config["uri"], format!("{folder}/deep/babalint.toml"));
}
