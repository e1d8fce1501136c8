// Runs each public method of the test classes. A test framework would be a package to depend on.

using System.Reflection;
using System.Runtime.CompilerServices;

namespace AcMotion.Tests;

/// <summary>Each test gets a new demo world with one player in it.</summary>
public abstract class Scene
{
    protected static readonly Assets Assets = Assets.Demo();
    protected readonly World World = new(Assets);
    protected readonly Position Start, Hall, Cellar;
    protected readonly Body Player;

    protected Scene()
    {
        Start = World.Locate("0xA9B40023 [100 66 50.005]");
        Hall = World.Locate("0xA9B40101 [108 106 50.105]");
        Cellar = World.Locate("0xA9B4010A [108 107 46.805]");
        Player = World.Spawn(BodyDef.Human, Start);
    }

    protected static Position Shifted(Position position, float x, float y, float z = 0) =>
        position with { Origin = position.Origin + new Vector3(x, y, z) };

    protected static Event[] Wait(World world, float seconds) =>
        Enumerable.Range(0, (int)(seconds * 30)).SelectMany(_ => { world.Tick(1f / 30); return world.GetEvents(); }).ToArray();

    protected static void Expect(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds)
            throw new Exception($"line {line} is not so");
    }

    protected static void Near(double value, double wanted, double tolerance, [CallerLineNumber] int line = 0)
    {
        if (!(Math.Abs(value - wanted) <= tolerance))
            throw new Exception($"line {line}: {value} is not within {tolerance} of {wanted}");
    }

    protected static T Throws<T>(Action call, [CallerLineNumber] int line = 0) where T : Exception
    {
        try { call(); }
        catch (T error) { return error; }
        throw new Exception($"line {line} threw nothing");
    }

    private static int Main()
    {
        var tests = Assembly.GetExecutingAssembly().GetTypes().Where(type => type.IsSubclassOf(typeof(Scene)))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly))
            .ToArray();
        var failures = 0;
        foreach (var test in tests)
        {
            try { test.Invoke(Activator.CreateInstance(test.DeclaringType!), null); }
            catch (TargetInvocationException error)
            {
                failures++;
                Console.WriteLine($"FAILED {test.DeclaringType!.Name}.{test.Name}: {error.InnerException}");
            }
        }
        Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed on .NET {Environment.Version}");
        return failures == 0 && tests.Length > 0 ? 0 : 1;
    }
}
