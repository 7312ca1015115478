//! Writes the game's `.l` and `.ld` for a grid.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::{Project, objects_of};

/// Spare slots 120 to 132 have the tile ids from 3072 on, and 133 to 149 those from 3328 on.
fn spare_tile(index: usize) -> u16 {
    assert!(index < 30, "a test level has room for 30 kinds");
    (if index < 13 { 3072 + index } else { 3328 + index - 13 }) as u16
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A `.l` of this size, border included, with one compressed stream for each layer.
pub fn board_file(width: u32, height: u32, streams: &[Vec<u8>]) -> Vec<u8> {
    let mut file = b"ACHTUNG!\x05\x01MAP \x02\0\0\0\0\0LAYR\0\0\0\0".to_vec();
    file.extend((streams.len() as u16).to_le_bytes());
    for stream in streams {
        file.extend([width.to_le_bytes(), height.to_le_bytes()].concat());
        file.extend([0; 32]);
        file.extend(b"\x02MAIN");
        file.extend((stream.len() as u32).to_le_bytes());
        file.extend(stream);
        file.extend(b"DATA\x01\0\0\0\0\x03\0\0\0odd");
    }
    file
}

/// The `.l` and the `.ld` of a grid. `NAME:3` gives a word its type; common words have theirs.
pub fn files(name: &str, grid: &str) -> (Vec<u8>, String) {
    let (width, height, objects) = objects_of(grid);
    let area = (width + 2) * (height + 2);
    let (mut kinds, mut layers): (Vec<&str>, Vec<Vec<u16>>) = (Vec::new(), vec![vec![0xFFFF; area]]);
    for (kind, x, y) in &objects {
        if !kinds.contains(&kind.as_str()) {
            kinds.push(kind);
        }
        let index = (y + 1) * (width + 2) + x + 1;
        if layers.iter().all(|layer| layer[index] != 0xFFFF) {
            layers.push(vec![0xFFFF; area]);
        }
        let layer = layers.iter_mut().find(|layer| layer[index] == 0xFFFF).unwrap();
        layer[index] = spare_tile(kinds.iter().position(|known| known == kind).unwrap());
    }
    let mut metadata = format!("[general]\r\nname={name}\r\n[tiles]\r\n");
    for (index, kind) in kinds.iter().enumerate() {
        let slot = format!("object{}", 120 + index);
        metadata += &match kind
            .strip_prefix("text:")
            .map(|word| word.split_once(':').unwrap_or((word, usual_type(word))))
        {
            Some((word, word_type)) => {
                let takes = if word == "IS" { format!("{slot}_argtype=0,2,\r\n") } else { String::new() };
                format!("{slot}_name=text_{}\r\n{slot}_type={word_type}\r\n{takes}", word.to_lowercase())
            }
            None => format!("{slot}_name={kind}\r\n{slot}_unittype=object\r\n"),
        };
    }
    let streams: Vec<_> = layers
        .iter()
        .map(|layer| zlib(&layer.iter().flat_map(|tile| tile.to_le_bytes()).collect::<Vec<_>>()))
        .collect();
    (board_file(width as u32 + 2, height as u32 + 2, &streams), metadata)
}

fn usual_type(word: &str) -> &'static str {
    match word {
        "IS" | "HAS" => "1",
        "YOU" | "WIN" | "PUSH" | "STOP" | "MOVE" | "WORD" | "BONUS" => "2",
        "NOT" => "4",
        "AND" => "6",
        "ON" => "7",
        _ if word.len() == 1 => "5",
        _ => "0",
    }
}

impl Project {
    /// Writes `stem.l` and `stem.ld`. `more` is added to the `.ld`.
    pub fn write_game(&self, stem: &str, grid: &str, more: &str) -> &Self {
        let (board, metadata) = files("my level", grid);
        self.write(&format!("{stem}.l"), board).write(&format!("{stem}.ld"), metadata + more)
    }
}
