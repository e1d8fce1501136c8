using static AcMotion.Native;

namespace AcMotion;

/// <summary>
/// A player, a creature, an object or a missile in a world. What the game would refuse, such as a jump in
/// mid-air, returns false. A wrong call throws, as does any call once the body is removed.
/// </summary>
public readonly partial struct Body : IEquatable<Body>
{
    internal Body(World world, ulong id)
    {
        World = world;
        Id = id;
    }

    /// <summary>The world that it is in.</summary>
    public World World { get; }

    /// <summary>Its id in that world, as events give it.</summary>
    public ulong Id { get; }

    internal WorldHandle Handle => World?.Handle ?? throw new InvalidOperationException("The body is in no world.");

    /// <summary>Where it is and what it is doing.</summary>
    public BodyState State => acm_body_state(Handle, Id, out var state).Then(state);

    /// <summary>Where its feet are and how it is turned.</summary>
    public Position Position => State.Position;

    /// <summary>Writes each part's frame, blended for drawing or as retail shows it, and returns how many.</summary>
    public int GetPose(Frame[] parts, bool blended = true) =>
        (int)acm_body_pose(Handle, Id, blended, parts, Count(parts), out var count).Then(count);

    /// <summary>Who holds it, and at which location, if it is held.</summary>
    public BodyHolder? Holder =>
        acm_body_holder(Handle, Id, out var holder, out var location).Then(holder != 0, new BodyHolder(World[holder], location));

    /// <summary>Puts it at one of a holder's locations, such as 1 for the right hand, in one of its own placements.</summary>
    public void Attach(Body holder, uint location, uint placement) =>
        acm_body_attach(Handle, Id, holder.Id, location, placement).Check();

    /// <summary>Lets go of it, if it is held. It falls from the nearest place with room.</summary>
    public void Detach() => acm_body_detach(Handle, Id).Check();

    /// <summary>Takes it out of its world.</summary>
    public void Remove() => acm_world_remove(Handle, Id).Check();

    /// <summary>A key goes down: a movement, a stance, a posture or an action.</summary>
    public bool Press(Motion motion, Hold hold = Hold.Default, float speed = 1) =>
        acm_body_press(Handle, Id, motion, hold, speed, out var accepted).Then(accepted);

    /// <summary>A key comes up.</summary>
    public bool Release(Motion motion) => acm_body_release(Handle, Id, motion, out var accepted).Then(accepted);

    /// <summary>Lets go of every key. The stance and any velocity stay.</summary>
    public void StopAll() => acm_body_stop_all(Handle, Id).Check();

    /// <summary>Whether keys that are pressed with the default hold run.</summary>
    public void SetRunKey(bool down) => acm_body_set_run_key(Handle, Id, down).Check();

    /// <summary>Replaces every key at once, as a server does with what a client reports.</summary>
    public void ApplyKeys(KeyState keys) => acm_body_apply_keys(Handle, Id, keys).Check();

    /// <summary>A server's state replaces all that it was doing.</summary>
    public void ApplyState(MotionState state, params MotionAction[] actions) =>
        acm_body_apply_state(Handle, Id, state, actions, Count(actions)).Check();

    /// <summary>Takes a message's word on a standing long jump, before that message's state or keys.</summary>
    public void SetStandingLongJump(bool on) => acm_body_set_standing_long_jump(Handle, Id, on).Check();

    /// <summary>Drops the clips that lead into its cycle, so that it shows the cycle at once.</summary>
    public void DropLinks() => acm_body_drop_links(Handle, Id).Check();

    /// <summary>Jumps at once, with a charge from 0 to 1.</summary>
    public bool Jump(float extent) => acm_body_jump(Handle, Id, extent, out var accepted).Then(accepted);

    /// <summary>The jump key goes down.</summary>
    public bool ChargeJump() => acm_body_charge_jump(Handle, Id, out var accepted).Then(accepted);

    /// <summary>The jump key comes up.</summary>
    public bool ReleaseJump() => acm_body_release_jump(Handle, Id, out var accepted).Then(accepted);

    /// <summary>Changes its skills and burden, even in mid-stride.</summary>
    public void SetSkills(Skills skills) => acm_body_set_skills(Handle, Id, skills).Check();

    /// <summary>Turns toward a place and goes straight there. An event says when it arrives or fails.</summary>
    public void MoveTo(Position place, MoveParams? how = null) =>
        acm_body_move_to(Handle, Id, place, how ?? MoveParams.Default).Check();

    /// <summary>Goes to another body, and follows it as it moves.</summary>
    public void MoveTo(Body target, MoveParams? how = null) =>
        acm_body_move_to_body(Handle, Id, IdOf(target), how ?? MoveParams.Default).Check();

    /// <summary>Turns to a heading, in degrees clockwise from north.</summary>
    public void TurnTo(float heading, MoveParams? how = null) =>
        acm_body_turn_to(Handle, Id, heading, how ?? MoveParams.Default).Check();

    /// <summary>Turns to face a place.</summary>
    public void TurnToward(Position place, MoveParams? how = null) =>
        acm_body_turn_toward(Handle, Id, place, how ?? MoveParams.Default).Check();

    /// <summary>Turns to face another body.</summary>
    public void TurnToward(Body target, MoveParams? how = null) =>
        acm_body_turn_toward_body(Handle, Id, IdOf(target), how ?? MoveParams.Default).Check();

    /// <summary>Holds it 0.3 m from another body and facing that, for a second.</summary>
    public void StickTo(Body target) => acm_body_stick_to(Handle, Id, IdOf(target)).Check();

    /// <summary>Takes a position from the server, and glides there over the next steps.</summary>
    public void Correct(Position to) => acm_body_correct(Handle, Id, to).Check();

    /// <summary>Moves as far along a vector in world axes as collision allows, in no time.</summary>
    public bool Sweep(Vector3 by) => acm_body_sweep(Handle, Id, by, out var moved).Then(moved);

    /// <summary>Places it as a spawn does. Its keys and its velocity stay.</summary>
    public void Teleport(Position to) => acm_body_teleport(Handle, Id, to).Check();

    /// <summary>Puts it exactly there, whatever is in the way.</summary>
    public void SetPosition(Position position) => acm_body_set_position(Handle, Id, position).Check();

    /// <summary>Sets its velocity in m/s and world axes.</summary>
    public void SetVelocity(Vector3 velocity) => acm_body_set_velocity(Handle, Id, velocity).Check();

    /// <summary>Leaves the ground now with exactly this velocity.</summary>
    public void Launch(Vector3 velocity) => acm_body_launch(Handle, Id, velocity).Check();

    /// <summary>Sets how it spins in the air, in radians a second about world axes.</summary>
    public void SetSpin(Vector3 spin) => acm_body_set_spin(Handle, Id, spin).Check();

    /// <summary>Whether it and other bodies pass through each other.</summary>
    public void SetEthereal(bool on) => acm_body_set_ethereal(Handle, Id, on).Check();

    /// <summary>Whether it is in portal space, where it stays put and its animation waits.</summary>
    public void SetHidden(bool on) => acm_body_set_hidden(Handle, Id, on).Check();

    /// <summary>Whether it falls.</summary>
    public void SetGravity(bool on) => acm_body_set_gravity(Handle, Id, on).Check();

    /// <summary>Whether it keeps its gravity and its bounce on the ground.</summary>
    public void SetSledding(bool on) => acm_body_set_sledding(Handle, Id, on).Check();

    /// <summary>Which other players a player collides with.</summary>
    public void SetPk(Pk pk) => acm_body_set_pk(Handle, Id, pk).Check();

    /// <summary>Changes its size, from 0.01 to 1,000.</summary>
    public void SetScale(float scale) => acm_body_set_scale(Handle, Id, scale).Check();

    /// <summary>Chooses which of its setup's placements poses the parts that no clip does. A body starts in 0x65.</summary>
    public void SetPlacement(uint key) => acm_body_set_placement(Handle, Id, key).Check();

    /// <summary>Starts afresh with other motions, or with none for 0.</summary>
    public void SetMotionTable(uint id) => acm_body_set_motion_table(Handle, Id, id).Check();

    /// <inheritdoc/>
    public bool Equals(Body other) => World == other.World && Id == other.Id;

    /// <inheritdoc/>
    public override bool Equals(object? other) => other is Body body && Equals(body);

    /// <inheritdoc/>
    public override int GetHashCode() => Id.GetHashCode();

    /// <summary>Whether they are one body.</summary>
    public static bool operator ==(Body left, Body right) => left.Equals(right);

    /// <summary>Whether they are two bodies.</summary>
    public static bool operator !=(Body left, Body right) => !left.Equals(right);

    private ulong IdOf(Body target) =>
        target.World == World ? target.Id : throw new ArgumentException("The target is in another world.", nameof(target));
}

/// <summary>Who holds a body, and where.</summary>
public readonly struct BodyHolder(Body body, uint location)
{
    /// <summary>The holder.</summary>
    public Body Body { get; } = body;

    /// <summary>Where it holds it, such as 1 for the right hand.</summary>
    public uint Location { get; } = location;
}
