//! Reads GDLE's spawn maps and worlds, and Lifestoned's weenies.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::{Flaw, excerpt};
use crate::placement::PlacementKind;
use crate::sheet::{DESTINATION, MOST_ENTRIES, Sheet, Value};
use crate::weenie::{Stats, Weenie};

const MOST_FIELDS: usize = 100_000;

const STATS: [(&str, Stats); 5] = [
    ("intStats", Stats::Int),
    ("boolStats", Stats::Bool),
    ("floatStats", Stats::Float),
    ("stringStats", Stats::String),
    ("didStats", Stats::DataId),
];

const PLACE: [&str; 8] = [
    "objcell_id",
    "origin.x",
    "origin.y",
    "origin.z",
    "angles.w",
    "angles.x",
    "angles.y",
    "angles.z",
];

pub(crate) fn read(text: &str) -> Result<Sheet, Flaw> {
    let raw: &RawValue = serde_json::from_str(text).map_err(|error| syntax(text, &error))?;
    let root = Node { file: text, json: raw.get() };
    let documents = if root.json.starts_with('[') { root.array()? } else { vec![root] };
    let mut sheet = Sheet::default();
    let mut is_known = false;
    // A server's folder also holds spells, recipes and quests, which are none of these shapes.
    for document in documents.into_iter().filter(Node::is_object) {
        let document = document.object()?;
        if let Some(maps) = document.get("landblocks") {
            for map in maps.array()? {
                spawns(&map.object()?.need("value")?.object()?, &mut sheet)?;
            }
        } else if document.get("wcid").is_some() {
            weenie(&document, &mut sheet)?;
        } else if let Some(map) = document.get("value").filter(Node::is_object)
            && let map = map.object()?
            && map.get("weenies").or(map.get("links")).is_some()
        {
            spawns(&map, &mut sheet)?;
        } else {
            continue;
        }
        is_known = true;
    }
    if !is_known {
        sheet.skipped.push(Flaw::new(0, "this is not a spawn map, a world or a weenie"));
    }
    Ok(sheet)
}

fn spawns(map: &Object, sheet: &mut Sheet) -> Result<(), Flaw> {
    for spawn in map.list("weenies")? {
        let spawn = spawn.object()?;
        let guid = spawn.get("id").map(|id| id.value()?.id("id")).transpose()?;
        let wcid = spawn.need("wcid")?.value()?.id("wcid")?;
        let place = place(spawn.need("pos")?)?;
        sheet.add_row(PlacementKind::Spawn, guid, wcid, place.each_ref(), &PLACE)?;
    }
    Ok(())
}

fn weenie(document: &Object, sheet: &mut Sheet) -> Result<(), Flaw> {
    let wcid = document.need("wcid")?.value()?.id("wcid")?;
    let weenie_type = document.get("weenieType").and_then(|node| node.json.parse().ok());
    let mut weenie = Weenie::default();
    weenie.weenie_type = Some(weenie_type.unwrap_or(0));
    for (name, stats) in STATS {
        for entry in document.list(name)? {
            let entry = entry.object()?;
            if let Some(value) = entry.get("value") {
                weenie.set(stats, entry.need("key")?.value()?.id("key")?, &value.value()?)?;
            }
        }
    }
    sheet.weenies.insert(wcid, weenie);
    sheet.check_size(document.node.span().start)?;
    for entry in document.list("posStats")? {
        let entry = entry.object()?;
        if entry.need("key")?.value()?.id("key")? == DESTINATION {
            let place = place(entry.need("value")?)?;
            sheet.add_row(PlacementKind::Drop, None, wcid, place.each_ref(), &PLACE)?;
        }
    }
    Ok(())
}

fn place(position: Node<'_>) -> Result<[Value<'_>; 8], Flaw> {
    let position = position.object()?;
    let frame = position.need("frame")?.object()?;
    let (origin, angles) = (frame.need("origin")?.object()?, frame.need("angles")?.object()?);
    Ok([
        position.need("objcell_id")?.value()?,
        origin.need("x")?.value()?,
        origin.need("y")?.value()?,
        origin.need("z")?.value()?,
        angles.need("w")?.value()?,
        angles.need("x")?.value()?,
        angles.need("y")?.value()?,
        angles.need("z")?.value()?,
    ])
}

/// Places serde's error, which counts lines and columns, at a byte of `text`.
fn syntax(text: &str, error: &serde_json::Error) -> Flaw {
    if error.is_eof() {
        return Flaw::new(text.trim_end().len(), "the file ends before its JSON does");
    }
    let earlier_lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = earlier_lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let (before, rest) = text.split_at(text.floor_char_boundary(at));
    let before = before.trim_end();
    if before.ends_with(',') && rest.starts_with(['}', ']']) {
        return Flaw::new(before.len(), "JSON allows no comma after the last item");
    }
    if rest.starts_with("//") || rest.starts_with("/*") {
        return Flaw::new(at, "JSON allows no comments");
    }
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let found = excerpt(rest.lines().next().unwrap_or_default());
    Flaw::new(at, format!("not valid JSON: {cause} at column {}, found {found}", error.column()))
}

/// A JSON value that is still text, so that we know where in the file it is.
#[derive(Clone, Copy)]
struct Node<'a> {
    file: &'a str,
    /// A part of `file`.
    json: &'a str,
}

impl<'a> Node<'a> {
    fn span(self) -> Range<usize> {
        let start = self.json.as_ptr().addr() - self.file.as_ptr().addr();
        start..start + self.json.len()
    }

    fn is_object(&self) -> bool {
        self.json.starts_with('{')
    }

    fn is_not(self, wanted: &str) -> Flaw {
        Flaw::new(self.span().start, format!("expected {wanted}, found {}", excerpt(self.json)))
    }

    fn object(self) -> Result<Object<'a>, Flaw> {
        let fields = serde_json::Deserializer::from_str(self.json).deserialize_map(Fields);
        let fields = fields.map_err(|_| self.is_not("an object"))?;
        if fields.len() > MOST_FIELDS {
            return Err(Flaw::new(
                self.span().start,
                format!("this object has over {MOST_FIELDS} fields"),
            ));
        }
        Ok(Object { node: self, fields })
    }

    fn array(self) -> Result<Vec<Self>, Flaw> {
        let items = serde_json::Deserializer::from_str(self.json).deserialize_seq(Items);
        let items = items.map_err(|_| self.is_not("a list"))?;
        if items.len() > MOST_ENTRIES {
            return Err(Flaw::new(
                self.span().start,
                format!("this list has over {MOST_ENTRIES} items"),
            ));
        }
        Ok(items.into_iter().map(|item| Self { json: item.get(), ..self }).collect())
    }

    fn value(self) -> Result<Value<'a>, Flaw> {
        let quoted = self.json.starts_with('"');
        let text = if quoted {
            serde_json::from_str::<String>(self.json)
                .map_err(|_| self.is_not("Unicode text"))?
                .into()
        } else {
            self.json.into()
        };
        Ok(Value { text, quoted, span: self.span() })
    }
}

struct Object<'a> {
    node: Node<'a>,
    fields: BTreeMap<String, &'a RawValue>,
}

impl<'a> Object<'a> {
    /// A field that is not null, in any letter case.
    fn get(&self, name: &str) -> Option<Node<'a>> {
        let (_, value) = self.fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some(Node { json: value.get(), ..self.node }).filter(|node| node.json != "null")
    }

    fn need(&self, name: &str) -> Result<Node<'a>, Flaw> {
        let lacks = || Flaw::new(self.node.span().start, format!("this object lacks `{name}`"));
        self.get(name).ok_or_else(lacks)
    }

    fn list(&self, name: &str) -> Result<Vec<Node<'a>>, Flaw> {
        self.get(name).map_or(Ok(Vec::new()), Node::array)
    }
}

/// Collects a list's items, up to one past the limit.
struct Items;

impl<'a> Visitor<'a> for Items {
    type Value = Vec<&'a RawValue>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            if items.len() <= MOST_ENTRIES {
                items.push(item);
            }
        }
        Ok(items)
    }
}

/// Collects an object's fields, up to one past the limit.
struct Fields;

impl<'a> Visitor<'a> for Fields {
    type Value = BTreeMap<String, &'a RawValue>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut fields = BTreeMap::new();
        while let Some((name, value)) = object.next_entry()? {
            fields.insert(name, value);
            if fields.len() > MOST_FIELDS {
                while object.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
                break;
            }
        }
        Ok(fields)
    }
}
