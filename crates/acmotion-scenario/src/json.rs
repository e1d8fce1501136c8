//! JSON values that remember where they stand, so that an error can name the line and the field.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use acmotion::Location;
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use serde_path_to_error::Segment;

use crate::{Error, Scenario};

/// More than any object of the format has.
const MAX_FIELDS: usize = 32;

/// Names, each with the location that it stands for.
pub(crate) type Places = &'static [(&'static str, &'static str)];
pub(crate) type Parsed<'a, T> = Result<T, Fault<'a>>;

/// What is wrong with a value.
pub(crate) struct Fault<'a> {
    value: Value<'a>,
    cause: String,
}

impl Fault<'_> {
    /// `document` is the whole of `text`, and holds the value.
    pub fn locate(self, text: &str, document: Value) -> Error {
        let (mut path, mut within) = (Vec::new(), document);
        while let Some((segment, child)) = within.child_holding(self.value) {
            path.push(segment);
            within = child;
        }
        error_at(text, self.value.start() - text.as_ptr().addr(), &path, self.cause)
    }
}

fn syntax_error(text: &str, error: serde_json::Error) -> Error {
    // Tracking the path is slow, so only a document that has failed is read again for it.
    let mut again = serde_json::Deserializer::from_str(text);
    let (path, error) = match serde_path_to_error::deserialize::<_, Visited>(&mut again) {
        Err(found) => (found.path().iter().cloned().collect(), found.into_inner()),
        Ok(Visited) => (Vec::new(), error),
    };
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let (what, _) = message.split_once(" at line").unwrap_or((&message, ""));
    let cause = match usual_slip(text, offset) {
        Some(slip) => format!("not JSON: {slip}"),
        None => format!("not JSON: {what} at column {}", error.column()),
    };
    error_at(text, offset, &path, cause)
}

/// Names what people write that JSON lacks, if that is what the parser stopped at.
fn usual_slip(text: &str, offset: usize) -> Option<&'static str> {
    let (before, rest) = text.split_at_checked(offset)?;
    let starts = |openings: &[&str]| openings.iter().any(|opening| rest.starts_with(opening));
    Some(if text.trim().is_empty() {
        "the file is empty"
    } else if starts(&["//", "/*", "#"]) {
        "comments are not allowed"
    } else if starts(&["NaN", "Infinity"]) {
        "a number must be finite"
    } else if starts(&["]", "}"]) && before.trim_end().ends_with(',') {
        "no comma may follow the last item"
    } else if starts(&["'", "“", "”"]) {
        "text takes straight double quotes"
    } else {
        return None;
    })
}

/// The text of one well-formed value, as a slice of its document.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a>(&'a str);

impl<'a> Value<'a> {
    /// Checks a whole document's syntax.
    pub fn document(text: &'a str) -> Result<Self, Error> {
        let raw = serde_json::from_str::<&RawValue>(text);
        raw.map(|raw| Self(raw.get())).map_err(|error| syntax_error(text, error))
    }

    /// The address of its first byte.
    fn start(self) -> usize {
        self.0.as_ptr().addr()
    }

    /// The item or field of this value that is `inner` or holds it.
    fn child_holding(self, inner: Value) -> Option<(Segment, Self)> {
        let holds =
            |child: &Self| (child.start()..child.start() + child.0.len()).contains(&inner.start());
        if self.start() == inner.start() {
            None
        } else if let Ok(items) = self.items(Scenario::MAX_STEPS) {
            let index = items.iter().position(holds)?;
            Some((Segment::Seq { index }, items[index]))
        } else {
            let (key, child) = self.fields().ok()?.into_iter().find(|(_, child)| holds(child))?;
            Some((Segment::Map { key }, child))
        }
    }

    fn items(self, limit: usize) -> serde_json::Result<Vec<Self>> {
        serde_json::Deserializer::from_str(self.0).deserialize_seq(Items(limit))
    }

    fn fields(self) -> serde_json::Result<Vec<(String, Self)>> {
        serde_json::Deserializer::from_str(self.0).deserialize_map(Fields)
    }

    pub fn fault(self, cause: impl Display) -> Fault<'a> {
        Fault { value: self, cause: cause.to_string() }
    }

    pub fn must_be(self, wanted: impl Display) -> Fault<'a> {
        self.fault(format_args!("must be {wanted}, not {}", shortened(self.0)))
    }

    pub fn boolean(self) -> Parsed<'a, bool> {
        self.0.parse().map_err(|_| self.must_be("true or false"))
    }

    /// Parsed straight to its type, so that it is rounded once.
    pub fn number<T: FromStr + PartialOrd + Display>(
        self,
        range: RangeInclusive<T>,
    ) -> Parsed<'a, T> {
        let number = self.0.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            self.must_be(format_args!("a number from {} to {}", range.start(), range.end()))
        })
    }

    /// `100.0` and `1e2` count as whole.
    pub fn whole(self, range: RangeInclusive<u32>) -> Parsed<'a, u32> {
        let (low, high) = range.into_inner();
        match self.number(f64::from(low)..=f64::from(high)) {
            Ok(number) if number.fract() == 0.0 => Ok(number as u32),
            _ => Err(self.must_be(format_args!("a whole number from {low} to {high}"))),
        }
    }

    pub fn string(self) -> Parsed<'a, String> {
        serde_json::from_str(self.0).map_err(|_| self.must_be("a string"))
    }

    /// A string, read as a `T`.
    pub fn spelled<T: FromStr<Err: Display>>(self) -> Parsed<'a, T> {
        self.string()?.parse().map_err(|error| self.fault(error))
    }

    pub fn one_of<T: Copy>(self, choices: &[(&str, T)]) -> Parsed<'a, T> {
        let word = self.string()?;
        let found = choices.iter().find(|(name, _)| *name == word).map(|&(_, choice)| choice);
        found.ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
            self.must_be(format_args!("one of {}", names.join(", ")))
        })
    }

    pub fn list(self, limit: usize) -> Parsed<'a, Vec<Self>> {
        match self.items(limit).map_err(|_| self.must_be("a list"))? {
            items if items.len() > limit => Err(self.fault(format_args!("has over {limit} items"))),
            items => Ok(items),
        }
    }

    pub fn object(self) -> Parsed<'a, Object<'a>> {
        let fields = self.fields().map_err(|_| self.must_be("an object"))?;
        for (index, (name, value)) in fields.iter().enumerate() {
            if fields[..index].iter().any(|(earlier, _)| earlier == name) {
                return Err(value.fault("is given twice"));
            }
        }
        Ok(Object { whole: self, fields, places: &[] })
    }
}

/// An object's fields. One that is `null` counts as left out.
pub(crate) struct Object<'a> {
    whole: Value<'a>,
    fields: Vec<(String, Value<'a>)>,
    places: Places,
}

impl<'a> Object<'a> {
    /// Lets these names stand for locations in its fields.
    pub fn with_places(self, places: Places) -> Self {
        Self { places, ..self }
    }

    pub fn location(&self, value: Value<'a>) -> Parsed<'a, Location> {
        Location::parse_with(&value.string()?, self.places).map_err(|error| value.fault(error))
    }

    /// Refuses any field that is not in one of these lists.
    pub fn allow(&self, known: &[&[&str]]) -> Parsed<'a, ()> {
        let is_known = |name: &str| known.iter().any(|names| names.contains(&name));
        match self.fields.iter().find(|(name, _)| !is_known(name)) {
            Some((_, value)) => Err(value.fault(format_args!(
                "unknown field; the fields here are {}",
                known.concat().join(", ")
            ))),
            None => Ok(()),
        }
    }

    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        let (_, value) = self.fields.iter().find(|(other, _)| other == name)?;
        (value.0 != "null").then_some(*value)
    }

    pub fn need(&self, name: &str) -> Parsed<'a, Value<'a>> {
        self.get(name).ok_or_else(|| self.fault(format_args!("the field {name} is missing")))
    }

    pub fn optional<T>(
        &self,
        name: &str,
        read: impl FnOnce(Value<'a>) -> Parsed<'a, T>,
    ) -> Parsed<'a, Option<T>> {
        self.get(name).map(read).transpose()
    }

    pub fn or<T>(
        &self,
        name: &str,
        default: T,
        read: impl FnOnce(Value<'a>) -> Parsed<'a, T>,
    ) -> Parsed<'a, T> {
        self.get(name).map_or(Ok(default), read)
    }

    pub fn fault(&self, cause: impl Display) -> Fault<'a> {
        self.whole.fault(cause)
    }
}

/// Collects a list's items, up to one past a limit.
struct Items(usize);

impl<'a> Visitor<'a> for Items {
    type Value = Vec<Value<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element::<&RawValue>()? {
            if items.len() <= self.0 {
                items.push(Value(item.get()));
            }
        }
        Ok(items)
    }
}

/// Collects an object's first fields. If there are more, one of the first is unknown or doubled.
struct Fields;

impl<'a> Visitor<'a> for Fields {
    type Value = Vec<(String, Value<'a>)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut fields = Vec::new();
        while let Some((name, value)) = object.next_entry::<String, &RawValue>()? {
            fields.push((name, Value(value.get())));
            if fields.len() == MAX_FIELDS {
                while object.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
                break;
            }
        }
        Ok(fields)
    }
}

/// Users' text, cut to a length that a message can quote.
pub(crate) fn shortened(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

fn error_at(text: &str, offset: usize, path: &[Segment], cause: String) -> Error {
    const SHOWN_DEPTH: usize = 8;
    let before = &text.as_bytes()[..offset.min(text.len())];
    let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
    let mut field = String::new();
    for segment in path.iter().take(SHOWN_DEPTH) {
        let dot = if field.is_empty() { "" } else { "." };
        field += &match segment {
            Segment::Seq { index } => format!("[{index}]"),
            Segment::Map { key } => format!("{dot}{}", shortened(key)),
            _ => break,
        };
    }
    Error { line: Some(line), ..Error::new(field, cause) }
}

/// Any value, read and dropped. Unlike `IgnoredAny` it visits each level, so that an error has a path.
struct Visited;

impl<'a> Deserialize<'a> for Visited {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($method:ident($($type:ty)?)),*) => {$(
        fn $method<E>(self $(, _: $type)?) -> Result<Self, E> {
            Ok(Self)
        }
    )*};
}

impl<'a> Visitor<'a> for Visited {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64));
    accept!(visit_str(&str));

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self, A::Error> {
        while list.next_element::<Self>()?.is_some() {}
        Ok(Self)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self, A::Error> {
        while object.next_entry::<Self, Self>()?.is_some() {}
        Ok(Self)
    }
}
