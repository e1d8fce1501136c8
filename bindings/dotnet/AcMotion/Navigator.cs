using static AcMotion.Native;

namespace AcMotion;

/// <summary>Checks routes, finds them and aims jumps. It keeps what it learns of the map, so keep it.</summary>
public sealed class Navigator : IDisposable
{
    internal readonly NavigatorHandle Handle;

    /// <summary>A navigator on a world's map, for a walker's figure, scale and skills. Answers name fixtures by index.</summary>
    public Navigator(World world, BodyDef walker, params Fixture[] fixtures) =>
        acm_navigator_new(world.Handle, walker, fixtures, Count(fixtures), out Handle).Check();

    /// <summary>Sets how many places each search may visit. The default is 500,000.</summary>
    public void SetBudget(uint places) => acm_navigator_set_budget(Handle, places).Check();

    /// <summary>Finds a short route. The waypoints include both ends.</summary>
    public Search Find(Position from, Position to, out Waypoint[] waypoints)
    {
        Search search = default;
        waypoints = Buffer<Waypoint>.Read(1024, b => acm_navigator_find(Handle, from, to, out search, b.Items, b.Capacity, out b.Count));
        return search;
    }

    /// <summary>Sets what trips and followers may take besides walks: jumps, drops of up to so many metres, and portals.</summary>
    public void SetMoves(bool jumps = false, float drop = 0, bool portals = false) =>
        acm_navigator_set_moves(Handle, jumps, drop, portals).Check();

    /// <summary>As <see cref="Find"/>, and it says how each step is reached.</summary>
    public Search FindTrip(Position from, Position to, out TripStep[] steps)
    {
        Search search = default;
        steps = Buffer<TripStep>.Read(1024, b => acm_navigator_find_trip(Handle, from, to, out search, b.Items, b.Capacity, out b.Count));
        return search;
    }

    /// <summary>Adds a fixture, and gives its index. The navigator forgets only what lies near it.</summary>
    public uint AddFixture(Fixture fixture) => acm_navigator_add_fixture(Handle, fixture, out var index).Then(index);

    /// <summary>Adds a portal as a fixture, with the figure and place of <paramref name="fixture"/>.</summary>
    public uint AddPortal(Fixture fixture, Position destination) =>
        acm_navigator_add_portal(Handle, fixture, destination, out var index).Then(index);

    /// <summary>Puts a fixture elsewhere. It keeps its index.</summary>
    public void MoveFixture(uint index, Position position) => acm_navigator_move_fixture(Handle, index, position).Check();

    /// <summary>Takes a fixture out. The others keep their indices.</summary>
    public void RemoveFixture(uint index) => acm_navigator_remove_fixture(Handle, index).Check();

    /// <summary>Builds the graph for walkers of one size within so many metres of a place, so that no tick has to.</summary>
    public void Prepare(BodyDef walker, Position place, float metres) => acm_navigator_prepare(Handle, walker, place, metres).Check();

    /// <summary>Walks each leg of a route in the engine, and makes its jumps. <see cref="Route.GetUnjudged"/> lists the rest.</summary>
    public Leg[] Check(Route route) =>
        Buffer<Leg>.Read(2 * route.GetNodes().Length, b => acm_navigator_check(Handle, route.Handle, b.Items, b.Capacity, out b.Count));

    /// <summary>The position of each node, with its cell. That of a node with no place on the map is all zeros.</summary>
    public Position[] Locate(Route route) =>
        Buffer<Position>.Read(route.GetNodes().Length, b => acm_navigator_locate(Handle, route.Handle, b.Items, b.Capacity, out b.Count));

    /// <summary>The jumps from rest that land within 0.5 m of a target, the nearest first.</summary>
    public Jump[] AimJump(Position from, Position to) =>
        Buffer<Jump>.Read(3, b => acm_navigator_jump(Handle, from, to, b.Items, b.Capacity, out b.Count));

    /// <inheritdoc/>
    public void Dispose() => Handle.Dispose();
}
