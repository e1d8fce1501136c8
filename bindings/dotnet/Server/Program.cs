// A server whose 200 monsters notice, chase and shoot at refereed players, in the town of tests/conformance/world.
// crates/acmotion-ffi/examples/monsters is the same loop in Rust, and prints the same hash.

using System.Diagnostics;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using AcMotion;
using Sample;

// Ticks that are not measured, in which the runtime compiles the generic code that the loop uses.
const int WarmUp = 150;

if (args.Length is < 2 or > 3 || !int.TryParse(args[1], out var lastTick))
{
    Console.Error.WriteLine("usage: Server FOLDER LAST_TICK [STATE_FILE]");
    Console.Error.WriteLine("It starts from the state file if that exists, and writes it when it stops.");
    return 2;
}
var stateFile = args.ElementAtOrDefault(2);

// At a method's first call the runtime compiles or binds it, which can allocate. Have that done now, for the rare ones too.
const BindingFlags All = BindingFlags.DeclaredOnly | BindingFlags.Static | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
foreach (var method in typeof(World).Assembly.GetTypes().Append(typeof(Server)).SelectMany(type => type.GetMethods(All)))
{
    if (method.Attributes.HasFlag(MethodAttributes.PinvokeImpl))
        Marshal.Prelink(method);
    else if (!method.ContainsGenericParameters && !method.IsAbstract)
        RuntimeHelpers.PrepareMethod(method.MethodHandle);
}

try
{
    using var assets = Assets.Open(args[0]);
    using var server = new Server(assets);
    if (File.Exists(stateFile))
    {
        server.Load(stateFile);
        Console.WriteLine($"restored at tick {server.Ticks}");
    }

    server.RunUntil(Math.Min(server.Ticks + WarmUp, lastTick));
    var garbage = GC.GetAllocatedBytesForCurrentThread();
    var (timedTicks, start) = (lastTick - server.Ticks, Stopwatch.GetTimestamp());
    server.RunUntil(lastTick);
    var elapsed = Stopwatch.GetElapsedTime(start);
    garbage = GC.GetAllocatedBytesForCurrentThread() - garbage;

    if (stateFile is not null)
        server.Save(stateFile);
    Console.WriteLine(server);
    if (timedTicks > 0)
    {
        Console.WriteLine($"the loop allocated {garbage} bytes");
        Console.WriteLine(FormattableString.Invariant($"a tick took {elapsed.TotalMicroseconds / timedTicks:F1} microseconds"));
    }
    return 0;
}
catch (Exception error) when (error is AcMotionException or IOException or InvalidDataException or UnauthorizedAccessException)
{
    Console.Error.WriteLine($"error: {error.Message}");
    return 1;
}
