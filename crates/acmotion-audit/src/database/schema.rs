//! The tables of ACE's world database that decide a verdict, and the columns that we keep of each.

use std::sync::Arc;

use super::Scalar;

/// The position property that says where a portal leads.
const DESTINATION: u32 = 2;

/// Where the cell is in a row of a spawn or a position. The point and the rotation follow it.
pub(crate) const CELL: usize = 2;
/// In a spawn's row.
pub(crate) const IS_LINK_CHILD: usize = 10;
/// In a spawn's row. The database works it out from the cell.
pub(crate) const LANDBLOCK: usize = 11;
/// In a spawn's row: the key of GDLE's spawn map, whose ids count only within it. Null for SQL.
pub(crate) const SPAWN_MAP: usize = 12;
/// The same in a link's row.
pub(crate) const LINK_MAP: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Table {
    Instance,
    Link,
    Encounter,
    Weenie,
    Position,
    Int,
    Bool,
    Float,
    String,
    DataId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Type {
    Unsigned,
    Signed,
    Float,
    Double,
    Bit,
    Text,
}

/// What it costs when a column's value cannot be used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Need {
    /// The file is broken.
    Vital,
    /// The row is left out.
    Required,
    /// The value is null.
    Optional,
    /// Nothing, since no statement gives it a value.
    Derived,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Column {
    pub name: &'static str,
    pub kind: Type,
    pub need: Need,
}

const fn column(name: &'static str, kind: Type, need: Need) -> Column {
    Column { name, kind, need }
}

const INSTANCE: [Column; 13] = [
    column("guid", Type::Unsigned, Need::Optional),
    column("weenie_Class_Id", Type::Unsigned, Need::Vital),
    column("obj_Cell_Id", Type::Unsigned, Need::Vital),
    column("origin_X", Type::Float, Need::Vital),
    column("origin_Y", Type::Float, Need::Vital),
    column("origin_Z", Type::Float, Need::Vital),
    column("angles_W", Type::Float, Need::Vital),
    column("angles_X", Type::Float, Need::Vital),
    column("angles_Y", Type::Float, Need::Vital),
    column("angles_Z", Type::Float, Need::Vital),
    column("is_Link_Child", Type::Bit, Need::Optional),
    column("landblock", Type::Signed, Need::Derived),
    column("", Type::Unsigned, Need::Derived),
];

const LINK: [Column; 3] = [
    column("parent_GUID", Type::Unsigned, Need::Required),
    column("child_GUID", Type::Unsigned, Need::Required),
    INSTANCE[SPAWN_MAP],
];

const ENCOUNTER: [Column; 4] = [
    column("landblock", Type::Signed, Need::Vital),
    column("weenie_Class_Id", Type::Unsigned, Need::Vital),
    column("cell_X", Type::Signed, Need::Vital),
    column("cell_Y", Type::Signed, Need::Vital),
];

const WEENIE: [Column; 3] = [
    column("class_Id", Type::Unsigned, Need::Required),
    column("type", Type::Signed, Need::Optional),
    column("class_Name", Type::Text, Need::Optional),
];

const POSITION: [Column; 10] = {
    let mut columns = *INSTANCE.first_chunk().unwrap();
    columns[0] = column("object_Id", Type::Unsigned, Need::Required);
    columns[1] = column("position_Type", Type::Unsigned, Need::Required);
    columns
};

const fn property(kind: Type) -> [Column; 3] {
    [
        POSITION[0],
        column("type", Type::Unsigned, Need::Required),
        column("value", kind, Need::Required),
    ]
}

impl Table {
    pub const ALL: [Self; 10] = [
        Self::Instance,
        Self::Link,
        Self::Encounter,
        Self::Weenie,
        Self::Position,
        Self::Int,
        Self::Bool,
        Self::Float,
        Self::String,
        Self::DataId,
    ];

    /// Those whose rows belong to a weenie, and go when it does.
    pub const PROPERTIES: [Self; 6] =
        [Self::Position, Self::Int, Self::Bool, Self::Float, Self::String, Self::DataId];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|table| table.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Instance => "landblock_instance",
            Self::Link => "landblock_instance_link",
            Self::Encounter => "encounter",
            Self::Weenie => "weenie",
            Self::Position => "weenie_properties_position",
            Self::Int => "weenie_properties_int",
            Self::Bool => "weenie_properties_bool",
            Self::Float => "weenie_properties_float",
            Self::String => "weenie_properties_string",
            Self::DataId => "weenie_properties_d_i_d",
        }
    }

    pub fn columns(self) -> &'static [Column] {
        match self {
            Self::Instance => &INSTANCE,
            Self::Link => &LINK,
            Self::Encounter => &ENCOUNTER,
            Self::Weenie => &WEENIE,
            Self::Position => &POSITION,
            Self::Int => const { &property(Type::Signed) },
            Self::Bool => const { &property(Type::Bit) },
            Self::Float => const { &property(Type::Double) },
            Self::String => const { &property(Type::Text) },
            Self::DataId => const { &property(Type::Unsigned) },
        }
    }

    pub fn column(self, name: &str) -> Option<usize> {
        let is_it = |it: &Column| !name.is_empty() && it.name.eq_ignore_ascii_case(name);
        self.columns().iter().position(is_it)
    }

    /// All its columns in ACE's order, for an insert that lists none.
    pub fn ace_columns(self) -> Vec<&'static str> {
        let kept = self.columns().iter().filter(|it| it.need != Need::Derived).map(|it| it.name);
        let mut names: Vec<_> = kept.collect();
        match self {
            Self::Instance => names.insert(1, "landblock"),
            Self::Weenie => names.swap(1, 2),
            _ => names.insert(0, "id"),
        }
        names.extend(self.property_types().is_none().then_some("last_Modified"));
        names
    }

    /// The columns that no two rows may share.
    pub fn key(self) -> &'static [usize] {
        match self {
            Self::Instance => &[0, SPAWN_MAP],
            Self::Link => &[0, 1, LINK_MAP],
            Self::Encounter => &[0, 2, 3],
            Self::Weenie => &[0],
            _ => &[0, 1],
        }
    }

    /// The columns besides the first by which patches pick rows.
    pub fn indexed_columns(self) -> &'static [usize] {
        match self {
            Self::Instance => &[LANDBLOCK, SPAWN_MAP],
            Self::Link => &[1, LINK_MAP],
            _ => &[],
        }
    }

    /// Of a table of properties, the types whose rows we keep. A row's type is its second column.
    pub fn property_types(self) -> Option<&'static [u32]> {
        match self {
            Self::Position => Some(&[DESTINATION]),
            Self::Int => Some(&[93]),
            Self::Bool => Some(&[13, 14, 18]),
            Self::Float => Some(&[39]),
            Self::String => Some(&[1]),
            Self::DataId => Some(&[1, 2]),
            Self::Instance | Self::Link | Self::Encounter | Self::Weenie => None,
        }
    }

    /// Whether its rows have a cell, a point and a rotation.
    pub fn has_places(self) -> bool {
        matches!(self, Self::Instance | Self::Position)
    }
}

impl Type {
    /// The number that MySQL's strict mode stores for `value`, which is not text's.
    pub fn number(self, value: &Scalar) -> Option<f64> {
        let number = match (self, value) {
            (Self::Bit, Scalar::Text(bits)) if matches!(&**bits, "\0" | "\x01") => {
                bits.as_bytes()[0].into()
            }
            (_, Scalar::Text(text)) => text.trim().parse().ok()?,
            (_, Scalar::Number(number)) => *number,
            (_, Scalar::Null) => return None,
        };
        let whole = |least: f64, most: f64| {
            // Adding zero turns -0 into 0.
            Some(number.round() + 0.0).filter(|it| (least..=most).contains(it))
        };
        match self {
            Self::Unsigned => whole(0.0, u32::MAX.into()),
            Self::Signed => whole(i32::MIN.into(), i32::MAX.into()),
            Self::Bit => whole(0.0, 1.0),
            Self::Float => Some(f64::from(number as f32)).filter(|it| it.is_finite()),
            Self::Double | Self::Text => Some(number).filter(|it| it.is_finite()),
        }
    }

    /// What other tools mean by a value that MySQL refuses: an id as a signed integer or as hex in
    /// quotes, or a truth as a word or any number.
    pub fn loose_number(self, value: &Scalar) -> Option<f64> {
        let hex = |text: &str| u32::from_str_radix(text.strip_prefix("0x")?, 16).ok();
        let bits = match value {
            Scalar::Text(word) if word.eq_ignore_ascii_case("true") => Some(1),
            Scalar::Text(word) if word.eq_ignore_ascii_case("false") => Some(0),
            Scalar::Text(text) => hex(&text.trim().to_ascii_lowercase()),
            _ => None,
        };
        let whole = || Self::Signed.number(value).or(Self::Unsigned.number(value));
        let bits = bits.or_else(|| whole().map(|number| number as i64 as u32))?;
        match self {
            Self::Unsigned => Some(bits.into()),
            Self::Signed => Some(bits.cast_signed().into()),
            Self::Bit => Some(bits.min(1).into()),
            Self::Float | Self::Double | Self::Text => None,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Unsigned | Self::Signed => "a whole number of 32 bits",
            Self::Float | Self::Double => "a finite 32-bit number",
            Self::Bit => "true or false",
            Self::Text => "a string",
        }
    }
}

/// The columns that `CREATE TABLE` has given each table, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layouts([Option<Arc<[String]>>; Table::ALL.len()]);

impl Layouts {
    pub fn of(&self, table: Table) -> Option<&[String]> {
        self.0[table as usize].as_deref()
    }

    pub fn set(&mut self, table: Table, columns: Arc<[String]>) {
        self.0[table as usize] = Some(columns);
    }
}

/// Whether ACE has this table, though nothing in it changes a verdict.
pub(crate) fn is_irrelevant(table: &str) -> bool {
    const PROPERTIES: &str = "emote_action emote i_i_d attribute attribute_2nd skill body_part \
        spell_book create_list generator int64 event_filter anim_part palette texture_map book \
        book_page_data";
    const RECIPES: &str = "bool d_i_d float i_i_d int string";
    const OTHERS: &str = "cook_book event house_portal points_of_interest quest recipe recipe_mod \
        spell treasure_death treasure_gem_count treasure_material_base treasure_material_color \
        treasure_material_groups treasure_wielded version";
    let groups = [
        ("weenie_properties_", PROPERTIES),
        ("recipe_mods_", RECIPES),
        ("recipe_requirements_", RECIPES),
        ("", OTHERS),
    ];
    groups.into_iter().any(|(prefix, names)| {
        table.split_at_checked(prefix.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(prefix)
                && names.split(' ').any(|name| name.eq_ignore_ascii_case(rest))
        })
    })
}
