namespace AcMotion.Tests;

public class Saving : Scene
{
    private static void Play(World world, Followers followers, int ticks)
    {
        using var navigator = new Navigator(world, BodyDef.Human);
        for (var tick = 0; tick < ticks; tick++, world.Tick(1f / 30))
            followers.Update(navigator, world);
    }

    public void AWorldAndItsFollowersGoOnFromBytes()
    {
        using var followers = new Followers();
        followers.GoTo(Player, Cellar);
        Play(World, followers, 60);

        using var later = new World(Assets.Demo());
        using var laterFollowers = new Followers();
        later.Load(World.Save());
        laterFollowers.Load(followers.Save());
        Play(World, followers, 900);
        Play(later, laterFollowers, 900);

        Expect(later.Hash == World.Hash && later.Save().SequenceEqual(World.Save()));
        Expect(later[Player.Id].Position.OffsetTo(Cellar).Length() < 0.6);
    }

    public void ABadSaveIsRefusedAndChangesNothing()
    {
        var saved = World.Save();
        Player.Jump(1);
        var before = World.Save();
        var error = Throws<AcMotionException>(() => World.Load(saved.Take(100).ToArray()));
        Expect(error.Status == Status.BadSave && error.Message.Contains("cut short"));
        Expect(World.Save().SequenceEqual(before));

        using var mirror = new Mirror(Assets);
        Expect(Throws<AcMotionException>(() => mirror.Load(saved)).Message.Contains("of a world, not of a mirror"));
    }

    public void ARefereeKeepsItsBudget()
    {
        using var mover = Mover.Of(Player);
        using var referee = new Referee(mover, new Skills(100, 100), 0, Start);
        Expect(referee.Judge(World, 0.1, Shifted(Start, 0, 4)).IsAccepted);
        using var later = Referee.FromSaved(referee.Save());
        Expect(later.Judge(World, 0.2, Shifted(Start, 0, 8)).Check.Verdict == Verdict.TooFast);
        Expect(later.Judge(World, 0.2, Shifted(Start, 0, 4.5f)).IsAccepted);
    }

    public void AMirrorKeepsItsPlayer()
    {
        using var mirror = new Mirror(Assets) { PlayerId = 0x50000001 };
        using var later = new Mirror(Assets);
        later.Load(mirror.Save());
        Expect(later.PlayerId == 0x50000001);
    }
}
