using static AcMotion.Native;

namespace AcMotion;

/// <summary>
/// Every body of a world or a mirror as it should be drawn: between its last two steps, with the whole frames of its
/// root motion evened out, and with what it holds in its hand. Keep one for each world, and use it on one thread.
/// </summary>
public sealed class Poses : IDisposable
{
    private readonly PosesHandle handle;
    private Pose[] bodies = [];
    private Frame[] parts = [];
    private nuint bodyCount;

    /// <summary>With no bodies yet.</summary>
    public Poses() => acm_poses_new(out handle).Check();

    /// <summary>The delay to draw with after <see cref="World.Advance"/>, which is 1/30 s.</summary>
    public static double AdvanceDelay { get; } = acm_poses_advance_delay();

    /// <summary>Every body of the last update, in order of creation. The next update overwrites them.</summary>
    public ArraySegment<Pose> Bodies => new(bodies, 0, (int)bodyCount);

    /// <summary>The parts of one of those, in the axes of its position.</summary>
    public ArraySegment<Frame> PartsOf(in Pose pose) => new(parts, (int)pose.FirstPart, (int)pose.PartCount);

    /// <summary>
    /// Poses every body as it was so many seconds before the world's time. After <see cref="World.Advance"/>, give
    /// <see cref="AdvanceDelay"/>. With <see cref="World.Tick"/>, give a tick's length less the time since the last.
    /// It allocates only when there are more bodies or parts than ever before.
    /// </summary>
    public void Update(World world, double delay)
    {
        acm_poses_update(handle, world.Handle, delay).Check();
        Status status;
        while ((status = acm_poses_bodies(handle, bodies, Count(bodies), out bodyCount)) == Status.ShortBuffer)
            bodies = new Pose[2 * bodyCount];
        status.Check();
        while ((status = acm_poses_parts(handle, parts, Count(parts), out var partCount)) == Status.ShortBuffer)
            parts = new Frame[2 * partCount];
        status.Check();
    }

    /// <summary>Forgets every body, so that the next update draws each just where it is, as after a seek.</summary>
    public void Clear()
    {
        acm_poses_clear(handle).Check();
        bodyCount = 0;
    }

    /// <inheritdoc/>
    public void Dispose() => handle.Dispose();
}
