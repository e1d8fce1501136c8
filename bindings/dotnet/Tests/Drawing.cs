namespace AcMotion.Tests;

public class Drawing : Scene
{
    private const uint Sword = 0x02000002;

    public void ARunnerIsDrawnEvenlyWithItsSwordInHand()
    {
        var sword = World.Spawn(new BodyDef(BodyKind.Object, Sword), Hall);
        sword.Attach(Player, location: 1, placement: 1);
        Expect(sword.Holder is { Location: 1 } holder && holder.Body == Player && Player.Holder is null);
        Throws<AcMotionException>(() => Player.Attach(sword, 1, 1));
        Player.Press(Motion.WalkForward, Hold.Run);

        using var poses = new Poses();
        var places = new Vector3[200];
        for (var frame = 0; frame < places.Length; frame++)
        {
            World.Advance(1.0 / 144);
            poses.Update(World, Poses.AdvanceDelay);
            Pose runner = poses.Bodies.First(), held = poses.Bodies.Last();
            var hand = Vector3.Transform(poses.PartsOf(runner).Last().Origin, runner.Position.Rotation);
            Near(Vector3.Distance(runner.Position.Origin + hand, held.Position.Origin), 0.06, 1e-3);
            Expect(held is { Setup: Sword, FirstPart: 15, PartCount: 1 });
            places[frame] = runner.Position.Origin;
        }
        var moves = places.Zip(places.Skip(1), Vector3.Distance).Skip(100).ToArray();
        Expect(moves.Min() > 0.03 && moves.Max() < 1.02 * moves.Min());

        sword.Detach();
        Expect(sword.Holder is null && Assets.Wave(new Hook { Kind = 1, Id = 0x0A000001 }, Sword) == 0x0A000001);
    }

    public void AMirrorKeepsAnObjectsLooks()
    {
        using var mirror = new Mirror(Assets);
        const uint id = 0x80000001, holder = 0x80000002;
        // Part 2 is model 3. It has a sound table, a setup and a holder, and its name is "Axe".
        uint[] words = [0xF745, id, 0x01000011, 0x00000302, 0x821, 0, 0x20000014, Sword, holder, 1, 0, 0, 0, 0, 0, 0, 0x78410003, 0x65];
        Expect(mirror.Receive([.. words.SelectMany(BitConverter.GetBytes)]) == Outcome.Applied);
        Expect(mirror.LooksOf(id) is { SoundTable: 0x20000014, Holder: holder, Location: 1, HeldBody: 0 });
        Expect(mirror.ChangesOf(id).Single() is { Kind: ChangeKind.Part, Part: 2, Id: 0x01000003 });
        Wait(mirror, 4);
        Expect(mirror.NameOf(id) == "Axe" && mirror.GetWarnings().Single().Contains("0x80000002"));
    }
}
