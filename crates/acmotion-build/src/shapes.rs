//! Round meshes.

use std::f32::consts::{PI, TAU};

use crate::mesh::{Mesh, Point};

/// Spins an outline of radii and heights, lowest first, about the z axis.
pub(crate) fn turned(sides: u8, outline: &[[f32; 2]]) -> Mesh {
    let directions: Vec<(f32, f32)> = (0..sides)
        .map(|side| libm::sincosf(TAU * (f32::from(side) + 0.5) / f32::from(sides)))
        .collect();
    let ring = |&[radius, z]: &[f32; 2]| {
        directions.iter().map(|(sin, cos)| [radius * cos, radius * sin, z]).collect()
    };
    Mesh::loft(&outline.iter().map(ring).collect::<Vec<_>>())
}

/// An ellipsoid.
pub(crate) fn egg(centre: Point, radii: Point, sides: u8) -> Mesh {
    let bands = sides / 2 + 1;
    let ring = |band: u8| {
        let (sin, cos) = libm::sincosf(PI * f32::from(band) / f32::from(bands));
        [if band == bands { 0.0 } else { sin }, -cos]
    };
    stretched(turned(sides, &(0..=bands).map(ring).collect::<Vec<_>>()), radii, centre)
}

/// Scales a mesh along each axis, then moves it.
pub(crate) fn stretched(mesh: Mesh, scale: Point, by: Point) -> Mesh {
    mesh.mapped(|point| std::array::from_fn(|axis| point[axis] * scale[axis] + by[axis]))
}

pub(crate) fn moved(mesh: Mesh, by: Point) -> Mesh {
    stretched(mesh, [1.0; 3], by)
}
