// It tests the native library, so one runtime is enough.
#if !NETFRAMEWORK
using System.Collections.Generic;
using System.Linq.Expressions;
using System.Reflection;
using System.Runtime.InteropServices;

namespace AcMotion.Tests;

/// <summary>Finds every number in every function's arguments, so a new function is covered once it is declared.</summary>
public class NotFinite : Scene
{
    private static readonly double[] Bad = [double.NaN, double.PositiveInfinity, double.NegativeInfinity];

    /// <summary>Fields that their call does not read.</summary>
    private static readonly string[] Unread = ["acm_assets_wave hook.", " walker.Friction", " walker.Elasticity"];

    /// <summary>Fields in which infinity means never.</summary>
    private static readonly string[] MayBeInfinite = [" how.FailDistance", " how.RunBeyond"];

    private readonly Dictionary<Type, object> handles = [];
    private readonly Body other;

    public NotFinite()
    {
        other = World.Spawn(BodyDef.Human, Shifted(Start, 3, 0));
        var door = new Fixture { Kind = FixtureKind.Door, Setup = Assets.HumanSetup, Position = Hall, Scale = 1 };
        object[] owners =
        [
            Assets, World, Mover.Human(), new Sequencer(Assets), new Poses(), new Followers(), new Route(Start, Hall),
            new Navigator(World, BodyDef.Human, door), new Referee(Mover.Human(), new Skills(100, 100), 0, Start),
        ];
        foreach (var owner in owners)
            foreach (var field in owner.GetType().GetFields(BindingFlags.Instance | BindingFlags.NonPublic))
                if (field.GetValue(owner) is SafeHandle handle)
                    handles[handle.GetType()] = handle;
    }

    public void EveryFunctionRefusesNaNAndInfinityAndChangesNothing()
    {
        var (functions, numbers, faults) = (0, 0, new List<string>());
        foreach (var function in Interop.Functions)
        {
            var parameters = function.GetParameters();
            // A referee refuses a client's numbers by its verdict: see Refereeing.
            if (function.Name.StartsWith("acm_referee_judge") || !parameters.Any(it => !it.IsOut && HasNumbers(it.ParameterType)))
                continue;
            functions++;
            var (call, good) = (Compile(function), parameters.Select(it => Good(function, it)).ToArray());
            var hash = World.Hash;
            foreach (var parameter in parameters.Where(it => !it.IsOut))
                foreach (var bad in Bad)
                    foreach (var (path, spoiled) in Spoil($"{function.Name} {parameter.Name}", good[parameter.Position]!, bad))
                    {
                        if (Unread.Any(path.Contains) || (bad > 0 && MayBeInfinite.Any(path.EndsWith)))
                            continue;
                        numbers += double.IsNaN(bad) ? 1 : 0;
                        var status = call([.. good.Select((it, at) => at == parameter.Position ? spoiled : it)]);
                        if (status != Status.InvalidArgument)
                            faults.Add($"{path} = {bad} gave {status}");
                    }
            if (World.Hash != hash)
                faults.Add($"{function.Name} changed the world");
            // Or the refusals above would prove nothing.
            if (call(good) is var usual and not Status.Ok)
                faults.Add($"{function.Name} gave {usual} for good arguments: {Native.Text(Native.acm_last_error())}");
        }
        if (faults.Count > 0)
            throw new Exception(string.Join("\n", faults));
        Console.WriteLine($"{functions} functions refuse NaN and infinity in each of {numbers} numbers");
        Expect(functions > 50);
    }

    private static FieldInfo[] Fields(Type type) => type.IsPrimitive || type.IsEnum || !type.IsValueType ? [] : type.GetFields(BindingFlags.Instance | BindingFlags.Public);

    private static bool HasNumbers(Type type) =>
        type == typeof(float) || type == typeof(double) || (type.IsArray && HasNumbers(type.GetElementType()!))
        || Fields(type).Any(field => HasNumbers(field.FieldType));

    /// <summary>A copy of a value for each of its numbers, with that one bad.</summary>
    private static IEnumerable<(string Path, object Spoiled)> Spoil(string path, object value, double bad)
    {
        if (value is float or double)
            yield return (path, Convert.ChangeType(bad, value.GetType()));
        if (value is Array { Length: > 0 } array)
            foreach (var (inner, spoiled) in Spoil(path + "[0]", array.GetValue(0)!, bad))
            {
                var copy = (Array)array.Clone();
                copy.SetValue(spoiled, 0);
                yield return (inner, copy);
            }
        foreach (var field in Fields(value.GetType()))
            foreach (var (inner, spoiled) in Spoil($"{path}.{field.Name}", field.GetValue(value)!, bad))
            {
                var copy = System.Runtime.CompilerServices.RuntimeHelpers.GetObjectValue(value)!;
                field.SetValue(copy, spoiled);
                yield return (inner, copy);
            }
    }

    /// <summary>Outputs get a place of their own, and lists for the library to fill get room.</summary>
    private static Func<object?[], Status> Compile(MethodInfo function)
    {
        var given = Expression.Parameter(typeof(object[]));
        var arguments = function.GetParameters().Select(it => it.ParameterType.IsByRef
            ? Expression.Default(it.ParameterType.GetElementType()!)
            : (Expression)Expression.Convert(Expression.ArrayIndex(given, Expression.Constant(it.Position)), it.ParameterType));
        return Expression.Lambda<Func<object?[], Status>>(Expression.Call(function, arguments), given).Compile();
    }

    private object? Good(MethodInfo function, ParameterInfo parameter)
    {
        const int Room = 1024;
        var (type, name) = (parameter.ParameterType, parameter.Name!);
        if (type.IsByRef)
            return null;
        if (type.IsArray)
        {
            var list = Array.CreateInstance(type.GetElementType()!, parameter.IsOut ? Room : 1);
            list.SetValue(Good(type.GetElementType()!), 0);
            return list;
        }
        if (name == "mirror")
            return new Mirror(Assets).Handle;
        if (type == typeof(Position) && name is "to" or "place" or "destination")
            return Shifted(Start, 0, 2);
        return (function.Name, name) switch
        {
            (_, "capacity") => (nuint)Room,
            (_, "body") => Player.Id,
            (_, "target") when type == typeof(ulong) => other.Id,
            (_, "setup") => Assets.HumanSetup,
            (_, "motion_table") => Assets.HumanMotionTable,
            ("acm_shot_solve", "speed") => 20f,
            (_, "hint") => Start.Cell,
            (_, "landblock") => (ushort)(Start.Cell >> 16),
            (_, "child_count") => (nuint)0,
            ("acm_message_motion_state", "message") => new WireMessage
            {
                Kind = MessageKind.UpdateMotion, Movement = { Kind = MovementKind.Interpreted },
            },
            _ => Good(type),
        };
    }

    /// <summary>A value of which a call reads every field.</summary>
    private object Good(Type type)
    {
        static HeldKey Key(Motion motion) => new() { Motion = motion, Speed = 1 };
        object[] values =
        [
            0.1f, 0.1, (nuint)1, Start, new Vector3(0.5f, 0.5f, 0), Motion.WalkForward, new Skills(100, 100), BodyDef.Human,
            MoveParams.Default with { HasFinalHeading = true },
            new KeyState { Forward = Key(Motion.WalkForward), Sidestep = Key(Motion.SideStepLeft), Turn = Key(Motion.TurnLeft) },
            new MotionState
            {
                Forward = Motion.RunForward, ForwardSpeed = 1, Sidestep = Motion.SideStepRight, SidestepSpeed = 1,
                Turn = Motion.TurnRight, TurnSpeed = 1,
            },
            new MotionAction { Motion = Motion.Wave, Speed = 1 },
            new Fixture { Kind = FixtureKind.Object, Setup = Assets.HumanSetup, Position = Cellar, Scale = 1 },
            new WireMessage { Kind = MessageKind.MoveToState },
        ];
        return type.IsSubclassOf(typeof(SafeHandle))
            ? handles[type]
            : values.FirstOrDefault(value => value.GetType() == type) ?? Activator.CreateInstance(type)!;
    }
}
#endif
