//! Blanks and separators that editors and spreadsheets add change nothing.

use super::{LEGEND, board, findings, mapped};
use crate::support::Project;

#[track_caller]
fn check(keys: &str, levels: &[&str], expected: &str) {
    for level in levels {
        assert_eq!(board(&mapped(keys, level), "a.own"), expected, "{level:?}");
    }
}

#[test]
fn stray_blanks_do_not_grow_a_grid_whose_legend_has_no_blank() {
    let levels = [" \nb.\n.f\n", "b.\n.f\n  \n", "b.\n  \n.f\n", "b.  \n.f\t\n", "b.\u{a0}\n.f\n      \n"];
    check(&format!("type = 'grid'\n{LEGEND}"), &levels, "baba . / . flag");
    let levels = ["2\n  \nb.\n.f\n", "2\nb. \n \n.f\n \n"];
    check(&format!("type = 'grid'\nheader = '{{height}}'\n{LEGEND}"), &levels, "baba . / . flag");
    let levels = [",,\nb,.,\n,,\n.,f,\n,,\n", "b;.\n.;f\n"].map(|level| level.replace(';', ","));
    check(&format!("type = 'grid'\nseparator = ','\n{LEGEND}"), &[&levels[0], &levels[1]], "baba . / . flag");
}

#[test]
fn blanks_are_tiles_where_nothing_else_is_an_empty_one() {
    for legend in ["{ b = 'baba' }", "{ b = 'baba', '.' = '', ' ' = '' }"] {
        check(&format!("type = 'grid'\nlegend = {legend}"), &["  \nb \n  \n"], ". . / baba . / . .");
    }
}

#[test]
fn a_sketch_takes_any_blank_between_tiles_and_no_blank_line_as_a_row() {
    for sketch in ["BABA\u{a0}IS\u{3000}YOU\nbaba\u{202f}.\t.\n", " \nBABA IS YOU\n\u{a0} \nbaba . .\n   \n"]
    {
        assert_eq!(board(&Project::with("a.baba", sketch), "a.baba"), "BABA IS YOU / baba . .");
    }
}

#[test]
fn a_row_of_separators_is_a_blank_line_where_the_height_has_no_room_for_it() {
    let keys = "type = 'grid'\nseparator = ','\nheader = '{width},{height}'";
    let levels =
        ["2,2,\n,,\nbaba,\n,flag\n", ",,\n2,2\nbaba,\n,\n,flag\n", "2,2\n\"\",\"\"\nbaba,\n,flag\n,\n, ,\n"];
    check(keys, &levels, "baba . / . flag");
    check(keys, &["2,3\n,\nbaba,\n,flag\n"], ". . / baba . / . flag");
    check(keys, &["2,3\n,\nbaba,\n,\n,flag\n"], "baba . / . . / . flag");

    let layers = "tile,\n,tile\n,\nbaba,\n,flag\n";
    check(&format!("{keys}\nlayers = 2"), &[&format!("2,2\n{layers}")], "tile+baba . / . tile+flag");
    check("type = 'grid'\nseparator = ','\nlayers = 2", &[layers], "tile+baba . / . tile+flag");

    let found = findings(&mapped(keys, "2,3\n,\nbaba,\n,flag\n,\n"));
    assert!(
        found.len() == 1 && found[0].starts_with("2:1 invalid-level: there are more rows than"),
        "{found:?}"
    );
}

#[test]
fn padding_is_no_part_of_a_last_field() {
    let keys = "type = 'lines'\nstart = 'room {name}'\nheader = 'size,{width},{height},*'\nignore = '-'\nline = '{x},{y},{kind}'";
    let level = ",,,\nroom One,,,\n,,,\nsize,2,1,v1\n-,,,\n0,0,text_baba,\n\"1\",\"0\",\"rock\",\"\"\n";
    for separator in [",", ";"] {
        let project = mapped(&keys.replace(',', separator), level.replace(',', separator));
        assert_eq!(board(&project, "a.own"), "BABA rock");
        project.run("convert a.own").expect(0, "\"name\": \"One\",");
    }
}

#[test]
fn a_field_in_quotes_may_hold_a_line_break() {
    check(
        "type = 'grid'\nseparator = ','",
        &["\"tile\r\nbaba\",flag\r\nrock,\r\n"],
        "tile+baba flag / rock .",
    );
    let keys = "type = 'lines'\nline = '{kind},{x},{y}*'";
    check(keys, &["baba,0,0,\"see \"\"rock\"\",\nand 1,1\"\n\"flag\",1,0\n"], "baba flag");
    // A quote that is never closed takes no other line with it.
    check(keys, &["baba,0,0,\"tall\nflag,1,0,\"red\"\n"], "baba flag");
}

#[test]
fn blanks_around_a_separator_and_a_fraction_of_zero_change_nothing() {
    let keys = "type = 'lines'\nheader = '{width},{height}'\nline = '{x},{y},{kind}'";
    check(keys, &["2, 1\n1 , 0, baba\n", "2.0,1.0\n1.0,0.00,baba\n"], ". baba");
    assert!(findings(&mapped(keys, "2,1\n1.5,0,baba\n"))[0].ends_with("a coordinate must be a whole number"));
}
