// The calls of a game's loop, in forms that make no garbage. Each fills the start of a span and returns how many
// items it wrote. One that is too short throws with Status.ShortBuffer. .NET Framework has no spans.

#if !NETFRAMEWORK
using static AcMotion.Native;

namespace AcMotion;

public partial class World
{
    /// <summary>Writes the id of every body in order of creation, and returns how many. See <see cref="BodyCount"/>.</summary>
    public int GetBodies(Span<ulong> ids) => (int)acm_world_bodies(Handle, ids, out var count).Then(count);

    /// <summary>Writes the state of each of some bodies, in their order and all at one moment, and returns how many.</summary>
    public int GetStates(ReadOnlySpan<ulong> ids, Span<BodyState> states) =>
        (int)acm_world_states(Handle, ids, states, out var count).Then(count);

    /// <summary>Writes what happened in the last tick, and returns how many. See <see cref="EventCount"/>.</summary>
    public int GetEvents(Span<Event> events) => (int)acm_world_events(Handle, events, out var count).Then(count);
}

public readonly partial struct Body
{
    /// <inheritdoc cref="GetPose(Frame[], bool)"/>
    public int GetPose(Span<Frame> parts, bool blended = true) => (int)acm_body_pose(Handle, Id, blended, parts, out var count).Then(count);

    /// <inheritdoc cref="ApplyState(MotionState, MotionAction[])"/>
    public void ApplyState(MotionState state, ReadOnlySpan<MotionAction> actions) => acm_body_apply_state(Handle, Id, state, actions).Check();
}

public sealed partial class Sequencer
{
    /// <inheritdoc cref="GetPose(Frame[], bool)"/>
    public int GetPose(Span<Frame> parts, bool blended = true) => (int)acm_sequencer_pose(handle, blended, parts, out var count).Then(count);

    /// <summary>Writes the hooks that the last advance fired, and returns how many.</summary>
    public int GetHooks(Span<Hook> hooks) => (int)acm_sequencer_hooks(handle, hooks, out var count).Then(count);
}

public sealed partial class Followers
{
    /// <summary>Plans a little, presses each follower's keys, and writes their events: at most one for each. It returns how many.</summary>
    public int Update(Navigator navigator, World world, Span<FollowEvent> events)
    {
        acm_followers_update(handle, navigator.Handle, world.Handle).Check();
        return (int)acm_followers_events(handle, events, out var count).Then(count);
    }
}

public sealed partial class Mirror
{
    /// <inheritdoc cref="Receive(byte[])"/>
    public Outcome Receive(ReadOnlySpan<byte> message) => acm_mirror_receive(Handle, message, out var outcome).Then(outcome);

    /// <summary>Writes the oldest message that is to be sent, and returns its length or 0. One that does not fit stays.</summary>
    public int TakeOutgoing(Span<byte> message) => (int)acm_mirror_take_outgoing(Handle, message, out var count).Then(count);
}
#endif
