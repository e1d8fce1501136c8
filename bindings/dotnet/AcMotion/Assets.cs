using static AcMotion.Native;

namespace AcMotion;

/// <summary>The game's data. Any number of worlds and sequencers share it.</summary>
public sealed partial class Assets : IDisposable
{
    /// <summary>The player's figure.</summary>
    public const uint HumanSetup = ACM_HUMAN_SETUP;

    /// <summary>The player's motions.</summary>
    public const uint HumanMotionTable = ACM_HUMAN_MOTION_TABLE;

    internal readonly AssetsHandle Handle;

    private Assets(AssetsHandle handle)
    {
        // Two plugins in one process can bring different releases, and the first to load wins.
        if (acm_abi_version() < ACM_ABI_VERSION)
            throw new NotSupportedException($"The native library, {LibraryVersion}, is older than this assembly.");
        Handle = handle;
    }

    /// <summary>The release of the native library that is loaded.</summary>
    public static string LibraryVersion => Text(acm_version());

    /// <summary>Opens the DAT files in a folder. A running game can hold them too.</summary>
    public static Assets Open(string folder) => new(acm_assets_open(Utf8(folder), out var handle).Then(handle));

    /// <summary>Builds the demo world, which needs no game files.</summary>
    public static Assets Demo() => new(acm_assets_demo(out var handle).Then(handle));

    /// <summary>How the files number the motions, and so how their server does.</summary>
    public Numbering Numbering => acm_assets_numbering(Handle, out var numbering).Then(numbering);

    /// <summary>The bad records that have been met and left out so far.</summary>
    public string[] GetFaults() =>
        Text(b => acm_assets_faults(Handle, b.Items, b.Capacity, out b.Count))
            .Split(['\n'], StringSplitOptions.RemoveEmptyEntries);

    /// <summary>Sets roughly how many bytes of landblocks stay baked when no body is near them. No result changes.</summary>
    public void SetMemoryBudget(ulong bytes) => acm_assets_set_memory_budget(Handle, bytes).Check();

    /// <summary>The id of the wave that a hook plays, if any. A sound table of 0 means the setup's own.</summary>
    public uint? Wave(Hook hook, uint setup, uint soundTable = 0) =>
        acm_assets_wave(Handle, hook, setup, soundTable, out var wave).Then(wave != 0, wave);

    /// <summary>Lets go of the data. Whatever was made from it keeps working.</summary>
    public void Dispose() => Handle.Dispose();
}
