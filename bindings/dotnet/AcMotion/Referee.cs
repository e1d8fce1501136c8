using static AcMotion.Native;

namespace AcMotion;

/// <summary>
/// Follows one player's reported positions, and refuses those that honest play cannot give. Times are seconds by the server's clock.
/// The map, house barriers and all bodies but creatures are obstacles.
/// </summary>
public sealed class Referee : IDisposable
{
    internal readonly RefereeHandle Handle;

    private Referee(RefereeHandle handle) => Handle = handle;

    /// <summary>Starts with a position that is taken on trust.</summary>
    /// <remarks>Give <see cref="Mover.Of(Body)"/> if the player has a body: only that passes the barrier of a house whose guest it is.</remarks>
    public Referee(Mover mover, Skills skills, double time, Position position)
        : this(acm_referee_new(mover.Handle, skills, time, position, out var handle).Then(handle)) { }

    /// <summary>The latest verdict in plain words, for a log.</summary>
    public string Why => Text(b => acm_referee_why(Handle, b.Items, b.Capacity, out b.Count));

    /// <summary>Sets by how many seconds, from 0 to 5, one report may be later than another. It is 0.3 at first.</summary>
    public void SetLateness(float seconds) => acm_referee_set_lateness(Handle, seconds).Check();

    /// <summary>
    /// Judges the report that the player is at <paramref name="position"/>, which arrived at <paramref name="time"/>. A refused report changes nothing.
    /// No number in a report throws: NaN is <see cref="Verdict.Absurd"/>.
    /// </summary>
    public Ruling Judge(World world, double time, Position position) =>
        acm_referee_judge(Handle, world.Handle, time, position, out var ruling).Then(ruling);

    /// <summary>As <see cref="Judge"/>, with no game files: it tests only the speed and the flight, and takes the client's word for whether it is on the ground.</summary>
    public Ruling JudgeWithoutMap(double time, Position position, bool onGround) =>
        acm_referee_judge_without_map(Handle, time, position, onGround, out var ruling).Then(ruling);

    /// <summary>
    /// Tells it that the server has moved the player: through a portal, at login, or back after a refusal. Drop the reports that the client sent before it knew.
    /// </summary>
    public void Teleport(double time, Position position) => acm_referee_teleport(Handle, time, position).Check();

    /// <summary>Tells it of new skills or a new burden. A gain counts at once, and a loss 2 s after <paramref name="time"/>.</summary>
    public void SetSkills(double time, Skills skills) => acm_referee_set_skills(Handle, time, skills).Check();

    /// <summary>
    /// Tells it that a door, or any other body, became solid. The player may have got through first, so reports of the next 2 s pass it.
    /// A door that opens needs no call.
    /// </summary>
    public void DoorClosed(double time, Body door) => acm_referee_door_closed(Handle, time, door.Id).Check();

    /// <summary>All that it knows of its player, as bytes.</summary>
    public byte[] Save() => Buffer<byte>.Read(1024, b => acm_referee_save(Handle, b.Items, b.Capacity, out b.Count));

    /// <summary>The referee that was saved. It rules as that one would, if the reports' clock goes on from where it was.</summary>
    public static Referee FromSaved(byte[] saved) => new(acm_referee_from_saved(saved, Count(saved), out var handle).Then(handle));

    /// <inheritdoc/>
    public void Dispose() => Handle.Dispose();
}

public partial struct Ruling
{
    /// <summary>Whether the report is accepted.</summary>
    public readonly bool IsAccepted => Check.Verdict == Verdict.Possible;
}
