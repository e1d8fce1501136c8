//! Finds the one location in a text.

use super::location::MAP_UNIT;
use super::{CellId, LandblockId, Location, LocationError, Quat, Vec3};

/// Several times the longest line of chat. The search can take time by the square of the length.
pub(super) const MOST_BYTES: usize = 4096;

type Parsed<T = Location> = Result<T, LocationError>;

/// What a spelling makes of the text at one place.
enum Reading {
    /// A location, or a broken one that must not be passed over.
    Sure(Parsed),
    /// Perhaps just other words, as the `5 s` of a log. It is the error if nothing else is found.
    Doubtful(LocationError),
}

pub(super) fn find(text: &str) -> Parsed {
    if text.len() > MOST_BYTES {
        return Err(LocationError::TooLong);
    }
    // Web pages and word processors write a minus sign their own way.
    let text = text.replace('\u{2212}', "-");
    if let Some(line) = json_line(&text) {
        return line;
    }
    // A row's name is free text, and portals have their destination's coordinates in theirs.
    if let Some(row) = text.trim().lines().nth(1).is_none().then(|| vloc_row(&text)).flatten() {
        return row;
    }
    let (mut found, mut doubt) = (None, None);
    let mut cursor = Cursor { text: &text, at: 0 };
    while !cursor.rest().is_empty() {
        let reading = [telexyz, gps, loc, vloc, map].iter().find_map(|spelling| {
            let mut ahead = cursor;
            spelling(&mut ahead).map(|reading| (reading, ahead))
        });
        let Some((reading, ahead)) = reading else {
            cursor.skip_word_or_mark();
            continue;
        };
        cursor = ahead;
        match reading {
            Reading::Sure(location) if found.is_none() => found = Some(location?),
            Reading::Sure(location) => return location.and(Err(LocationError::Several)),
            Reading::Doubtful(error) => doubt = doubt.or(Some(error)),
        }
    }
    found.ok_or(doubt.unwrap_or(LocationError::NotFound))
}

/// `@telexyz 2847146009 84 12 94 0 0 0 1`
fn telexyz(cursor: &mut Cursor) -> Option<Reading> {
    cursor.keyword("telexyz")?;
    cursor.skip(char::is_whitespace);
    let id = cursor.word();
    let numbers = cursor.numbers();
    let cell = decimal_cell(id).ok_or_else(|| LocationError::BadCell(excerpt(id)));
    Some(Reading::Sure(cell.and_then(|cell| assemble(cell, &numbers?, Order::WLast))))
}

/// `Cell: 0xA9B4 | Offset: 84, 12, 94 | Facing: 0, 0, 0, 1`
fn gps(cursor: &mut Cursor) -> Option<Reading> {
    cursor.keyword("cell")?;
    cursor.mark(':')?;
    cursor.skip(char::is_whitespace);
    let id = cursor.word();
    cursor.label("offset")?;
    let mut read = || {
        let cell = hex_cell(id).ok_or_else(|| LocationError::BadCell(excerpt(id)))?;
        let mut numbers = cursor.numbers()?;
        if numbers.len() == 3 && cursor.label("facing").is_some() {
            numbers.extend(cursor.numbers()?);
        }
        assemble(cell, &numbers, Order::WLast)
    };
    Some(Reading::Sure(read()))
}

/// `0xA9B40019 [84 12 94] 1 0 0 0`
fn loc(cursor: &mut Cursor) -> Option<Reading> {
    let commanded = cursor.keyword("teleloc").is_some();
    if commanded {
        cursor.skip(char::is_whitespace);
    }
    let id = cursor.skip(char::is_alphanumeric);
    let marked = id.starts_with("0x") || id.starts_with("0X");
    if !(marked || is_bare_id(id) || commanded && id.len() > 4 && hex_cell(id).is_some()) {
        return None;
    }
    let cell = hex_cell(id).ok_or_else(|| LocationError::BadCell(excerpt(id)));
    Some(match cursor.numbers() {
        // Logs hold other ids, and one may be followed by a number.
        Ok(numbers) if numbers.len() < 2 => {
            Reading::Doubtful(cell.err().unwrap_or(LocationError::WrongCount(numbers.len())))
        }
        numbers => Reading::Sure(
            cell.and_then(|cell| assemble(cell, without_instance(&numbers?), Order::WFirst)),
        ),
    })
}

/// Servers with instanced landblocks print the instance after the rotation. A player's rotation is
/// upright, which tells that from a number too many in the middle.
fn without_instance(numbers: &[f32]) -> &[f32] {
    match *numbers {
        [_, _, _, w, x, y, z, instance]
            if x.abs().max(y.abs()) < 0.01
                && (w * w + z * z - 1.0).abs() < 0.03
                && instance == libm::floorf(instance.abs()) =>
        {
            &numbers[..7]
        }
        _ => numbers,
    }
}

/// A line of the command's JSON. Its other fields may hold further locations, which are not meant.
fn json_line(text: &str) -> Option<Parsed> {
    let text = Some(text.trim()).filter(|text| text.starts_with('{'))?;
    let field = |name: &str| {
        let key = format!("\"{name}\":");
        let mut cursor = Cursor { text, at: text.find(&key)? + key.len() };
        cursor.skip(|c| c.is_whitespace() || c == '"');
        Some(cursor)
    };
    if text.matches("\"pos\":").count().max(text.matches("\"east\":").count()) > 1 {
        return Some(Err(LocationError::Several));
    }
    let map = || Some((number(field("east")?.word())?, number(field("north")?.word())?));
    let (Some(mut cell), Some(mut point)) = (field("cell"), field("pos")) else {
        let (east, north) = map()?;
        let z = field("z").and_then(|mut z| number(z.word()));
        return Some(Location::typed_map(east, north, z));
    };
    let cell = hex_cell(cell.word())?;
    Some(point.numbers().and_then(|mut numbers| {
        if let (2, Some((east, north))) = (numbers.len(), map()) {
            return Location::from_map_in(cell, east, north, None);
        }
        numbers.extend(field("rot").map_or(Ok(Vec::new()), |mut rotation| rotation.numbers())?);
        assemble(cell, &numbers, Order::WFirst)
    }))
}

/// `,37,-114359889,97.1407,-63.9375`: what follows the name in a VLOC row.
fn vloc(cursor: &mut Cursor) -> Option<Reading> {
    let mut field = || {
        cursor.mark(',')?;
        cursor.skip(|c| c == ' ');
        Some(cursor.word())
    };
    field()?.parse::<u32>().ok()?;
    // Any cell on land has more digits than a count or a coordinate.
    let cell = field().filter(|id| id.len() > 4).and_then(decimal_cell)?;
    let (east, north) = (number::<f64>(field()?)?, number::<f64>(field()?)?);
    Some(Reading::Sure(match field().and_then(number::<f64>) {
        Some(_) => Err(LocationError::NotFound),
        None => Location::from_map_in(cell, east, north, None),
    }))
}

/// A line that is one VLOC row and no more.
fn vloc_row(line: &str) -> Option<Parsed> {
    // A spreadsheet may quote the fields, or part them otherwise and then write decimal commas.
    let mut line = line.replace('"', "");
    if let Some(separator) = ['\t', ';'].into_iter().find(|&it| line.matches(it).count() >= 4) {
        line = line.replace(',', ".").replace(separator, ",");
    }
    let (at, _) = line.rmatch_indices(',').nth(3)?;
    let name = &line[..at];
    let mut cursor = Cursor { text: &line, at };
    match vloc(&mut cursor)? {
        Reading::Sure(row) if name.matches(',').count() < 3 && !name.contains("0x") => Some(row),
        _ => None,
    }
}

/// `42.1N 33.6E`, and perhaps a height
fn map(cursor: &mut Cursor) -> Option<Reading> {
    let mut coordinates = vec![cursor.coordinate()?];
    loop {
        let mut ahead = *cursor;
        ahead.skip(|c| c.is_whitespace() || ",;/".contains(c));
        let Some(next) = ahead.coordinate() else { break };
        coordinates.push(next);
        *cursor = ahead;
    }
    if coordinates.len() == 1 {
        return Some(Reading::Doubtful(LocationError::Hemispheres));
    }
    let height = cursor.height();
    let coordinates: Parsed<Vec<_>> = coordinates.into_iter().collect();
    Some(Reading::Sure(coordinates.and_then(|coordinates| match coordinates[..] {
        [Coordinate::North(north), Coordinate::East(east)]
        | [Coordinate::East(east), Coordinate::North(north)] => {
            Location::typed_map(east, north, height)
        }
        [_, _, _, _, ..] => Err(LocationError::Several),
        _ => Err(LocationError::Hemispheres),
    })))
}

enum Coordinate {
    North(f64),
    East(f64),
}

/// Where a spelling puts the rotation's w.
enum Order {
    WFirst,
    WLast,
}

fn assemble(cell: CellId, numbers: &[f32], order: Order) -> Parsed {
    let rotation = match (numbers, order) {
        ([_, _, _], _) => Quat::IDENTITY,
        (&[_, _, _, w, x, y, z], Order::WFirst) | (&[_, _, _, x, y, z, w], Order::WLast) => {
            Quat::new(w, x, y, z)
        }
        _ => return Err(LocationError::WrongCount(numbers.len())),
    };
    Location::new(cell, Vec3::new(numbers[0], numbers[1], numbers[2]), rotation)
}

fn is_bare_id(word: &str) -> bool {
    word.len() == 8 && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A cell, or a landblock's four digits.
fn hex_cell(word: &str) -> Option<CellId> {
    match word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word).len() {
        4 => word.parse::<LandblockId>().ok().map(|landblock| landblock.cell(0)),
        5.. => word.parse().ok(),
        _ => None,
    }
}

/// Plug-ins hold ids in signed integers, so the eastern half of the map is negative.
fn decimal_cell(word: &str) -> Option<CellId> {
    word.parse().or(word.parse().map(i32::cast_unsigned)).ok().map(CellId)
}

/// A number, perhaps with the full stop of a sentence after it.
fn number<T: std::str::FromStr>(word: &str) -> Option<T> {
    word.parse().ok().or_else(|| word.strip_suffix('.')?.parse().ok())
}

fn excerpt(word: &str) -> String {
    word.chars().take(40).collect()
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn mark(&mut self, mark: char) -> Option<()> {
        self.rest().starts_with(mark).then(|| self.at += mark.len_utf8())
    }

    /// A run of whatever a number or an id can hold.
    fn word(&mut self) -> &'a str {
        self.skip(|c| c.is_alphanumeric() || ".+-".contains(c))
    }

    /// Moves on, but never into the middle of a number, whose tail would read as another.
    fn skip_word_or_mark(&mut self) {
        let in_number = self.rest().starts_with(|c: char| c.is_ascii_digit());
        let word = self.skip(|c| c.is_alphanumeric() || in_number && c == '.');
        let ends_sentence = word.ends_with(char::is_alphabetic) && self.rest().starts_with('.');
        if ends_sentence || word.is_empty() && self.skip(|c| c == '.').is_empty() {
            self.at += self.rest().chars().next().map_or(0, char::len_utf8);
        }
    }

    fn keyword(&mut self, keyword: &str) -> Option<()> {
        let mut ahead = *self;
        ahead.skip(char::is_alphanumeric).eq_ignore_ascii_case(keyword).then(|| *self = ahead)
    }

    /// `| Offset: `
    fn label(&mut self, label: &str) -> Option<()> {
        let mut ahead = *self;
        ahead.skip(|c| c.is_whitespace() || c == '|');
        ahead.keyword(label)?;
        ahead.mark(':')?;
        ahead.skip(char::is_whitespace);
        *self = ahead;
        Some(())
    }

    /// The numbers that follow a cell. Brackets may group the point and the rotation, no others.
    fn numbers(&mut self) -> Parsed<Vec<f32>> {
        let mut numbers = Vec::new();
        loop {
            let brackets = if matches!(numbers.len(), 0 | 3) { "[]()" } else { "" };
            let mut ahead = *self;
            ahead.skip(|c| c.is_whitespace() || c == ',' || brackets.contains(c));
            let word = ahead.word();
            let is_clock = ahead.rest().starts_with(':');
            let is_next_id = numbers.is_empty() && is_bare_id(word);
            match number::<f32>(word) {
                _ if is_clock || is_next_id => return Ok(numbers),
                Some(number) if number.is_finite() => numbers.push(number),
                None if matches!(numbers.len(), 0 | 3 | 7..)
                    || !word.contains(char::is_numeric) =>
                {
                    return Ok(numbers);
                }
                _ => return Err(LocationError::BadNumber(excerpt(word))),
            }
            *self = ahead;
        }
    }

    /// The metres of `53.405`, `53 m`, `z 53.4` or UtilityBelt's `0.432Z`, on the same line.
    fn height(&mut self) -> Option<f32> {
        let is_blank = |c: char| c.is_whitespace() && c != '\n' && c != '\r';
        let mut ahead = *self;
        ahead.skip(|c| is_blank(c) || ",;".contains(c));
        let is_labelled = ahead.keyword("z").is_some();
        ahead.skip(|c| is_labelled && (is_blank(c) || "=:".contains(c)));
        let start = ahead.at;
        ahead.mark('-');
        let digits = ahead.skip(|c| c.is_ascii_digit() || c == '.');
        let size: f64 = number(&self.text[start..ahead.at])?;
        // A time, a date or an id only starts like a number.
        let goes_on = ahead.rest().starts_with([':', '/', '-']);
        let mut after = ahead;
        let is_joined = after.skip(is_blank).is_empty();
        let metres = match after.skip(char::is_alphanumeric) {
            "z" | "Z" => size * MAP_UNIT,
            "m" => size,
            "" if !goes_on => size,
            // In `42.1N 33.6E, 5 drudges` the number belongs to the words.
            _ if !is_joined && (is_labelled || digits.trim_end_matches('.').contains('.')) => size,
            _ => return None,
        };
        *self = ahead;
        Some(metres as f32)
    }

    /// `42.1N`, `39.1 s`
    fn coordinate(&mut self) -> Option<Parsed<Coordinate>> {
        let signed = self.mark('-').or_else(|| self.mark('+')).is_some();
        let digits = self.skip(|c| c.is_ascii_digit() || c == '.');
        let size: f64 = digits.parse().ok()?;
        let comma = !digits.contains('.') && self.mark(',').is_some();
        if comma && self.skip(|c| c.is_ascii_digit()).is_empty() {
            return None;
        }
        self.skip(|c| c.is_whitespace() || c == '°');
        let coordinate = match self.skip(char::is_alphabetic).to_ascii_lowercase().as_str() {
            "n" | "north" => Coordinate::North(size),
            "s" | "south" => Coordinate::North(-size),
            "e" | "east" => Coordinate::East(size),
            "w" | "west" => Coordinate::East(-size),
            _ => return None,
        };
        Some(if signed {
            Err(LocationError::Signed)
        } else if comma {
            Err(LocationError::DecimalComma)
        } else {
            Ok(coordinate)
        })
    }
}

#[cfg(test)]
mod tests;
