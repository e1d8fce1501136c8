//! Reads GDLE's spawn maps and worlds, and Lifestoned's weenies.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::database::schema::{LINK_MAP, SPAWN_MAP};
use crate::database::{Action, Expr, OnDuplicate, Row, Scalar, Table};
use crate::error::{Flaw, excerpt};
use crate::sheet::{Format, Sheet, Value};

const MOST_FIELDS: usize = 100_000;
const MOST_ITEMS: usize = 1_000_000;

const STATS: [(&str, Table); 5] = [
    ("intStats", Table::Int),
    ("boolStats", Table::Bool),
    ("floatStats", Table::Float),
    ("stringStats", Table::String),
    ("didStats", Table::DataId),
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
                let map = map.object()?;
                spawn_map(map.get("key"), &map.need("value")?.object()?, &mut sheet)?;
            }
        } else if document.get("wcid").is_some() {
            weenie(&document, &mut sheet)?;
        } else if let Some(map) = document.get("value").filter(Node::is_object)
            && let map = map.object()?
            && map.get("weenies").or(map.get("links")).is_some()
        {
            spawn_map(document.get("key"), &map, &mut sheet)?;
        } else {
            continue;
        }
        is_known = true;
    }
    if !is_known {
        sheet.note(0, "this is not a spawn map, a world or a weenie".into(), None)?;
    }
    Ok(sheet)
}

/// A map takes the place of an earlier one with its key. Its ids count only within it.
fn spawn_map(key: Option<Node>, map: &Object, sheet: &mut Sheet) -> Result<(), Flaw> {
    let mut spawns = Vec::new();
    for spawn in map.list("weenies")? {
        let spawn = spawn.object()?;
        let ids = [spawn.get("id"), Some(spawn.need("wcid")?)];
        spawns.extend(row(
            sheet,
            Table::Instance,
            &[&ids[..], &place(spawn.need("pos")?)?].concat(),
        )?);
    }
    let mut links = Vec::new();
    for link in map.list("links")?.into_iter().filter(Node::is_object) {
        let link = link.object()?;
        if let ends @ [Some(_), Some(_)] = [link.get("target"), link.get("source")] {
            links.extend(row(sheet, Table::Link, &ends)?);
        }
    }
    let first_landblock = || spawns.first().map(|(_, row)| row.position().cell.0 & 0xFFFF_0000);
    let key = key.and_then(|key| key.json.parse::<i64>().ok()).map(|key| key as u32);
    let key = key.or_else(first_landblock).unwrap_or(0);
    let tables = [
        (Table::Instance, SPAWN_MAP, spawns, OnDuplicate::Fail),
        (Table::Link, LINK_MAP, links, OnDuplicate::Ignore),
    ];
    for (table, column, rows, on_duplicate) in tables {
        sheet.change(map.node.span().start, table, Action::delete(Expr::column_is(column, key)))?;
        for (at, mut row) in rows {
            row.set_number(table, column, key.into());
            sheet.change(at, table, Action::Insert(row, on_duplicate.clone()))?;
        }
    }
    Ok(())
}

/// A weenie takes the place of an earlier one, with all of its properties.
fn weenie(document: &Object, sheet: &mut Sheet) -> Result<(), Flaw> {
    let wcid = document.get("wcid");
    let Some((at, own)) = row(sheet, Table::Weenie, &[wcid, document.get("weenieType")])? else {
        return Ok(());
    };
    for table in Table::PROPERTIES {
        sheet.change(at, table, Action::delete(Expr::column_is(0, own.id(0).unwrap_or(0))))?;
    }
    sheet.change(at, Table::Weenie, Action::Insert(own, OnDuplicate::Replace))?;
    for (name, table) in STATS.into_iter().chain([("posStats", Table::Position)]) {
        for entry in document.list(name)? {
            let entry = entry.object()?;
            let (key, Some(value)) = (entry.need("key")?, entry.get("value")) else { continue };
            let is_kept = |kept: &u32| key.json.trim_matches('"').parse() == Ok(f64::from(*kept));
            if !table.property_types().is_some_and(|types| types.iter().any(is_kept)) {
                continue;
            }
            let mut nodes = vec![wcid, Some(key)];
            match table {
                Table::Position => nodes.extend(place(value)?),
                _ => nodes.push(Some(value)),
            }
            if let Some((at, row)) = row(sheet, table, &nodes)? {
                sheet.change(at, table, Action::Insert(row, OnDuplicate::Replace))?;
            }
        }
    }
    Ok(())
}

/// `nodes` are the values of the table's first columns.
fn row(
    sheet: &mut Sheet,
    table: Table,
    nodes: &[Option<Node>],
) -> Result<Option<(usize, Row)>, Flaw> {
    let file = nodes.iter().flatten().next().map_or("", |node| node.file);
    sheet.row((file, Format::Json), table, |column| Some((*nodes.get(column)?)?.value()))
}

/// The cell, the point and the rotation.
fn place(position: Node<'_>) -> Result<[Option<Node<'_>>; 8], Flaw> {
    let position = position.object()?;
    let frame = position.need("frame")?.object()?;
    let (origin, angles) = (frame.need("origin")?.object()?, frame.need("angles")?.object()?);
    let nodes = [
        position.need("objcell_id")?,
        origin.need("x")?,
        origin.need("y")?,
        origin.need("z")?,
        angles.need("w")?,
        angles.need("x")?,
        angles.need("y")?,
        angles.need("z")?,
    ];
    Ok(nodes.map(Some))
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
        if items.len() > MOST_ITEMS {
            return Err(Flaw::new(
                self.span().start,
                format!("this list has over {MOST_ITEMS} items"),
            ));
        }
        Ok(items.into_iter().map(|item| Self { json: item.get(), ..self }).collect())
    }

    fn value(self) -> Value {
        let is_nested = self.json.starts_with(['[', '{']);
        let scalar = match serde_json::from_str(if is_nested { "null" } else { self.json }) {
            Ok(serde_json::Value::Bool(truth)) => truth.into(),
            Ok(serde_json::Value::Number(it)) => it.as_f64().map_or(Scalar::Null, Scalar::Number),
            Ok(serde_json::Value::String(text)) => Scalar::Text(text.into()),
            _ => Scalar::Null,
        };
        Value { scalar: Some(scalar), span: self.span() }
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
            if items.len() <= MOST_ITEMS {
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
