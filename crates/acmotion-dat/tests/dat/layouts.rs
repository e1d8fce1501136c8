//! The oddities of retail clips, motion tables, cells, regions and scenes.

use acmotion_dat::records::*;
use acmotion_dat::{Record, RecordSet};

use crate::{FRAME, assert_fails, both_ways};

const CLIP: u32 = 0x0300_0001;

fn clip_with(hook: Vec<u8>) -> Vec<u8> {
    bytes![CLIP, 0, 0, 1, 1, hook]
}

fn hook(bytes: Vec<u8>) -> Hook {
    both_ways::<Animation>(CLIP, &clip_with(bytes)).frames[0].hooks[0]
}

#[test]
fn all_27_hooks_have_their_sizes_and_directions() {
    let words = [0, 1, 1, 7, 0, 1, 1, 4, 3, 4, 3, 4, 2, 10, 1, 1, 1, 0, 1, 2, 3, 4, 3, 2, 3, 1, 10];
    for (number, words) in (0_u32..).zip(words) {
        let direction = number as i32 % 3 - 1;
        let hook = hook(bytes![number, direction, bytes![1].repeat(words)]);
        assert_eq!((hook.kind.number(), hook.direction), (number, direction));
    }
    assert_fails(Animation::decode(CLIP, &clip_with(bytes![27, 0])), "hook of type 27");
}

#[test]
fn a_part_swap_is_a_byte_a_packed_id_and_padding() {
    let short = hook(bytes![5, 0, 9_u8, 0x0123_u16, 0_u8]).kind;
    assert_eq!(short, HookKind::ReplaceObject { part: 9, model: 0x0100_0123 });
    let long = hook(bytes![5, 0, 9_u8, [0x8000_u16, 0x4567], [0_u8; 3]]).kind;
    assert_eq!(long, HookKind::ReplaceObject { part: 9, model: 0x0100_4567 });
}

#[test]
fn a_tweaked_sound_has_probability_before_priority() {
    assert_eq!(
        hook(bytes![21, 0, 7, [0.25_f32, 0.9, 0.5]]).kind,
        HookKind::SoundTweaked { wave: 7, probability: 0.25, priority: 0.9, volume: 0.5 }
    );
}

#[test]
fn a_blocking_particle_has_the_payload_of_a_particle() {
    let emitter = Emitter { info: 4, part: 5, offset: Frame::at([1.0, 2.0, 3.0]), emitter: 6 };
    assert_eq!(hook(bytes![13, 0, 4, 5, FRAME, 6]).kind, HookKind::CreateParticle(emitter));
    assert_eq!(hook(bytes![26, 0, 4, 5, FRAME, 6]).kind, HookKind::CreateBlockingParticle(emitter));
}

#[test]
fn a_clips_rotations_stay_unnormalised() {
    let part = [0_f32, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0];
    let clip: Animation = both_ways(CLIP, &bytes![CLIP, 1, 1, 1, FRAME, part, 0]);
    assert_eq!(clip.frames[0].parts[0].rotation, [2.0, 0.0, 0.0, 0.0]);
    assert_eq!(clip.root_motion, Some(vec![Frame::at([1.0, 2.0, 3.0])]));
}

#[test]
fn absurd_counts_are_refused_before_anything_is_allocated() {
    for (parts, frames) in [(u32::MAX, 1), (0, u32::MAX), (u32::MAX, u32::MAX)] {
        assert_fails(
            Animation::decode(CLIP, &bytes![CLIP, 0, parts, frames, 0]),
            "where 4 bytes are left",
        );
    }
}

const TABLE: u32 = 0x0900_0001;

#[test]
fn the_third_byte_of_a_motion_announces_velocity_and_omega() {
    let no_clips = bytes![1, [0_u8, 3, 0, 0]];
    let backwards = bytes![2, [1_u8, 0, 3, 0], CLIP, 0, -1, -30_f32, [1_f32; 3], [2_f32; 3]];
    let table: MotionTable = both_ways(TABLE, &bytes![TABLE, 0, 0, 2, no_clips, backwards, 0, 0]);
    assert_eq!(table.cycles[0].1, MotionData { bits: 3, ..MotionData::default() });
    let motion = &table.cycles[1].1;
    assert_eq!((motion.velocity, motion.omega), (Some([1.0; 3]), Some([2.0; 3])));
    assert_eq!((motion.clips[0].high_frame, motion.clips[0].frame_rate), (-1, -30.0));
}

#[test]
fn a_links_inner_key_is_the_whole_command_and_the_last_of_two_wins() {
    let (from, run) = (MotionTable::key(0x8000_003D, 0x4100_0003), 0x4400_0007);
    let link = |bits: u8| bytes![run, [0, bits, 0, 0]];
    let links = bytes![2, 0x003D_0003, 1, link(1), 0x003D_0003, 2, link(2), link(3)];
    let table: MotionTable = both_ways(TABLE, &bytes![TABLE, 0, 0, 0, 0, links]);
    assert_eq!(table.link(from, run).map(|motion| motion.bits), Some(3));
    assert_eq!(table.link(from, 7), None);
}

#[test]
fn a_rooms_frame_may_be_unaligned_and_its_portals_have_odd_flags() {
    const ID: u32 = 0xD699_0112;
    let portals =
        bytes![[4_u16, 1, 0x0105], -1_i16, [2_u16, 2, 0x012C], 3_i16, [0_u16, 3, 0xFFFF], -1_i16];
    let counts = bytes![[1_u8, 3], 1_u16];
    let cell: EnvCell = both_ways(
        ID,
        &bytes![
            ID,
            1 | 2 | 8,
            ID,
            counts,
            [0x21_u16, 0x34, 2],
            FRAME,
            portals,
            0x012C_u16,
            1,
            9,
            FRAME,
            77
        ],
    );
    assert_eq!((cell.surfaces[0], cell.environment, cell.shape), (0x0800_0021, 0x0D00_0034, 2));
    assert_eq!((cell.frame.origin, cell.visible_cells[0]), ([1.0, 2.0, 3.0], 0x012C));
    let portals: Vec<_> =
        cell.portals.iter().map(|p| (p.leads_outdoors(), p.side(), p.other_portal)).collect();
    assert_eq!(portals, [(true, true, -1), (false, false, 3), (true, true, -1)]);
    assert_eq!((cell.flags, cell.statics.unwrap()[0].model, cell.restriction), (1, 9, Some(77)));
}

#[test]
fn a_rotation_that_is_nan_or_not_of_unit_length_does_not_turn() {
    let placed = |rotation| Frame { origin: [0.0; 3], rotation }.placed_rotation();
    for bad in [[f32::NAN, 0.0, 0.0, 1.0], [0.0; 4], [0.0, 0.0, 0.0, 1.01]] {
        assert_eq!(placed(bad), [1.0, 0.0, 0.0, 0.0]);
    }
    assert_eq!(placed([0.6, 0.0, 0.0, 0.8003]), [0.6, 0.0, 0.0, 0.8003]);
}

#[test]
fn a_landblock_is_252_bytes() {
    let heights: [u8; 81] = std::array::from_fn(|index| index as u8);
    let bytes = bytes![0xA9B4_FFFF_u32, 1, [0x0804_u16; 81], heights, 0_u8];
    let block: LandBlock = both_ways(0xA9B4_FFFF, &bytes);
    assert_eq!(
        (bytes.len(), block.has_info, block.terrain[80], block.heights),
        (252, true, 0x0804, heights)
    );
}

#[test]
fn an_info_has_a_16_bit_building_count_padded_portals_and_restrictions() {
    const ID: u32 = 0xA9B4_FFFE;
    let portal = bytes![[2_u16, 0x100], -1_i16, [1_u16, 0x101], [0_u8; 2]];
    let building = bytes![0x0100_0001, FRAME, 4, 2, portal, portal];
    let info: LandBlockInfo =
        both_ways(ID, &bytes![ID, 1, 0, [1_u16, 1], building, [1_u16, 8], 5, 6]);
    let portal = &info.buildings[0].portals[1];
    assert_eq!(
        (portal.side(), portal.other_portal, &portal.visible_cells[..]),
        (false, -1, &[0x101][..])
    );
    assert_eq!(info.restrictions, Some(Restrictions { buckets: 8, cells: vec![(5, 6)] }));
}

#[test]
fn a_room_is_found_by_its_id_whatever_its_info_declares() {
    let room = EnvCell { id: 0xA9B4_0177, environment: 0x0D00_0001, ..EnvCell::default() };
    let mut set = RecordSet::new();
    set.insert(&LandBlockInfo { id: 0xA9B4_FFFE, cell_count: 1, ..LandBlockInfo::default() })
        .unwrap();
    set.insert(&room).unwrap();
    assert_eq!(set.get(room.id), Ok(Some(room)));
}

/// A region with one terrain type, whose scene types are none and the first.
fn region(mask: u32, sky: Vec<u8>) -> Vec<u8> {
    let name = bytes![5_u16, *b"Caf\xE9\x92", 0_u8];
    let heights: [f32; 256] = std::array::from_fn(|index| if index == 255 { 700.0 } else { 0.0 });
    let calendar = bytes![0_f64, 10, 7620_f32, 360, [0_u16; 2], 0, 0, 0];
    let scenes = bytes![1, -1, 1, 0x1200_0001];
    let terrain = bytes![1, 2_u16, *b"Ok", 0, 2, -1, 0, 0, 1024, [0; 4]];
    bytes![Region::ID, 1, 3, name, [0; 8], heights, calendar, mask | 2, sky, scenes, terrain]
}

#[test]
fn a_region_has_terrain_whatever_its_mask_and_nothing_behind_flag_8() {
    for mask in [0, 4, 8, 4 | 8] {
        let region: Region = both_ways(Region::ID, &region(mask, Vec::new()));
        assert_eq!((&*region.name, region.flags, region.land.heights[255]), ("Café’", mask, 700.0));
        assert_eq!(region.terrain_types[0].name, "Ok");
    }
}

#[test]
fn a_sky_object_has_nine_words_or_eight() {
    for script in [Some(0x3300_0001_u32), None] {
        let object =
            bytes![[0.5_f32; 6], 0x0100_0001, script.map_or(Vec::new(), |id| bytes![id]), 4];
        let sky = bytes![[3_f64; 2], 1, 1_f32, [0_u16; 2], 3, object.repeat(3), 0];
        let region: Region = both_ways(Region::ID, &region(0x10, sky));
        let last = region.sky.unwrap().days[0].objects[2];
        assert_eq!((last.model, last.script, last.properties), (0x0100_0001, script, 4));
    }
}

#[test]
fn a_scene_type_of_minus_one_grows_nothing() {
    let region = Region::decode(Region::ID, &region(0, Vec::new())).unwrap();
    assert!(region.scenes(0).is_empty() && region.scenes(2 << 11).is_empty());
    assert_eq!(region.scenes(1 << 11), [0x1200_0001]);
}

#[test]
fn the_last_field_of_a_scene_object_leaves_it_to_the_server() {
    const ID: u32 = 0x1200_0001;
    let numbers = [0.5_f32, 1.0, 2.0, 0.8, 1.2, 360.0, 0.7, 1.0];
    let scene: Scene = both_ways(ID, &bytes![ID, 1, 0x0100_0001, FRAME, numbers, 1, 0, 9]);
    let object = scene.objects[0];
    assert_eq!((object.min_slope, object.max_slope, object.align, object.weenie), (0.7, 1.0, 1, 9));
}
