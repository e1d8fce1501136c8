using static AcMotion.Native;

namespace AcMotion;

public partial class World
{
    // A buffer that is too short means saving twice.
    private int lastSaveLength;

    /// <summary>
    /// The state of the world or the mirror as bytes, which load in any process, on any platform and in any later release.
    /// They hold ids and no game data.
    /// </summary>
    public byte[] Save()
    {
        var bytes = Buffer<byte>.Read(lastSaveLength + lastSaveLength / 8, b => acm_world_save(Handle, b.Items, b.Capacity, out b.Count));
        lastSaveLength = bytes.Length;
        return bytes;
    }

    /// <summary>
    /// Replaces its state with one that was saved. It then goes on bit for bit as the saved one would, and the saved ids hold.
    /// </summary>
    /// <exception cref="AcMotionException">
    /// <see cref="Status.BadSave"/> if the bytes are cut short, damaged, of a later version or for other game files. It is then as it was.
    /// </exception>
    public void Load(byte[] saved) => acm_world_load(Handle, saved, Count(saved)).Check();
}
