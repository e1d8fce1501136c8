using static AcMotion.Native;

namespace AcMotion;

public partial struct WireMessage
{
    /// <summary>Reads one whole message of a server or a client, from its opcode on, in the sender's numbering.</summary>
    public static WireMessage Decode(byte[] bytes, Numbering numbering = Numbering.Last) =>
        acm_message_decode(bytes, Count(bytes), (uint)numbering, out var message).Then(message);

    /// <summary>The motions that a message's keys or movement play once.</summary>
    public static MotionAction[] DecodeActions(byte[] bytes, Numbering numbering = Numbering.Last) =>
        Buffer<MotionAction>.Read(0, b => acm_message_decode_actions(bytes, Count(bytes), (uint)numbering, b.Items, b.Capacity, out b.Count));

    /// <summary>What the object of a create or update message holds.</summary>
    public static WireAttachment[] DecodeChildren(byte[] bytes) =>
        Buffer<WireAttachment>.Read(0, b => acm_message_decode_children(bytes, Count(bytes), b.Items, b.Capacity, out b.Count));

    /// <summary>
    /// Its bytes, in the receiver's numbering. A create or update message gets an empty appearance, and ends where a
    /// server appends the game's description.
    /// </summary>
    public readonly byte[] ToBytes(MotionAction[]? actions = null, WireAttachment[]? children = null, Numbering numbering = Numbering.Last)
    {
        var message = this;
        return Buffer<byte>.Read(128, b => acm_message_encode(
            message, (uint)numbering, actions ?? [], Count(actions), children ?? [], Count(children), b.Items, b.Capacity, out b.Count));
    }

    /// <summary>A client's keys as <see cref="Body.ApplyKeys"/> takes them: with their defaults, and without what no key can ask for.</summary>
    public readonly KeyState ToKeyState() => acm_message_keys(this, out var keys).Then(keys);

    /// <summary>A server's interpreted movement as a body or a sequencer takes it: with its defaults, and without unknown motions.</summary>
    public readonly MotionState ToMotionState() => acm_message_motion_state(this, out var state).Then(state);

#if !NETFRAMEWORK
    /// <inheritdoc cref="Decode(byte[], Numbering)"/>
    public static WireMessage Decode(ReadOnlySpan<byte> bytes, Numbering numbering = Numbering.Last) =>
        acm_message_decode(bytes, (uint)numbering, out var message).Then(message);

    /// <summary>Writes the motions that a message plays once, and returns how many. See <see cref="ActionCount"/>.</summary>
    public static int DecodeActions(ReadOnlySpan<byte> bytes, Span<MotionAction> actions, Numbering numbering = Numbering.Last) =>
        (int)acm_message_decode_actions(bytes, (uint)numbering, actions, out var count).Then(count);

    /// <summary>As <see cref="ToBytes"/>, into a span. It returns the length: at most 1,024 with up to 32 children.</summary>
    public readonly int Encode(
        Span<byte> bytes, ReadOnlySpan<MotionAction> actions = default, ReadOnlySpan<WireAttachment> children = default,
        Numbering numbering = Numbering.Last) =>
        (int)acm_message_encode(this, (uint)numbering, actions, children, bytes, out var count).Then(count);
#endif
}
