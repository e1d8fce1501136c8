//! How fast a capture becomes lines of JSON, at three sizes to show that time follows size.
//!
//! With `ACMOTION_WRITE_CAPTURE=FILE` it writes a capture of 1 GB instead, to time the command on.
//! `ACMOTION_CAPTURE_MB` gives another size.

use std::fs::File;
use std::hint::black_box;
use std::io::{BufWriter, Write};

use acmotion::{CellId, Motion, MotionTableId, Position, SetupId, Vec3};
use acmotion_net::*;
use criterion::{BenchmarkId, Criterion, Throughput};

/// What each packet adds to its piece of a message: the record, IP, UDP, game and fragment headers.
const FRAMING: usize = 16 + 20 + 8 + 20 + 16;

/// Writes a busy session, in which three messages in four are about movement.
fn generate(out: impl Write, size: usize) -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut writer = CaptureWriter::new(out)?;
    let (mut written, mut time) = (0, 0.0);
    while written < size {
        let (direction, mut bytes) = match message(&mut rng) {
            Some(message) => (message.message_type().direction(), message.encode()?),
            None => (Direction::ServerToClient, vec![0; rng.usize(8..120)]),
        };
        if bytes.starts_with(&MessageType::CreateObject.code().to_le_bytes()) {
            // The rest of the description, long enough that some need two fragments.
            bytes.resize(bytes.len() + rng.usize(40..500), 0);
        }
        time += rng.f64() * 0.01;
        writer.write_bytes(time, direction, &bytes)?;
        written += bytes.len() + FRAMING * bytes.len().div_ceil(448);
    }
    writer.finish().map(drop)
}

fn message(rng: &mut fastrand::Rng) -> Option<Message> {
    let (object, seq) = (ObjectId(rng.u32(0x8000_0000..0x8000_1000)), Seq(rng.u16(..)));
    let origin = Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 192.0;
    let position = Position::new(CellId(0xA9B4_0001), origin).with_heading(rng.f32() * 360.0);
    let running = InterpretedState {
        forward_command: Some(Motion::RUN_FORWARD.into()),
        forward_speed: Some(1.0 + rng.f32()),
        ..InterpretedState::default()
    };
    let movement =
        Movement { stance: Motion::NON_COMBAT.into(), kind: MovementKind::Interpreted(running) };
    Some(match rng.u8(..20) {
        0..6 => {
            let position = PositionUpdate {
                position,
                velocity: None,
                placement: None,
                contact: true,
                instance_seq: seq,
                position_seq: seq,
                teleport_seq: seq,
                force_position_seq: seq,
            };
            Message::UpdatePosition { object, position }
        }
        6..10 => {
            let motion = MotionUpdate {
                movement_seq: seq,
                server_control_seq: seq,
                autonomous: true,
                movement,
            };
            Message::UpdateMotion { object, instance_seq: seq, motion }
        }
        10..14 => {
            let report =
                ClientReport { action_seq: rng.u32(..), position, stamps: Stamps::default() };
            Message::AutonomousPosition { report, contact: true }
        }
        14 => {
            let description = Box::new(Description {
                activity: Some(Activity::Moving { movement, autonomous: false }),
                position: Some(position),
                setup: Some(SetupId::HUMAN),
                motion_table: Some(MotionTableId::HUMAN),
                ..Description::default()
            });
            Message::CreateObject { object, description }
        }
        _ => return None,
    })
}

fn decode(file: &[u8]) {
    let mut line = String::new();
    for entry in Capture::new(file).unwrap() {
        let Ok(Entry::Message(found)) = entry else { panic!("the capture has a fault") };
        line.clear();
        found.message.write_json(Some(found.time), &mut line);
        black_box(&line);
    }
}

fn main() -> Result<()> {
    if let Some(path) = std::env::var_os("ACMOTION_WRITE_CAPTURE") {
        let megabytes = std::env::var("ACMOTION_CAPTURE_MB").map_or(1000, |it| it.parse().unwrap());
        return generate(BufWriter::new(File::create(path)?), megabytes * 1_000_000);
    }
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("decode");
    for megabytes in [1, 10, 100] {
        let mut file = Vec::new();
        generate(&mut file, megabytes * 1_000_000)?;
        group.throughput(Throughput::BytesDecimal(file.len() as u64));
        group.bench_function(BenchmarkId::new("MB", megabytes), |run| run.iter(|| decode(&file)));
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}
