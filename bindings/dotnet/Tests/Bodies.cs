namespace AcMotion.Tests;

public class Bodies : Scene
{
    public void AStateHasEveryFieldInItsPlace()
    {
        var def = BodyDef.Human with { Kind = BodyKind.Creature, Scale = 2, Skills = new Skills(7, 8, 0.5f), IsEthereal = true };
        var giant = World.Spawn(def, Shifted(Start, 5, 0));
        giant.TurnTo(180);
        var state = giant.State;

        Expect(state is { Kind: BodyKind.Creature, Setup: Assets.HumanSetup, MotionTable: Assets.HumanMotionTable, PartCount: 15 });
        Expect(state is { Scale: 2, Skills: { Run: 7, Jump: 8, Burden: 0.5f }, Motion.Stance: Motion.NonCombat });
        Expect(state is { OnGround: true, HasGravity: true, IsEthereal: true, IsSteering: true });
        Near(state.Height, 2 * Player.State.Height, 1e-6);
        Expect(World.GetBodies().SequenceEqual([Player, giant]));
    }

    public void KeysAndServerStatesMoveABodyAlike()
    {
        var skills = Player.State.Skills;
        var other = World.Spawn(BodyDef.Human, Shifted(Start, 3, 0));
        Player.ApplyKeys(new KeyState { RunKey = true, Forward = new HeldKey { Motion = Motion.WalkForward, Speed = 1 } });
        other.ApplyState(new MotionState { Forward = Motion.RunForward, ForwardSpeed = skills.EffectiveRunRate });
        Wait(World, 2);

        Near(Start.OffsetTo(Player.Position).Y, 8 * skills.EffectiveRunRate, 1);
        Near(Player.Position.OffsetTo(other.Position).Y, 0, 0.01);
    }

    public void ABodyIsSweptAndLaunched()
    {
        Expect(Player.Sweep(new Vector3(1, 2, 0)));
        Near((Start.OffsetTo(Player.Position) - new Vector3(1, 2, 0)).Length(), 0, 1e-3);
        Player.Launch(new Vector3(1, 2, 3));
        Expect(Player.State.Velocity == new Vector3(1, 2, 3));
    }

    public void AJumpTakesOffAndLands()
    {
        Expect(Player.ChargeJump());
        Wait(World, 1.1f);
        Expect(Player.ReleaseJump());
        Near(Player.State.Velocity.Z, Player.State.Skills.JumpSpeed(1), 1e-4);
        Expect(!Player.Jump(1));

        var landing = Wait(World, 3).First(it => it.Kind == EventKind.Landed);
        Expect(World[landing.Body] == Player && landing.Speed > 3);
    }

    public void AChaseArrivesOrLosesItsTarget()
    {
        var target = World.Spawn(BodyDef.Human, Shifted(Start, 0, 8));
        Player.MoveTo(target, MoveParams.Default with { Distance = 3, BetweenCylinders = false });
        Expect(Wait(World, 4).Any(it => it.Kind == EventKind.Arrived));
        Near(Player.Position.OffsetTo(target.Position).Length(), 3, 0.6);

        Player.MoveTo(target);
        target.Remove();
        Expect(Wait(World, 1).Single(it => it.Kind == EventKind.MoveFailed).Failure == MoveFailure.TargetLost);
    }

    public void ASnapshotRollsBack()
    {
        Player.Press(Motion.WalkForward);
        using var snapshot = World.Clone();
        Wait(World, 1);
        var later = World.Hash;

        World.Restore(snapshot);
        Expect(World.Time == 0 && World.Hash != later);
        Wait(World, 1);
        Expect(World.Hash == later);
    }

    public void ASequencerGivesPosesAndFootsteps()
    {
        using var figure = new Sequencer(Assets);
        Frame[] before = new Frame[15], after = new Frame[20];
        figure.GetPose(before);
        Expect(figure.SetCycle(Motion.NonCombat, Motion.RunForward) && !figure.SetCycle(Motion.Magic, Motion.Sleeping));
        figure.Advance(2);

        Expect(figure.GetPose(after) == 15 && !before.SequenceEqual(after.Take(15)));
        Expect(figure.GetHooks().Any(hook => hook is { Kind: 2, Id: > 0 }));
        Expect(figure.CycleLength(Motion.NonCombat, Motion.RunForward) > 0 && figure.CycleLength(Motion.Magic, Motion.Dead) is null);

        figure.Reset();
        figure.ApplyState(default, new MotionAction { Motion = Motion.Wave, Speed = 1 });
        Expect(figure.State is { IsBusy: true, PartCount: 15, Cycle: Motion.Ready });
    }

    public void AMirrorHearsAServerAndAnswers()
    {
        using var mirror = new Mirror(Assets);
        const uint id = 0x50000001;
        uint[] words = [0xF748, id, 4, Start.Cell];
        float[] place = [100, 66, 50.005f, 1, 0, 0, 0];
        byte[] position = [.. words.SelectMany(BitConverter.GetBytes), .. place.SelectMany(BitConverter.GetBytes), 0, 0, 1, 0, 0, 0, 0, 0];

        Expect(mirror.Player is null && mirror.Receive([1, 2, 3, 4]) == Outcome.NotMovement);
        mirror.PlayerId = id;
        Expect(mirror.Receive(position) == Outcome.Applied && mirror.Receive(position) == Outcome.Stale);
        var player = mirror.Player!.Value;
        Wait(mirror, 0.2f);
        while (mirror.TakeOutgoing() is not null) { }

        player.Press(Motion.WalkForward);
        Expect(BitConverter.ToUInt32(mirror.TakeOutgoing()!, 8) == 0xF61C && mirror.TakeOutgoing() is null);
        mirror.Receive([.. new uint[] { 0xF746, id }.SelectMany(BitConverter.GetBytes)]);
        Expect(mirror.IsLoginCompleteDue && BitConverter.ToUInt32(mirror.TakeLoginComplete()!, 8) == 0xA1);
        Expect(!mirror.IsLoginCompleteDue && mirror.TakeLoginComplete() is null);
        Expect(mirror.ObjectOf(player.Id) == id && mirror.Clone() is Mirror { PlayerId: id });
        Throws<AcMotionException>(() => mirror.Restore(World));
        mirror.LogOut();
        Expect(mirror.GetBodies().Length == 0);
    }
}
