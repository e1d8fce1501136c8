namespace AcMotion.Tests;

public class Refereeing : Scene
{
    private Referee NewReferee()
    {
        using var mover = Mover.Of(Player);
        return new Referee(mover, new Skills(100, 100), 0, Start);
    }

    public void AnHonestRunIsAcceptedAndMakesNoGarbage()
    {
        using var referee = NewReferee();
        Expect(referee.Judge(World, 0.1, Start).IsAccepted);
#if !NETFRAMEWORK
        var before = GC.GetAllocatedBytesForCurrentThread();
#endif
        for (var step = 1; step < 9; step++)
            Expect(referee.Judge(World, 0.1 + 0.1 * step, Shifted(Start, 0, 0.5f * step)).IsAccepted);
#if !NETFRAMEWORK
        Expect(GC.GetAllocatedBytesForCurrentThread() == before);
#endif
    }

    public void ARefusalGivesItsReasonAndThePlaceToGoBackTo()
    {
        using var referee = NewReferee();
        var ruling = referee.Judge(World, 1, Hall);
        Expect(ruling is { IsAccepted: false, Check: { Verdict: Verdict.TooFast, Excess: > 10 } });
        Expect(ruling.Position.Origin == Start.Origin && referee.Why.StartsWith("too fast"));
        Expect(referee.Judge(World, 1, Start with { Cell = Start.Cell + 1 }).Check.Verdict == Verdict.WrongCell);
        Expect(referee.Judge(World, -1, Start).Check.Verdict == Verdict.OutOfOrder);
        Expect(referee.Judge(World, 1, Shifted(Start, float.NaN, 0)).Check.Verdict == Verdict.Absurd);
        Expect(referee.JudgeWithoutMap(1, Hall, onGround: true).Check.Verdict == Verdict.TooFast);
    }

    public void ARefereeGoesOnFromBytes()
    {
        using var referee = NewReferee();
        Expect(referee.Judge(World, 0, Shifted(Start, 0, 4)).IsAccepted);
        var saved = referee.Save();
        using var later = Referee.FromSaved(saved);
        var ruling = later.Judge(World, 0, Shifted(Start, 0, 5));
        Expect(ruling.Check.Verdict == Verdict.TooFast && ruling.Position.Origin.Y == 70);
        saved[40] ^= 1;
        Expect(Throws<AcMotionException>(() => Referee.FromSaved(saved)).Status == Status.BadSave);
    }

    public void TheServerTellsItOfTeleportsSkillsAndDoors()
    {
        using var referee = NewReferee();
        referee.Teleport(1, Hall);
        Expect(referee.Judge(World, 1.1, Shifted(Hall, 0.3f, 0)).IsAccepted);

        referee.Teleport(2, Start);
        referee.SetLateness(0);
        Expect(!referee.Judge(World, 2.1, Shifted(Start, 0, 3.5f)).IsAccepted);
        referee.SetSkills(2, new Skills(700, 100));
        Expect(referee.Judge(World, 2.1, Shifted(Start, 0, 3.5f)).IsAccepted);

        var crate = World.Spawn(new BodyDef(BodyKind.Object, Assets.HumanSetup), Shifted(Start, 0, 5));
        Expect(referee.Judge(World, 3, crate.Position).Check is { Verdict: Verdict.Blocked, Obstacle.Surface: Surface.Body });
        referee.DoorClosed(3, crate);
        Expect(referee.Judge(World, 3, crate.Position).IsAccepted);
    }
}
