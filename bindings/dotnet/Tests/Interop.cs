using System.Linq.Expressions;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading.Tasks;

namespace AcMotion.Tests;

public class Interop : Scene
{
    /// <summary>Every function of the header, in its form with arrays.</summary>
    internal static readonly MethodInfo[] Functions = typeof(Native).GetMethods(BindingFlags.Static | BindingFlags.NonPublic)
        .Where(function => function.IsAssembly && function.Attributes.HasFlag(MethodAttributes.PinvokeImpl))
        .ToArray();

    // This also shows that every declaration names an exported function and can be marshalled.
    public void EveryFunctionRefusesNullAndStaleHandles()
    {
        var freed = new World(Assets);
        var stale = freed.Handle.DangerousGetHandle();
        freed.Dispose();
        var functions = Functions.Where(function => function.GetParameters().Any(IsHandle)).ToArray();

        Expect(functions.Length > 90);
        foreach (var function in functions)
            foreach (var raw in new[] { IntPtr.Zero, stale })
            {
                // Compiled, because Mono cannot pass a Vector3 to native code through Invoke.
                var call = Expression.Call(function, function.GetParameters().Select(it => Argument(it, raw)));
                var status = Expression.Lambda<Func<Status>>(call).Compile()();
                if (status != Status.BadHandle)
                    throw new Exception($"{function.Name} gave {status}");
            }
    }

    public void FailuresAreExceptionsWithTheEnginesMessage()
    {
        var missing = Throws<AcMotionException>(() => Assets.Open("no such földer"));
        Expect(missing.Status == Status.BadFile && missing.Message.Contains("no such földer"));
        Throws<ArgumentException>(() => Assets.Open("demo\0more"));
        Throws<InvalidOperationException>(() => default(Body).StopAll());
        Expect(Throws<AcMotionException>(() => Player.GetPose(new Frame[2])).Status == Status.ShortBuffer);

        Player.Remove();
        Expect(Throws<AcMotionException>(() => Player.Jump(1)).Status == Status.StaleBody);
        World.Dispose();
        World.Dispose();
        Throws<ObjectDisposedException>(() => Player.Jump(1));
    }

    public void RotationsAgreeWithSystemNumerics()
    {
        var east = Start.WithHeading(90);
        Near(Vector3.Transform(Vector3.UnitY, east.Rotation).X, 1, 1e-6);
        Near(east.Heading, 90, 1e-4);
        Near(Vector3.Transform(Vector3.UnitY, new Frame { Origin = Vector3.UnitX, Rotation = east.Rotation }.ToMatrix()).X, 2, 1e-6);
        Expect(new Position(0xA9B40001, new Vector3(1, 2, 3)).ToString() == "0xA9B40001 [1 2 3] 1 0 0 0");
    }

    public void NamesAndVersionsComeFromTheLibrary()
    {
        Expect(Motions.Parse("RunForward") == Motion.RunForward && Motions.Name((Motion)0x1300007D) == "BowDeep");
        var motions = Enum.GetValues(typeof(Motion)).Cast<Motion>().Where(motion => motion != Motion.None).ToArray();
        Expect(motions.Length == 412 && motions.All(motion => motion.ToString() == Motions.Name(motion)));
        Expect(Assets.LibraryVersion.StartsWith(typeof(Assets).Assembly.GetName().Version!.ToString(3)));
        Expect(Assets.GetFaults().Length == 0);
    }

    public void ThreadsShareAWorld()
    {
        using var mover = Mover.Human();
        var alone = World.Resolve(mover, Hall, new Vector3(-20, 0, 0)).Position;
        Parallel.For(0, 200, _ => Expect(World.Resolve(mover, Hall, new Vector3(-20, 0, 0)).Position.Equals(alone)));
    }

    private static bool IsHandle(ParameterInfo parameter) => parameter.ParameterType.IsSubclassOf(typeof(SafeHandle));

    private static Expression Argument(ParameterInfo parameter, IntPtr raw)
    {
        var type = parameter.ParameterType;
        if (IsHandle(parameter))
            return Expression.Call(typeof(Handle), nameof(Handle.Adopt), [type], Expression.Constant(raw));
        if (parameter.Name == "location" && type == typeof(byte[]))
            return Expression.Constant(Native.Utf8("42.1N 33.6E"));
        return Expression.Default(type.IsByRef ? type.GetElementType()! : type);
    }
}
