using static AcMotion.Native;

namespace AcMotion;

/// <summary>Takes bodies to places, after other bodies or along routes, by ordinary keys.</summary>
public sealed partial class Followers : IDisposable
{
    private readonly FollowersHandle handle;

    private Followers(FollowersHandle handle) => this.handle = handle;

    /// <summary>No followers yet.</summary>
    public Followers() => acm_followers_new(out handle).Check();

    /// <summary>Sends a body to a place, to stop within so many metres of it. One that has this very order carries on.</summary>
    public void GoTo(Body body, Position place, float distance = 0) => acm_followers_go_to(handle, body.Id, place, distance).Check();

    /// <summary>Sends a body after another, to stop with such a gap between them, until it is stopped or gives up.</summary>
    public void GoTo(Body body, Body target, float distance = 0.6f) => acm_followers_go_to_body(handle, body.Id, target.Id, distance).Check();

    /// <summary>Sends a body through a route's nodes. It makes the pauses and jumps itself, and tells of the other nodes.</summary>
    public void GoAlong(Body body, Route route, Navigator navigator) =>
        acm_followers_go_along(handle, body.Id, route.Handle, navigator.Handle).Check();

    /// <summary>Lets a body go on after a node that it left to the caller.</summary>
    public void Resume(Body body) => acm_followers_resume(handle, body.Id).Check();

    /// <summary>Ends a body's follower, if it has one, and lets go of its movement keys.</summary>
    public void Stop(Body body) => acm_followers_stop(handle, body.Id, body.World.Handle).Check();

    /// <summary>Plans a little, presses each follower's keys, and gives their events. Call it before each tick.</summary>
    public FollowEvent[] Update(Navigator navigator, World world)
    {
        acm_followers_update(handle, navigator.Handle, world.Handle).Check();
        return Buffer<FollowEvent>.Read(0, b => acm_followers_events(handle, b.Items, b.Capacity, out b.Count));
    }

    /// <summary>An event of the last update in plain words, such as why a follower gave up.</summary>
    public string Describe(FollowEvent followEvent) =>
        Text(b => acm_followers_event_text(handle, followEvent.Body, b.Items, b.Capacity, out b.Count));

    /// <summary>Whether a body has a follower that has not yet arrived for good, given up or been stopped.</summary>
    public bool Has(Body body) => acm_followers_has(handle, body.Id, out var has).Then(has);

    /// <summary>The corners that a body means to pass, from the next to the last.</summary>
    public Position[] GetCorners(Body body) =>
        Buffer<Position>.Read(0, b => acm_followers_corners(handle, body.Id, b.Items, b.Capacity, out b.Count));

    /// <summary>A snapshot. With a snapshot of their world, the copies go on bit for bit.</summary>
    public Followers Clone() => new(acm_followers_clone(handle, out var copy).Then(copy));

    /// <summary>Every follower and the last events, as bytes. Save their world between the same two ticks. A navigator needs no saving.</summary>
    public byte[] Save() => Buffer<byte>.Read(0, b => acm_followers_save(handle, b.Items, b.Capacity, out b.Count));

    /// <summary>Replaces the followers with those that were saved. After <see cref="Status.BadSave"/> they are as they were.</summary>
    public void Load(byte[] saved) => acm_followers_load(handle, saved, Count(saved)).Check();

    /// <inheritdoc/>
    public void Dispose() => handle.Dispose();
}
