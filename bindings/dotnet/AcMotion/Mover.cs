using static AcMotion.Native;

namespace AcMotion;

/// <summary>The shape and the habits of something that a query moves or places. It needs no body.</summary>
public sealed class Mover : IDisposable
{
    internal readonly MoverHandle Handle;

    private Mover(MoverHandle handle) => Handle = handle;

    /// <summary>The player's spheres and steps.</summary>
    public static Mover Human() => new(acm_mover_human(out var handle).Then(handle));

    /// <summary>One sphere that rests on the mover's origin, with a human's steps.</summary>
    public static Mover Sphere(float radius) => new(acm_mover_sphere(radius, out var handle).Then(handle));

    /// <summary>A sphere around the mover's origin, which stops at the first thing that it hits.</summary>
    public static Mover Missile(float radius, bool hasGravity) => new(acm_mover_missile(radius, hasGravity, out var handle).Then(handle));

    /// <summary>The spheres and steps of a setup.</summary>
    public static Mover Of(World world, uint setup, float scale = 1) =>
        new(acm_mover_of_setup(world.Handle, setup, scale, out var handle).Then(handle));

    /// <summary>A body's spheres and steps. It meets the other bodies as that body does.</summary>
    public static Mover Of(Body body) => new(acm_mover_of_body(body.Handle, body.Id, out var handle).Then(handle));

    /// <summary>Sets how high a step it climbs and how deep a one it follows down, in metres.</summary>
    public void SetSteps(float up, float down) => acm_mover_set_steps(Handle, up, down).Check();

    /// <summary>Whether it stops at the edge of a drop, as a walking body does.</summary>
    public void SetHoldingEdges(bool on) => acm_mover_set_holding_edges(Handle, on).Check();

    /// <summary>Whether the world's bodies block it, as well as the map.</summary>
    public void SetMeetingBodies(bool on) => acm_mover_set_meeting_bodies(Handle, on).Check();

    /// <inheritdoc/>
    public void Dispose() => Handle.Dispose();
}
