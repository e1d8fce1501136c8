namespace AcMotion.Tests;

public class Accounts : Scene
{
    public void AnAccountNamesTheWallThatStoppedAMove()
    {
        using var mover = Mover.Human();
        var by = new Vector3(-20, 0, 0);
        var end = World.Explain(mover, Hall, by, out var account);

        Expect(end.Equals(World.Resolve(mover, Hall, by)) && account.Steps[0].Response == SweepResponse.Clear);
        var wall = Array.FindLastIndex(account.Steps, step => step.Polygon >= 0);
        Expect(account.Steps[wall].Obstacle.Equals(end.Obstacle) && account.Describe(wall).Contains("polygon"));
        Expect(account.OutlineOf(wall).Length >= 3 && account.OutlineOf(0).Length == 0);
        foreach (var corner in account.OutlineOf(wall))
            Near(end.Position.Origin.X - corner.X, 0.48, 0.5);
        Expect(account.ToString().Split('\n').Length == account.Steps.Length);
    }

    public void ABodyKeepsAnAccountOnlyWhenAsked()
    {
        var blocker = World.Spawn(new BodyDef(BodyKind.Creature, Assets.HumanSetup), Shifted(Start, 0, 4));
        Player.Press(Motion.WalkForward, Hold.Run);
        Wait(World, 0.2f);
        Expect(Player.GetLastSweep().Steps.Length == 0);

        Player.Explain(true);
        while (World.Time < 3 && !World.GetEvents().Any(it => it.Kind == EventKind.Touched))
            World.Tick(1f / 30);
        Expect(Player.GetLastSweep().Steps.Any(step => step.Obstacle.Body == blocker.Id));
    }
}
