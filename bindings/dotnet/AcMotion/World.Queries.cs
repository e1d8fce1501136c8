using static AcMotion.Native;

namespace AcMotion;

public partial class World
{
    /// <summary>The position that a text names: a <c>/loc</c> line, <c>42.1N 33.6E</c> and so on.</summary>
    public Position Locate(string location) => acm_world_locate(Handle, Utf8(location), out var position).Then(position);

    /// <summary>Walks a mover along a vector in world axes, as one step of a body would.</summary>
    public Resolved Resolve(Mover mover, Position from, Vector3 by) =>
        acm_world_resolve(Handle, mover.Handle, from, by, out var resolved).Then(resolved);

    /// <summary>The cell that holds a point, which is given in the landblock of the hint.</summary>
    public uint? CellAt(uint hint, Vector3 point) =>
        acm_world_cell_at(Handle, hint, point, out var found, out var cell).Then(found, cell);

    /// <summary>The terrain at a point, whatever stands on it.</summary>
    public Floor? TerrainAt(ushort landblock, float x, float y) =>
        acm_world_terrain_at(Handle, landblock, x, y, out var found, out var floor).Then(found, floor);

    /// <summary>The first surface straight below a point, which is given in the landblock of the hint.</summary>
    public Floor? FloorBelow(uint hint, Vector3 point) =>
        acm_world_floor_below(Handle, hint, point, out var found, out var floor).Then(found, floor);

    /// <summary>Where a body of this shape would end up if it were spawned there.</summary>
    public Position? FreePlace(Mover mover, Position position) =>
        acm_world_free_place(Handle, mover.Handle, position, out var found, out var place).Then(found, place);

    /// <summary>The first thing that a ray or a sphere touches: the map, and if asked any solid body but one.</summary>
    public Hit? Cast(Position from, Vector3 by, float radius = 0, bool meetsBodies = false, Body ignored = default) =>
        acm_world_cast(Handle, from, by, radius, meetsBodies, ignored.Id, out var found, out var hit).Then(found, hit);

    /// <summary>Whether no part of the map lies between two points. Give the eyes, not the feet.</summary>
    public bool LineOfSight(Position from, Position to) => acm_world_line_of_sight(Handle, from, to, out var isClear).Then(isClear);

    /// <summary>Whether a body could have gone from one position to another in so many seconds. Against cheats, use a <see cref="Referee"/>.</summary>
    public MoveCheck CheckMove(Mover mover, Skills skills, Position from, Position to, float seconds) =>
        acm_world_check_move(Handle, mover.Handle, skills, from, to, seconds, out var check).Then(check);

    /// <summary>Throws a mover. The path is the start, and then the position after each step.</summary>
    public Flight Arc(Mover mover, Position from, Vector3 velocity, out Position[] path, float dt = 1f / 30, float seconds = 10)
    {
        Flight flight = default;
        path = Buffer<Position>.Read(128, b =>
            acm_world_arc(Handle, mover.Handle, from, velocity, dt, seconds, out flight, b.Items, b.Capacity, out b.Count));
        return flight;
    }
}
