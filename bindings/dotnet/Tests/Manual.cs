using System.IO;

namespace AcMotion.Tests;

/// <summary>The manual's short pieces of C#, each with enough round it to run.</summary>
public class Manual : Scene
{
#if !NETFRAMEWORK
    public void ALoopWithNoGarbage()
    {
        var world = World;
        Player.Jump(1);

        var (ids, states, events) = (new ulong[1000], new BodyState[1000], new Event[4000]);
        while (world.Time < 10)
        {
            world.Tick(1f / 30);
            var bodyCount = world.GetStates(ids.AsSpan(0, world.GetBodies(ids)), states);
            foreach (ref var happened in events.AsSpan(0, world.GetEvents(events)))
                if (happened.Kind == EventKind.Landed)
                    world[happened.Body].Press(Motion.Cheer);
        }

        Expect(ids[0] == Player.Id && states[0].Position.Equals(Player.Position));
    }

    public void SavingAServer()
    {
        var (world, followers, path) = (World, new Followers(), Path.GetTempFileName());

        using (var file = File.Create(path + ".new"))
        {
            var writer = new BinaryWriter(file);
            foreach (var part in new[] { world.Save(), followers.Save() })
            {
                writer.Write(part.Length);
                writer.Write(part);
            }
            file.Flush(flushToDisk: true);
        }
        File.Move(path + ".new", path, overwrite: true);

        world = new World(Assets);
        using (var reader = new BinaryReader(File.OpenRead(path)))
        {
            world.Load(reader.ReadBytes(reader.ReadInt32()));
            followers.Load(reader.ReadBytes(reader.ReadInt32()));
        }

        File.Delete(path);
        Expect(world.Hash == World.Hash);
    }
#endif

    public void Messages()
    {
        var player = Player;
        using var client = new Mirror(Assets);
        client.Receive(new WireMessage
        {
            Kind = MessageKind.CreateObject, ObjectId = 0x50000001, Position = Start, PhysicsState = 0x400,
            Description = { Setup = Assets.HumanSetup, MotionTable = Assets.HumanMotionTable },
        }.ToBytes());
        client.PlayerId = 0x50000001;
        client.Player!.Value.Press(Motion.WalkForward, Hold.Run);
        var bytes = client.TakeOutgoing()!;

        var received = WireMessage.Decode(bytes);
        if (received.Kind == MessageKind.MoveToState)
            player.ApplyKeys(received.ToKeyState());

        var update = new WireMessage
        {
            Kind = MessageKind.UpdateMotion,
            ObjectId = 0x50000001,
            Seqs = { Instance = 1, Movement = 2 },
            Movement = { Kind = MovementKind.Interpreted, State = player.State.Motion },
        };
        byte[] reply = update.ToBytes();            // or update.Encode(span)

        Expect(WireMessage.Decode(reply).ToMotionState().Forward == Motion.RunForward);
    }

    public void WhyDidItStop()
    {
        var world = World;
        var player = Player;
        using var mover = Mover.Human();
        var from = Hall;
        var by = new Vector3(-20, 0, 0);

        world.Explain(mover, from, by, out var account);    // as Resolve
        Console.WriteLine(account);                         // a line for each step

        player.Explain(true);
        world.Tick(1f / 30);
        Console.WriteLine(player.GetLastSweep());

        Expect(account.ToString().Contains("a wall"));
    }
}
