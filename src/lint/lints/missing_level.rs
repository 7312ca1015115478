use super::prelude::*;

pub const LINT: Lint = Lint {
    code: "missing-level",
    summary: "A world map or a door names a level that is not beside it",
    details: "\
The player would walk into a level that does not load. The examples are a map's `.ld` in a folder
that holds `1level.l`.",
    bad: "\
[general]
leveltype=1
levels=1
[levels]
0file=2level",
    good: "\
[general]
leveltype=1
levels=1
[levels]
0file=1level",
    check,
    ..Lint::WARNING
};

fn check(facts: &Facts, report: Sink) {
    for link in
        facts.notes.links.iter().filter(|link| (link.is_door || facts.notes.is_world_map) && !link.exists)
    {
        let place = link.cell.map(|cell| format!(" at {cell}")).unwrap_or_default();
        let way = if link.is_door { "a door" } else { "the map" };
        let message = format!("{way} leads to `{0}`{place}, but there is no `{0}.l` beside it", link.file);
        let mut finding = Finding::new(Place::Level, message);
        finding.gap = link.cell;
        report(finding);
    }
}
