//! A tool's questions about the map: the floor under a point, and what can be seen from there.

use acmotion::{Assets, Position, Vec3, World};

const EYE_HEIGHT: f32 = 1.7;

fn main() -> acmotion::Result<()> {
    // With the game installed: Assets::open("C:/Turbine/Asheron's Call")?
    let world = World::new(Assets::new(acmotion_build::demo::world()));
    let visitor: Position = "0xA9B40025 [108 98 51.7]".parse()?;

    // Three points in the house, one above the other.
    for z in [48.0, 52.0, 55.0] {
        let point = Vec3::new(108.0, 107.0, z);
        let Some(floor) = world.floor_below(visitor.cell, point)? else { continue };
        println!("Under a height of {z} m is a floor at {:.2} m, in cell {}.", floor.z, floor.cell);

        let eyes = Position::new(floor.cell, point.with_z(floor.z + EYE_HEIGHT));
        if world.line_of_sight(eyes, visitor)? {
            println!("  From there the visitor at the door can be seen.");
        } else if let Some(hit) = world.cast(eyes, eyes.offset_to(&visitor), 0.0)? {
            println!("  The visitor at the door is hidden by {}.", hit.obstacle);
        }
    }
    Ok(())
}
