//! What a mirror knows of how an object looks and sounds, and of who holds it.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use acmotion::BodyId;
use acmotion_net::{Object, ObjectId};

use crate::AcmWorld;
use crate::buffers::Buffer;
use crate::mirror::read;
use crate::status::{AcmStatus, answer, run};

/// What a client needs to draw and to sound an object, apart from its changes. What it lacks is 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AcmLooks {
    /// Its body while it is held.
    pub held_body: u64,
    /// The object that holds it.
    pub holder: u32,
    /// Where that holds it, such as 1 for the right hand.
    pub location: u32,
    /// The id of its sounds.
    pub sound_table: u32,
    /// The id of its visual effects.
    pub script_table: u32,
    /// The palette that its changes of colour are laid over.
    pub palette: u32,
}

/// The kinds of change to an object's setup, in the order in which they apply.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcmChangeKind {
    /// A part has another model.
    #[default]
    Part = 0,
    /// One of a part's textures is swapped for another.
    Texture = 1,
    /// A run of colours comes from another palette.
    Palette = 2,
}

/// One change to an object's setup. Fields that its kind lacks are zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AcmChange {
    /// What it changes.
    pub kind: AcmChangeKind,
    /// The part's index.
    pub part: u32,
    /// The model, texture or palette to use.
    pub id: u32,
    /// The texture that it replaces.
    pub old_texture: u32,
    /// The first colour, of 2,048.
    pub first_color: u32,
    /// How many colours.
    pub color_count: u32,
}

/// An object's looks. They are all 0 for an object that is unknown.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mirror_looks(
    mirror: *const AcmWorld,
    object_id: u32,
    looks: Option<&mut MaybeUninit<AcmLooks>>,
) -> AcmStatus {
    let id = ObjectId(object_id);
    answer(looks, || {
        read(mirror, |mirror| {
            let (object, hold) = (mirror.object(id), mirror.holder_of(id));
            AcmLooks {
                held_body: mirror.held_body_of(id).map_or(0, BodyId::to_bits),
                holder: hold.map_or(0, |hold| hold.object.0),
                location: hold.map_or(0, |hold| hold.location),
                sound_table: object.and_then(Object::sound_table).unwrap_or(0),
                script_table: object.and_then(Object::script_table).unwrap_or(0),
                palette: object.map_or(0, |object| object.appearance().palette),
            }
        })
    })
}

/// An object's changes of part, texture and palette: its clothes, hair and dyes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_mirror_changes(
    mirror: *const AcmWorld,
    object_id: u32,
    changes: *mut AcmChange,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let changes = unsafe { Buffer::new(changes, capacity, count) };
    run(|| {
        let list = read(mirror, |mirror| mirror.object(ObjectId(object_id)).map(changes_of))?;
        changes.fill(list.unwrap_or_default().into_iter())
    })
}

fn changes_of(object: &Object) -> Vec<AcmChange> {
    let all = object.appearance();
    let plain =
        |kind, part: u8, id| AcmChange { kind, part: part.into(), id, ..AcmChange::default() };
    let parts = all.parts.iter().map(|it| plain(AcmChangeKind::Part, it.part, it.model));
    let textures = (all.textures.iter()).map(|it| AcmChange {
        old_texture: it.old,
        ..plain(AcmChangeKind::Texture, it.part, it.new)
    });
    let palettes = all.palettes.iter().map(|it| AcmChange {
        first_color: it.first.into(),
        color_count: it.count.into(),
        ..plain(AcmChangeKind::Palette, 0, it.palette)
    });
    parts.chain(textures).chain(palettes).collect()
}

/// An object's name as the server gave it, or an empty text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_mirror_name(
    mirror: *const AcmWorld,
    object_id: u32,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let text = unsafe { Buffer::new(text, capacity, count) };
    let id = ObjectId(object_id);
    run(|| read(mirror, |it| text.fill_text(it.object(id).and_then(Object::name).unwrap_or("")))?)
}

/// The latest 64 held objects that could not be given a body, one on each line with the cause.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_mirror_warnings(
    mirror: *const AcmWorld,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let text = unsafe { Buffer::new(text, capacity, count) };
    run(|| {
        text.fill_text(&read(mirror, |mirror| mirror.warnings().collect::<Vec<_>>().join("\n"))?)
    })
}
