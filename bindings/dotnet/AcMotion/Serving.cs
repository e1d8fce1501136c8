// What a server asks of its physics. The span forms make no garbage: each fills the start of its span and returns how
// many items it wrote, or throws with Status.ShortBuffer.

using static AcMotion.Native;

namespace AcMotion;

public partial class World
{
    /// <summary>The bodies whose origins are within so many metres of a place, with the nearest first. Walls hide nothing.</summary>
    public Nearby[] GetBodiesNear(Position place, float metres, KindFlags kinds = KindFlags.Any) =>
        Buffer<Nearby>.Read(32, b => acm_world_bodies_near(Handle, place, metres, kinds, b.Items, b.Capacity, out b.Count));

    /// <summary>Whether the bodies in a landblock sleep, apart from players, for as long as they are in it.</summary>
    public void SetLandblockAsleep(ushort landblock, bool on) => acm_world_set_landblock_asleep(Handle, landblock, on).Check();

    /// <summary>Whether a landblock was put to sleep.</summary>
    public bool IsLandblockAsleep(ushort landblock) => acm_world_is_landblock_asleep(Handle, landblock, out var on).Then(on);

    /// <summary>The id of the house object that guards a cell, if one does.</summary>
    public uint? HouseAt(uint cell) => acm_world_house_at(Handle, cell, out var house).Then(house != 0, house);

    /// <summary>Closes a house to every player but the guests with these ids, or with null opens it to all.</summary>
    public void SetHouseGuests(uint house, ulong[]? guests) =>
        acm_world_set_house_guests(Handle, house, guests is not null, guests ?? [], Count(guests)).Check();

#if !NETFRAMEWORK
    /// <inheritdoc cref="GetBodiesNear(Position, float, KindFlags)"/>
    public int GetBodiesNear(Position place, float metres, Span<Nearby> bodies, KindFlags kinds = KindFlags.Any) =>
        (int)acm_world_bodies_near(Handle, place, metres, kinds, bodies, out var count).Then(count);
#endif
}

public readonly partial struct Body
{
    /// <summary>Its keys, its goal and its flags.</summary>
    public BodyActivity Activity => acm_body_activity(Handle, Id, out var activity).Then(activity);

    /// <summary>How fast it has really moved, walking included, or null before <see cref="MeasureVelocity"/>.</summary>
    public Vector3? RealVelocity => acm_body_real_velocity(Handle, Id, out var found, out var velocity).Then(found, velocity);

    /// <summary>Measures its real velocity over one to two windows of so many seconds. 0 means the last step, and null stops.</summary>
    public void MeasureVelocity(float? window = 0.25f) => acm_body_measure_velocity(Handle, Id, window.HasValue, window ?? 0).Check();

    /// <summary>The game's cylinder distance to another body, in metres. It is below zero where they overlap.</summary>
    public float GapTo(Body other) => acm_body_gap_to(Handle, Id, IdOf(other), out var metres).Then(metres);

    /// <summary>Whether the spheres of either body reach into the shapes of the other, solid or not.</summary>
    public bool Overlaps(Body other) => acm_body_overlaps(Handle, Id, IdOf(other), out var overlaps).Then(overlaps);

    /// <summary>Whether it gets the events that a touch began and ended, whichever of the two bodies moved.</summary>
    public void SetReportsTouches(bool on) => acm_body_set_reports_touches(Handle, Id, on).Check();

    /// <summary>Whether it can see another body by the game's rules of cells, at any range and through any wall.</summary>
    public bool CanSee(Body other) => acm_body_can_see(Handle, Id, IdOf(other), out var sees).Then(sees);

    /// <summary>Gives it events as what it can see changes. It first sees a body only within the range, and null stops.</summary>
    public void SetObserver(float? range = 112.5f) => acm_body_set_observer(Handle, Id, range.HasValue, range ?? 0).Check();

    /// <summary>Whether it takes no steps. It still blocks, and no other command wakes it.</summary>
    public void SetAsleep(bool on) => acm_body_set_asleep(Handle, Id, on).Check();

    /// <summary>Gives a missile another target or none, even in flight. Its course stays.</summary>
    public void SetAimedAt(Body? target) => acm_body_set_aimed_at(Handle, Id, target is { } body ? IdOf(body) : 0).Check();

    /// <summary>The bodies that this observer knows of, as of the last tick.</summary>
    public Sighting[] GetKnown()
    {
        var (world, id) = (Handle, Id);
        return Buffer<Sighting>.Read(0, b => acm_body_known(world, id, b.Items, b.Capacity, out b.Count));
    }

    /// <summary>The observers that know of it. They are whom a server must tell of it.</summary>
    public Sighting[] GetObservers()
    {
        var (world, id) = (Handle, Id);
        return Buffer<Sighting>.Read(0, b => acm_body_observers(world, id, b.Items, b.Capacity, out b.Count));
    }

    /// <summary>The actions that are playing or waiting, oldest first.</summary>
    public MotionAction[] GetActions()
    {
        var (world, id) = (Handle, Id);
        return Buffer<MotionAction>.Read(0, b => acm_body_actions(world, id, b.Items, b.Capacity, out b.Count));
    }

#if !NETFRAMEWORK
    /// <inheritdoc cref="GetKnown()"/>
    public int GetKnown(Span<Sighting> known) => (int)acm_body_known(Handle, Id, known, out var count).Then(count);

    /// <inheritdoc cref="GetObservers()"/>
    public int GetObservers(Span<Sighting> observers) => (int)acm_body_observers(Handle, Id, observers, out var count).Then(count);

    /// <inheritdoc cref="GetActions()"/>
    public int GetActions(Span<MotionAction> actions) => (int)acm_body_actions(Handle, Id, actions, out var count).Then(count);
#endif
}

public partial struct Shot
{
    /// <summary>The soonest shot at 1 to 50 m/s that meets a target which keeps its velocity, if any. Obstacles have no say.</summary>
    public static Shot? Solve(Trajectory trajectory, float speed, Position from, Position to, Vector3 targetVelocity = default) =>
        acm_shot_solve(trajectory, speed, from, to, targetVelocity, out var found, out var shot).Then(found, shot);
}

public sealed partial class Assets
{
    /// <summary>
    /// The seconds that a motion takes when it is given in a stance while another is the cycle, and the hooks that it fires.
    /// It is null if the table lacks any of the three.
    /// </summary>
    public float? TimeMotion(uint motionTable, Motion stance, Motion from, Motion motion, float speed, out TimedHook[] hooks)
    {
        var (found, seconds) = (false, 0f);
        hooks = Buffer<TimedHook>.Read(8, b =>
            acm_assets_time_motion(Handle, motionTable, stance, from, motion, speed, out found, out seconds, b.Items, b.Capacity, out b.Count));
        return found ? seconds : null;
    }

#if !NETFRAMEWORK
    /// <inheritdoc cref="TimeMotion(uint, Motion, Motion, Motion, float, out TimedHook[])"/>
    public float? TimeMotion(uint motionTable, Motion stance, Motion from, Motion motion, float speed, Span<TimedHook> hooks, out int hookCount)
    {
        acm_assets_time_motion(Handle, motionTable, stance, from, motion, speed, out var found, out var seconds, hooks, out var count).Check();
        hookCount = found ? (int)count : 0;
        return found ? seconds : null;
    }
#endif
}
