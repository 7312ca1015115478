//! Decodes and encodes a `.l` file: a header, then layers of zlib-compressed tile ids.

use std::io::Read;

use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};

use crate::engine::{Cell, Direction};
use crate::format::Fault;
use crate::text::{limits, phrase};

const MAGIC: &[u8] = b"ACHTUNG!";
/// Older versions have shorter layer headers, and no sample of them is known.
const VERSION: usize = 261;
const NOTHING: u16 = 0xFFFF;
const BORDER: u16 = 0;
/// The game counts directions against the clock.
const DIRECTIONS: [Direction; 4] = [Direction::Right, Direction::Up, Direction::Left, Direction::Down];
/// Tile size, scrolling, opacity and the like. Every layer that the game writes has these.
const DRAWING_SETTINGS: &[u8; 32] =
    b"\x0c\0\x0c\0\0\xff\0\0\0\0\0\0\0\0\0\0\x80\x3f\0\0\x80\x3f\0\0\x01\0\0\x80\x3f\xff\xff\xff";

/// The size counts the border.
pub struct Layers {
    pub width: usize,
    pub height: usize,
    placed: Vec<PlacedTile>,
}

/// One thing on a tile. The order is by row, column and layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlacedTile {
    /// The tile's place in its layer.
    index: u32,
    layer: u16,
    pub id: u16,
    pub facing: Direction,
}

impl Layers {
    /// What lies inside the border.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, PlacedTile)> {
        self.placed.iter().filter_map(|&placed| {
            let (x, y) = (placed.index as usize % self.width, placed.index as usize / self.width);
            // The border has holes and objects on it in real files, so it goes by place, not by id.
            let inside = (1..self.width - 1).contains(&x) && (1..self.height - 1).contains(&y);
            inside.then_some((Cell::new(x as i64 - 1, y as i64 - 1), placed))
        })
    }
}

pub fn direction(number: i64) -> Direction {
    usize::try_from(number).ok().and_then(|number| DIRECTIONS.get(number)).copied().unwrap_or_default()
}

/// Whether a `.l` file is the game's, and not, say, a Lex source. One cut off early counts.
pub fn is_game_file(start: &[u8]) -> bool {
    start.starts_with(MAGIC) || !start.is_empty() && MAGIC.starts_with(start)
}

pub fn read(bytes: &[u8]) -> Result<Layers, Fault> {
    if !bytes.is_empty() && !is_game_file(bytes) {
        return Err(Fault::unplaced("this is not a level of the game: it does not start with ACHTUNG!"));
    }
    let mut input = ByteReader { bytes, at: 0 };
    input.take(MAGIC.len())?;
    let version = input.number(2)?;
    if version != VERSION {
        return Err(Fault::unplaced(format!(
            "this file has version {version}, and only version {VERSION} can be read; save it again in the game"
        )));
    }
    input.expect("MAP ")?;
    input.block()?;
    input.expect("LAYR")?;
    // This length is wrong in many real files.
    input.number(4)?;
    let count = input.number(2)?;
    if count == 0 {
        return Err(Fault::unplaced("this file has no layers"));
    }
    let mut layers = Layers { width: 0, height: 0, placed: Vec::new() };
    for layer in 0..count {
        let size = (input.number(4)?, input.number(4)?);
        if layer == 0 {
            check_size(size, count)?;
            (layers.width, layers.height) = size;
        } else if size != (layers.width, layers.height) {
            return Err(Fault::unplaced(format!("layer {} has another size than the first", layer + 1)));
        }
        read_layer(&mut input, layer as u16, &mut layers)?;
    }
    layers.placed.sort_unstable();
    Ok(layers)
}

fn check_size((width, height): (usize, usize), layers: usize) -> Result<(), Fault> {
    if width < 3 || height < 3 {
        return Err(Fault::unplaced(format!("a board of {width} × {height} has no room inside its border")));
    }
    if width.max(height) - 2 > limits::BOARD_SIDE as usize {
        let limit = phrase::thousands(limits::BOARD_SIDE as usize);
        return Err(Fault::limit(
            None,
            format!("a board of {} × {} is past the limit of {limit} a side", width - 2, height - 2),
        ));
    }
    if width.saturating_mul(height).saturating_mul(2 * layers) > limits::FILE_BYTES {
        return Err(Fault::too_large(None, "once decompressed, this board"));
    }
    Ok(())
}

fn read_layer(input: &mut ByteReader, layer: u16, layers: &mut Layers) -> Result<(), Fault> {
    input.take(DRAWING_SETTINGS.len())?;
    let parts = input.number(1)?;
    input.expect("MAIN")?;
    let expected = layers.width * layers.height * 2;
    let mut ids = Vec::with_capacity(expected + 1);
    let problem = match ZlibDecoder::new(input.block()?).take(expected as u64 + 1).read_to_end(&mut ids) {
        Err(error) => Some(format!("cannot be decompressed: {error}")),
        Ok(length) if length > expected => Some(format!("inflates past its stated size of {expected} bytes")),
        Ok(length) if length < expected => {
            Some(format!("inflates to {length} bytes, short of its stated size of {expected}"))
        }
        Ok(_) => None,
    };
    if let Some(problem) = problem {
        return Err(Fault::unplaced(format!("layer {} {problem}", layer + 1)));
    }
    let tiles = ids.chunks_exact(2).map(|id| u16::from_le_bytes([id[0], id[1]])).zip(0..);
    let placed = tiles
        .filter(|&(tile, _)| tile != NOTHING && tile != BORDER)
        .map(|(tile, index)| PlacedTile { index, layer, id: tile, facing: Direction::Right });
    let first = layers.placed.len();
    layers.placed.extend(placed.take(limits::OBJECTS + 1));
    if layers.placed.len() > limits::OBJECTS {
        return Err(Fault::too_many(None, limits::OBJECTS, "objects"));
    }
    if parts > 1 {
        input.expect("DATA")?;
        input.take(5)?;
        read_facings(input.block()?, &mut layers.placed[first..]);
    }
    Ok(())
}

/// Real files get the length of this part wrong, so whatever it lacks faces right.
fn read_facings(stream: &[u8], placed: &mut [PlacedTile]) {
    let Some(needed) = placed.last().map(|last| last.index + 1) else { return };
    let mut facings = Vec::with_capacity(needed as usize);
    let _ = ZlibDecoder::new(stream).take(needed.into()).read_to_end(&mut facings);
    for placed in placed {
        placed.facing = direction(facings.get(placed.index as usize).map_or(0, |&number| number.into()));
    }
}

/// `stacks` has the tile ids and facings of each tile of the board, row by row.
pub fn write(width: usize, stacks: &[Vec<(u16, Direction)>]) -> Vec<u8> {
    let height = stacks.len() / width;
    let count = stacks.iter().map(Vec::len).max().unwrap_or(0).max(1);
    let mut body = Vec::from((count as u16).to_le_bytes());
    for layer in 0..count {
        let (mut ids, mut facings) = (Vec::new(), Vec::new());
        for (x, y) in (0..height + 2).flat_map(|y| (0..width + 2).map(move |x| (x, y))) {
            let is_inside = (1..=width).contains(&x) && (1..=height).contains(&y);
            let thing = is_inside.then(|| stacks[(y - 1) * width + x - 1].get(layer)).flatten();
            let filler = if !is_inside && layer == 0 { BORDER } else { NOTHING };
            let (id, facing) = thing.copied().unwrap_or((filler, Direction::Down));
            ids.extend(id.to_le_bytes());
            facings.extend(DIRECTIONS.iter().position(|&known| known == facing).map(|number| number as u8));
        }
        body.extend([width, height].iter().flat_map(|side| (*side as u32 + 2).to_le_bytes()));
        body.extend(DRAWING_SETTINGS);
        // A layer has two parts. The second has one byte for each tile, and a default value of 0.
        body.extend([b"\x02MAIN", &block(&deflate(&ids))[..], b"DATA\x01\0\0\0\0"].concat());
        body.extend(block(&deflate(&facings)));
    }
    [MAGIC, &(VERSION as u16).to_le_bytes(), b"MAP ", &block(&[0, 0]), b"LAYR", &block(&body)].concat()
}

fn block(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut stream = Vec::new();
    ZlibEncoder::new(bytes, Compression::default()).read_to_end(&mut stream).expect("memory can be read");
    stream
}

struct ByteReader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> ByteReader<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        let cut_off = || {
            Fault::unplaced(format!("this file is cut off after {}", phrase::count(self.bytes.len(), "byte")))
        };
        let taken = self.bytes[self.at..].get(..length).ok_or_else(cut_off)?;
        self.at += length;
        Ok(taken)
    }

    fn number(&mut self, length: usize) -> Result<usize, Fault> {
        Ok(self.take(length)?.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// Bytes that follow their own length.
    fn block(&mut self) -> Result<&'a [u8], Fault> {
        let length = self.number(4)?;
        self.take(length)
    }

    fn expect(&mut self, tag: &str) -> Result<(), Fault> {
        let at = self.at;
        if self.take(tag.len())? == tag.as_bytes() {
            return Ok(());
        }
        Err(Fault::unplaced(format!("this file is damaged: expected {} at byte {at}", tag.trim_end())))
    }
}
