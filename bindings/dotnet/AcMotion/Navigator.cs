using static AcMotion.Native;

namespace AcMotion;

/// <summary>Checks routes, finds them and aims jumps. It keeps what it learns of the map, so keep it.</summary>
public sealed class Navigator : IDisposable
{
    private readonly NavigatorHandle handle;

    /// <summary>A navigator on a world's map, for a walker's figure, scale and skills. Answers name fixtures by index.</summary>
    public Navigator(World world, BodyDef walker, params Fixture[] fixtures) =>
        acm_navigator_new(world.Handle, walker, fixtures, Count(fixtures), out handle).Check();

    /// <summary>Sets how many places each search may visit. The default is 500,000.</summary>
    public void SetBudget(uint places) => acm_navigator_set_budget(handle, places).Check();

    /// <summary>Finds a short route for a walker who does not jump. The waypoints include both ends.</summary>
    public Search Find(Position from, Position to, out Waypoint[] waypoints)
    {
        Search search = default;
        waypoints = Buffer<Waypoint>.Read(1024, b => acm_navigator_find(handle, from, to, out search, b.Items, b.Capacity, out b.Count));
        return search;
    }

    /// <summary>Walks each leg of a route in the engine, and makes its jumps. <see cref="Route.GetUnjudged"/> lists the rest.</summary>
    public Leg[] Check(Route route) =>
        Buffer<Leg>.Read(2 * route.GetNodes().Length, b => acm_navigator_check(handle, route.Handle, b.Items, b.Capacity, out b.Count));

    /// <summary>The position of each node, with its cell. That of a node with no place on the map is all zeros.</summary>
    public Position[] Locate(Route route) =>
        Buffer<Position>.Read(route.GetNodes().Length, b => acm_navigator_locate(handle, route.Handle, b.Items, b.Capacity, out b.Count));

    /// <summary>The jumps from rest that land within 0.5 m of a target, the nearest first.</summary>
    public Jump[] AimJump(Position from, Position to) =>
        Buffer<Jump>.Read(3, b => acm_navigator_jump(handle, from, to, b.Items, b.Capacity, out b.Count));

    /// <inheritdoc/>
    public void Dispose() => handle.Dispose();
}
