using static AcMotion.Native;

namespace AcMotion;

/// <summary>Animates one figure, with no world: motions in, and poses, hooks and root motion out.</summary>
public sealed partial class Sequencer : IDisposable
{
    private readonly SequencerHandle handle;

    private Sequencer(SequencerHandle handle) => this.handle = handle;

    /// <summary>A figure at rest in its table's default stance.</summary>
    public Sequencer(Assets assets, uint setup = Assets.HumanSetup, uint motionTable = Assets.HumanMotionTable) =>
        acm_sequencer_new(assets.Handle, setup, motionTable, out handle).Check();

    /// <summary>What it is playing, and its last root motion.</summary>
    public SequencerState State => acm_sequencer_state(handle, out var state).Then(state);

    /// <summary>Another figure that is doing the same.</summary>
    public Sequencer Clone() => new(acm_sequencer_clone(handle, out var copy).Then(copy));

    /// <summary>Goes back to how it was made.</summary>
    public void Reset() => acm_sequencer_reset(handle).Check();

    /// <summary>Makes a motion the one cycle, if the table has it. A change of speed alone keeps the stride.</summary>
    public bool SetCycle(Motion stance, Motion motion, float speed = 1) =>
        acm_sequencer_set_cycle(handle, stance, motion, speed, out var accepted).Then(accepted);

    /// <summary>Plays what a server says: the stance, every channel, and the actions that are new.</summary>
    public void ApplyState(MotionState state, params MotionAction[] actions) =>
        acm_sequencer_apply_state(handle, state, actions, Count(actions)).Check();

    /// <summary>Queues an action, if the table has it.</summary>
    public bool PlayAction(Motion action, float speed = 1) =>
        acm_sequencer_play_action(handle, action, speed, out var accepted).Then(accepted);

    /// <summary>Multiplies the cycle's speed by a factor above 0. The cursor stays where it is.</summary>
    public void MultiplyCyclicFramerate(float factor) => acm_sequencer_multiply_cyclic_framerate(handle, factor).Check();

    /// <summary>Plays so many seconds.</summary>
    public void Advance(float dt) => acm_sequencer_advance(handle, dt).Check();

    /// <summary>Writes each part's frame, blended for drawing or as retail shows it, and returns how many.</summary>
    public int GetPose(Frame[] parts, bool blended = true) =>
        (int)acm_sequencer_pose(handle, blended, parts, Count(parts), out var count).Then(count);

    /// <summary>The hooks that the last advance fired, in order.</summary>
    public Hook[] GetHooks() => Buffer<Hook>.Read(0, b => acm_sequencer_hooks(handle, b.Items, b.Capacity, out b.Count));

    /// <summary>The seconds that a motion takes at speed 1, given in a stance while another is the cycle.</summary>
    public float? MotionLength(Motion stance, Motion from, Motion motion) =>
        acm_sequencer_motion_length(handle, stance, from, motion, out var found, out var seconds).Then(found, seconds);

    /// <summary>The seconds that one lap of a cycle takes at speed 1.</summary>
    public float? CycleLength(Motion stance, Motion cycle) =>
        acm_sequencer_cycle_length(handle, stance, cycle, out var found, out var seconds).Then(found, seconds);

    /// <inheritdoc/>
    public void Dispose() => handle.Dispose();
}
