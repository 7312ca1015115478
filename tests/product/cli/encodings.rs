//! Every kind of file is decoded in the same way, and is written back in the encoding that it had.

use crate::support::game_file::files;
use crate::support::{CLEAN, Project, findings, level, rules};

const ADVICE: &str = "this is not UTF-8 text; save the file as UTF-8";
const BYTE_ORDERS: [fn(u16) -> [u8; 2]; 2] = [u16::to_le_bytes, u16::to_be_bytes];

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
}

#[test]
fn utf_16_with_a_byte_order_mark_is_read_in_every_kind_of_file() {
    let (board, metadata) = files("café", CLEAN);
    let words = r#"[{"name": "BABA", "role": "noun"}, {"name": "FLAG", "role": "noun"}, {"name": "IS", "role": "operator"},
        {"name": "YOU", "role": "property"}, {"name": "WIN", "role": "property"}]"#;
    for order in BYTE_ORDERS {
        let project = Project::with("c.l", &board);
        for (path, text) in [
            ("a.json", &*level(CLEAN)),
            ("b.baba", "BABA IS YOU\r\nFLAG IS WIN\r\nbaba . flag\r\n"),
            ("c.ld", &metadata),
            ("words.json", words),
            ("babalint.toml", "words = 'words.json' # é"),
        ] {
            project.write(path, utf16(text, order));
        }
        project.run("check").expect(0, "Checked 3 levels: all clean");
    }
}

#[test]
fn a_write_keeps_utf_16_and_its_byte_order() {
    let named = |text: String| text.replacen('{', "{\"name\": \"é😀\",", 1);
    let (clean, slipped) = (named(level(CLEAN)), named(level(CLEAN).replace("text:YOU", "text:you")));
    for order in BYTE_ORDERS {
        let project = Project::with("a.json", utf16(&slipped, order));
        assert!(project.run("check --fix --diff").out.contains("+    {\"kind\": \"text:YOU\""));
        project.run("check --fix").expect(0, "Fixed 1");
        assert_eq!(std::fs::read(project.path("a.json")).unwrap(), utf16(&clean, order));

        project
            .write("babalint.toml", utf16("# é\n", order))
            .write("b.baba", "BABA IS YOU\nFLAG IS WIN\nbaba . flag");
        project.run("solve --write b.baba").expect(0, "Stored 1 solution");
        let config = std::fs::read(project.path("babalint.toml")).unwrap();
        assert!(
            config.starts_with(&utf16("# é\n", order)) && config.ends_with(&utf16("\"rr\"\n", order)[2..])
        );
    }
}

#[test]
fn what_does_not_decode_gets_one_message_and_is_still_read() {
    let clean = level(CLEAN);
    let latin = [b"{\"name\": \"caf\xe9\",", &clean.as_bytes()[1..]].concat();
    let unmarked = utf16(&clean, u16::to_le_bytes)[2..].to_vec();
    for (bytes, place) in [(latin, "1:14"), (unmarked, "1:2")] {
        assert_eq!(findings(&bytes), [format!("{place} invalid-json: {ADVICE}")]);
        assert_eq!(rules(&bytes), ["BABA IS YOU", "FLAG IS WIN"]);
    }
    Project::with("babalint.toml", b"# caf\xe9")
        .run("check")
        .expect(2, &format!("babalint.toml:1:6: {ADVICE}"));

    let (board, metadata) = files("a", CLEAN);
    let project = Project::with("a.l", board);
    project.write("a.ld", [metadata.as_bytes(), b"[general]\nauthor=Ren\xe9\n"].concat());
    project.run("check").expect(1, ADVICE).expect(1, "`a.ld`").expect(1, "1 error");
}

#[test]
fn utf_32_gets_that_message_even_in_a_walk() {
    for order in [u32::to_le_bytes, u32::to_be_bytes] {
        for bom in ["", "\u{feff}"] {
            let bytes: Vec<u8> =
                (bom.to_owned() + &level(CLEAN)).chars().flat_map(|c| order(c.into())).collect();
            assert_eq!(findings(&bytes).len(), 1);
            Project::with("a.json", bytes).run("check").expect(1, ADVICE);
        }
    }
}
