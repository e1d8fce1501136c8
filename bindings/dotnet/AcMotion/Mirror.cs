using static AcMotion.Native;

namespace AcMotion;

/// <summary>
/// A world that has a moving, animated body for each of a server's objects. Give its player keys, steering,
/// jumps and emotes, and it makes the messages that tell the server.
/// </summary>
public sealed partial class Mirror : World
{
    internal Mirror(WorldHandle handle) : base(handle) { }

    /// <summary>A mirror that has heard nothing yet.</summary>
    public Mirror(Assets assets) : base(acm_mirror_new(assets.Handle, out var handle).Then(handle)) { }

    /// <summary>The local player's object id, or 0. At a login the server sets it.</summary>
    public uint PlayerId
    {
        get => acm_mirror_player(Handle, out var id).Then(id);
        set => acm_mirror_set_player(Handle, value).Check();
    }

    /// <summary>The local player's body, once the server has named and placed it.</summary>
    public Body? Player => BodyOf(PlayerId);

    /// <summary>Says how the server numbers the motions. Messages are then translated in both directions.</summary>
    public void SetNumbering(Numbering numbering) => acm_mirror_set_numbering(Handle, (uint)numbering).Check();

    /// <summary>Acts on one whole message from the server, from its opcode on.</summary>
    public Outcome Receive(byte[] message) => acm_mirror_receive(Handle, message, Count(message), out var outcome).Then(outcome);

    /// <summary>Takes the oldest message that is to be sent to the server, or null.</summary>
    public byte[]? TakeOutgoing()
    {
        var message = Buffer<byte>.Read(0, b => acm_mirror_take_outgoing(Handle, b.Items, b.Capacity, out b.Count));
        return message.Length > 0 ? message : null;
    }

    /// <summary>Whether the server waits for LoginComplete, after a login or a teleport.</summary>
    public bool IsLoginCompleteDue => acm_mirror_is_login_complete_due(Handle, out var due).Then(due);

    /// <summary>Takes the LoginComplete message, once each time that it is due, or null. Send what is outgoing first.</summary>
    public byte[]? TakeLoginComplete()
    {
        var message = Buffer<byte>.Read(0, b => acm_mirror_take_login_complete(Handle, b.Items, b.Capacity, out b.Count));
        return message.Length > 0 ? message : null;
    }

    /// <summary>The body that stands for an object, if it is in the world.</summary>
    public Body? BodyOf(uint objectId) => acm_mirror_body_of(Handle, objectId, out var id).Then(id != 0, this[id]);

    /// <summary>The object that the body with an id stands for.</summary>
    public uint? ObjectOf(ulong body) => acm_mirror_object_of(Handle, body, out var id).Then(id != 0, id);

    /// <summary>An object's physics state as the server gave it, or 0.</summary>
    public uint PhysicsState(uint objectId) => acm_mirror_physics_state(Handle, objectId, out var flags).Then(flags);

    /// <summary>Who holds an object, its body while it is held, and its tables and palette.</summary>
    public Looks LooksOf(uint objectId) => acm_mirror_looks(Handle, objectId, out var looks).Then(looks);

    /// <summary>An object's changes of part, texture and palette.</summary>
    public Change[] ChangesOf(uint objectId) =>
        Buffer<Change>.Read(0, b => acm_mirror_changes(Handle, objectId, b.Items, b.Capacity, out b.Count));

    /// <summary>An object's name as the server gave it, or an empty text.</summary>
    public string NameOf(uint objectId) => Text(b => acm_mirror_name(Handle, objectId, b.Items, b.Capacity, out b.Count));

    /// <summary>The latest 64 held objects that could not be given a body, each with the cause.</summary>
    public string[] GetWarnings() =>
        Text(b => acm_mirror_warnings(Handle, b.Items, b.Capacity, out b.Count))
            .Split(['\n'], StringSplitOptions.RemoveEmptyEntries);

    /// <summary>Gives the player's skills, which no movement message carries.</summary>
    public void SetSkills(Skills skills) => acm_mirror_set_skills(Handle, skills).Check();

    /// <summary>The player plays an action, such as a wave, for others to see.</summary>
    public bool Perform(Motion action) => acm_mirror_perform(Handle, action, out var accepted).Then(accepted);

    /// <summary>Takes a number for one of the client's other game actions. Send what is outgoing first.</summary>
    public uint NextActionSeq() => acm_mirror_next_action_seq(Handle, out var seq).Then(seq);

    /// <summary>Forgets the player and every object. Call it when the connection ends.</summary>
    public void LogOut() => acm_mirror_log_out(Handle).Check();
}
