//! The names of a record's motions and pixel format, to stand beside its numbers in JSON.

use std::collections::BTreeMap;

use acmotion::Motion;
use acmotion_dat::AnyRecord;
use acmotion_dat::records::MotionTable;

/// By each number as the record's JSON spells it.
pub fn of(record: &AnyRecord) -> BTreeMap<String, String> {
    match record {
        AnyRecord::MotionTable(table) => motions(table),
        AnyRecord::Texture(texture) => {
            let name = acmotion_mesh::format_name(texture.format);
            name.map(|name| (texture.format.to_string(), name.into())).into_iter().collect()
        }
        _ => BTreeMap::new(),
    }
}

fn motions(table: &MotionTable) -> BTreeMap<String, String> {
    let half = |index: u32| match index {
        0 => Some("any"),
        _ => Motion::from_index(index as u16)?.name(),
    };
    let keys = table.cycles.iter().chain(&table.modifiers).map(|&(key, _)| key);
    let keys = keys.chain(table.links.iter().map(|&(key, _)| key));
    let keys =
        keys.filter_map(|key| Some((key, format!("{} {}", half(key >> 16)?, half(key & 0xFFFF)?))));
    let whole = table.style_defaults.iter().flat_map(|&(stance, rest)| [stance, rest]);
    let whole = whole.chain(table.links.iter().flat_map(|(_, links)| links).map(|&(to, _)| to));
    let whole =
        whole.chain([table.default_style]).filter_map(|id| Some((id, Motion(id).name()?.into())));
    keys.chain(whole).map(|(number, name)| (format!("0x{number:08X}"), name)).collect()
}
