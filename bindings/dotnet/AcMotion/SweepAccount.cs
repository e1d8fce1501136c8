using static AcMotion.Native;

namespace AcMotion;

/// <summary>All that happened in one sweep, step by step. It says why something stopped.</summary>
public sealed class SweepAccount
{
    private readonly string[] texts;
    private readonly Vector3[][] outlines;

    // It copies all at once, so that the caller has nothing to dispose.
    internal SweepAccount(AccountHandle handle)
    {
        using (handle)
        {
            Steps = Buffer<SweepStep>.Read(0, b => acm_account_steps(handle, b.Items, b.Capacity, out b.Count));
            var indices = Enumerable.Range(0, Steps.Length).Select(index => (uint)index).ToArray();
            texts = Array.ConvertAll(indices, at => Text(b => acm_account_step_text(handle, at, b.Items, b.Capacity, out b.Count)));
            outlines = Array.ConvertAll(indices, at =>
                Buffer<Vector3>.Read(0, b => acm_account_step_outline(handle, at, b.Items, b.Capacity, out b.Count)));
        }
    }

    /// <summary>Its steps, in order.</summary>
    public SweepStep[] Steps { get; }

    /// <summary>The step with an index, in plain words.</summary>
    public string Describe(int index) => texts[index];

    /// <summary>The corners of the polygon that a step met, if any, in the same axes as its position.</summary>
    public Vector3[] OutlineOf(int index) => outlines[index];

    /// <summary>Every step in plain words, one on each line.</summary>
    public override string ToString() => string.Join("\n", texts);
}

public partial class World
{
    /// <summary>As <see cref="Resolve"/>, with an account of all that happened on the way.</summary>
    public Resolved Explain(Mover mover, Position from, Vector3 by, out SweepAccount account)
    {
        account = new(acm_world_explain(Handle, mover.Handle, from, by, out var resolved, out var handle).Then(handle));
        return resolved;
    }
}

public readonly partial struct Body
{
    /// <summary>Whether its sweeps record what they meet, for <see cref="GetLastSweep"/>. It changes no result.</summary>
    public void Explain(bool on) => acm_body_explain(Handle, Id, on).Check();

    /// <summary>Its latest sweep. That has no steps unless <see cref="Explain"/> is on, nor after a tick in which it kept still.</summary>
    public SweepAccount GetLastSweep() => new(acm_body_last_sweep(Handle, Id, out var handle).Then(handle));
}
