using static AcMotion.Native;

namespace AcMotion;

/// <summary>The map and the bodies in it. Any thread may call it, and queries run side by side.</summary>
public partial class World : IDisposable
{
    internal readonly WorldHandle Handle;

    private protected World(WorldHandle handle) => Handle = handle;

    /// <summary>A world with every landblock of the assets and no bodies.</summary>
    public World(Assets assets) => acm_world_new(assets.Handle, out Handle).Check();

    /// <summary>The seconds that have passed in it.</summary>
    public double Time => acm_world_time(Handle, out var seconds).Then(seconds);

    /// <summary>A hash of the state of all bodies, which is the same in every language.</summary>
    public ulong Hash => acm_world_hash(Handle, out var hash).Then(hash);

    /// <summary>How many bodies it has.</summary>
    public int BodyCount => acm_world_bodies(Handle, [], 0, out var count).Length(count);

    /// <summary>How many things happened in the last tick.</summary>
    public int EventCount => acm_world_events(Handle, [], 0, out var count).Length(count);

    /// <summary>The body with an id, such as that of an event.</summary>
    public Body this[ulong id] => new(this, id);

    /// <summary>Adds a body, if there is room within 4 m.</summary>
    public Body Spawn(BodyDef def, Position at) => this[acm_world_spawn(Handle, def, at, out var id).Then(id)];

    /// <summary>Every body, in order of creation.</summary>
    public Body[] GetBodies() =>
        Array.ConvertAll(Buffer<ulong>.Read(0, b => acm_world_bodies(Handle, b.Items, b.Capacity, out b.Count)), id => this[id]);

    /// <summary>Steps every body exactly once, by 0 to 2 seconds. This suits a fixed rate.</summary>
    public void Tick(float dt) => acm_world_tick(Handle, dt).Check();

    /// <summary>Lets time pass, gathered into steps as retail does. This suits a frame rate that varies.</summary>
    public void Advance(double seconds) => acm_world_advance(Handle, seconds).Check();

    /// <summary>What happened in the last tick.</summary>
    public Event[] GetEvents() => Buffer<Event>.Read(0, b => acm_world_events(Handle, b.Items, b.Capacity, out b.Count));

    /// <summary>Steps on this many threads, with the same result. 0 means one for each core.</summary>
    public void SetThreads(uint threads) => acm_world_set_threads(Handle, threads).Check();

    /// <summary>Bakes the landblocks within so many metres now, so that no tick has to.</summary>
    public void LoadAround(Position position, float metres) => acm_world_load_around(Handle, position, metres).Check();

    /// <summary>Frees the landblocks that are over so many metres from every body. No result changes.</summary>
    public void UnloadBeyond(float metres) => acm_world_unload_beyond(Handle, metres).Check();

    /// <summary>A snapshot, in which bodies have the same ids. That of a mirror is a mirror.</summary>
    public World Clone()
    {
        acm_world_clone(Handle, out var copy).Check();
        return this is Mirror ? new Mirror(copy) : new World(copy);
    }

    /// <summary>Rolls back to a snapshot.</summary>
    public void Restore(World snapshot) => acm_world_restore(Handle, snapshot.Handle).Check();

    /// <inheritdoc/>
    public void Dispose() => Handle.Dispose();
}
