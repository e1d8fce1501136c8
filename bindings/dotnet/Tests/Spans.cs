#if !NETFRAMEWORK
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace AcMotion.Tests;

public class Spans : Scene
{
    // A span goes to the library as it lies in memory, with no marshalling.
    public void EveryStructLiesInMemoryAsItDoesInC()
    {
        var structs = Interop.Functions.SelectMany(function => function.GetParameters()).Select(it => it.ParameterType)
            .Where(type => type.IsArray).Select(type => type.GetElementType()!)
            .Where(type => type is { IsPrimitive: false, IsEnum: false }).Distinct().ToArray();
        Expect(structs.Length > 15);
        foreach (var type in structs)
            typeof(Spans).GetMethod(nameof(CompareLayouts), BindingFlags.Static | BindingFlags.NonPublic)!.MakeGenericMethod(type).Invoke(null, null);
    }

    public void BulkReadsGiveWhatSingleOnesDo()
    {
        var others = Enumerable.Range(1, 3).Select(n => World.Spawn(BodyDef.Human, Shifted(Start, -2 * n, 0))).ToArray();
        others[1].Remove();
        Player.Jump(1);
        others[2].Jump(0.5f);
        World.Tick(1f / 30);

        var (ids, states, events) = (new ulong[8], new BodyState[8], new Event[8]);
        Expect(World.BodyCount == 3 && World.GetBodies(ids) == 3 && World.GetStates(ids.AsSpan(0, 3), states) == 3);
        Expect(World.GetBodies().Select(body => body.State).SequenceEqual(states.Take(3)));
        Expect(World.EventCount >= 2 && World.GetEvents().SequenceEqual(events.Take(World.GetEvents(events))));
    }

    public void ARefusedReadWritesNothing()
    {
        var (gone, states) = (World.Spawn(BodyDef.Human, Hall), new BodyState[2]);
        Expect(Throws<AcMotionException>(() => World.GetStates([Player.Id, gone.Id], states.AsSpan(0, 1))).Status == Status.ShortBuffer);
        Expect(Throws<AcMotionException>(() => World.GetBodies([])).Status == Status.ShortBuffer);
        gone.Remove();
        Expect(Throws<AcMotionException>(() => World.GetStates([Player.Id, gone.Id], states)).Status == Status.StaleBody);
        Expect(states[0].Setup == 0 && World.GetStates([], []) == 0);
    }

    public void AGameLoopMakesNoGarbage()
    {
        using var figure = new Sequencer(Assets);
        using var mirror = new Mirror(Assets);
        using var followers = new Followers();
        using var navigator = new Navigator(World, BodyDef.Human);
        followers.GoTo(Player, Hall);
        figure.SetCycle(Motion.NonCombat, Motion.RunForward);
        var (ids, states, events, news) = (new ulong[1], new BodyState[1], new Event[16], new FollowEvent[1]);
        var (parts, hooks, bytes) = (new Frame[64], new Hook[8], new byte[1024]);
        var (eventCount, hookCount) = (0, 0);
        void Step()
        {
            followers.Update(navigator, World, news);
            World.Tick(1f / 30);
            figure.Advance(1f / 30);
            World.GetStates(ids.AsSpan(0, World.GetBodies(ids)), states);
            eventCount += World.GetEvents(events.AsSpan(0, World.EventCount));
            hookCount += figure.GetHooks(hooks);
            Expect(Player.GetPose(parts.AsSpan()) == figure.GetPose(parts.AsSpan()));
            var length = new WireMessage { Kind = MessageKind.UpdatePosition, ObjectId = 7, Position = states[0].Position }.Encode(bytes);
            Expect(WireMessage.Decode(bytes.AsSpan(0, length)).Position.Origin == Player.Position.Origin);
            mirror.Receive(bytes.AsSpan(0, length));
            mirror.TakeOutgoing(bytes);
        }

        Step();
        var before = GC.GetAllocatedBytesForCurrentThread();
        for (var tick = 0; tick < 150; tick++)
            Step();
        Expect(GC.GetAllocatedBytesForCurrentThread() == before);
        Expect(eventCount > 0 && hookCount > 0);
    }

    private static void CompareLayouts<T>() where T : struct
    {
        Expect(Unsafe.SizeOf<T>() == Marshal.SizeOf<T>());
        foreach (var field in typeof(T).GetFields(BindingFlags.Instance | BindingFlags.Public))
        {
            var value = new T[1];
            MemoryMarshal.AsBytes(value.AsSpan())[(int)Marshal.OffsetOf<T>(field.Name)] = 1;
            if (field.GetValue(value[0])!.Equals(field.GetValue(default(T))))
                throw new Exception($"{typeof(T).Name}.{field.Name} is not where C has it");
        }
    }
}
#endif
