namespace AcMotion.Tests;

public class Messages : Scene
{
    private const uint Id = 0x50000001;

    private WireMessage Created => new()
    {
        Kind = MessageKind.CreateObject, ObjectId = Id, Position = Start, PhysicsState = 0x400, Seqs = { Instance = 3 },
        Description = { Setup = Assets.HumanSetup, MotionTable = Assets.HumanMotionTable },
    };

    public void BytesAreThoseOfTheWire()
    {
        byte[] deleted = [0x47, 0xF7, 0, 0, 1, 0, 0, 0x50, 3, 0, 0, 0];
        var message = new WireMessage { Kind = MessageKind.DeleteObject, ObjectId = Id, Seqs = { Instance = 3 } };
        Expect(message.ToBytes().SequenceEqual(deleted) && WireMessage.Decode(deleted).Equals(message));
    }

    public void AServerTellsAClientWhatABodyDoes()
    {
        using var client = new Mirror(Assets);
        client.Receive(Created.ToBytes());
        Player.Press(Motion.WalkForward, Hold.Run);
        var update = new WireMessage
        {
            Kind = MessageKind.UpdateMotion, ObjectId = Id, Seqs = { Instance = 3, Movement = 1 },
            Movement = { Kind = MovementKind.Interpreted, State = Player.State.Motion },
        };
        Expect(client.Receive(update.ToBytes()) == Outcome.Applied);
        Wait(World, 2);
        Wait(client, 2);
        Near(client.BodyOf(Id)!.Value.Position.OffsetTo(Player.Position).Length(), 0, 0.01);
        Expect(Start.OffsetTo(Player.Position).Length() > 5);
        Expect(WireMessage.Decode(update.ToBytes()).ToMotionState().Equals(Player.State.Motion));

        var goal = Shifted(Start, -5, 0);
        update.Seqs.Movement++;
        update.Movement = new() { Kind = MovementKind.MoveToPosition, Goal = goal, How = MoveParams.Default, RunRate = 1 };
        client.Receive(update.ToBytes());
        Expect(Wait(client, 12).Any(it => it.Kind == EventKind.Arrived));
        Near(client.BodyOf(Id)!.Value.Position.OffsetTo(goal).Length(), 0, 1.5);
    }

    public void AServerReadsAClientsKeys()
    {
        using var client = new Mirror(Assets) { PlayerId = Id };
        client.Receive(Created.ToBytes());
        client.Player!.Value.Press(Motion.WalkForward, Hold.Run);
        client.Tick(1f / 30);

        var sent = Enumerable.Range(0, 9).Select(_ => client.TakeOutgoing()).OfType<byte[]>().Select(it => WireMessage.Decode(it));
        var keys = sent.Last(it => it.Kind == MessageKind.MoveToState);
        Expect(keys.Seqs.Instance == 3 && keys.Position.Cell == Start.Cell);
        Player.ApplyKeys(keys.ToKeyState());
        Expect(Player.State.Motion.Forward == Motion.RunForward);
    }

    public void ActionsAndChildrenComeAsLists()
    {
        MotionAction[] actions = [new() { Motion = Motion.BowDeep, Speed = 2, Stamp = 9, HasStamp = true }];
        WireAttachment[] children = [new() { ObjectId = 7, Location = 1 }, new() { ObjectId = 8, Location = 3 }];
        var bytes = (Created with { Movement = new() { Kind = MovementKind.Interpreted } }).ToBytes(actions, children);

        Expect(WireMessage.Decode(bytes) is { ActionCount: 1, ChildCount: 2 });
        Expect(WireMessage.DecodeActions(bytes).SequenceEqual(actions) && WireMessage.DecodeChildren(bytes).SequenceEqual(children));
    }

    public void OlderNumberingsAreTranslated()
    {
        var message = new WireMessage { Kind = MessageKind.MoveToState, Keys = { Stance = Motion.AtlatlCombat } };
        var old = message.ToBytes(numbering: Numbering.Before2014);
        Expect(!old.SequenceEqual(message.ToBytes()));
        Expect(WireMessage.Decode(old, Numbering.Before2014).Keys.Stance == Motion.AtlatlCombat);
    }

    public void WhatIsNoMessageIsRefusedByName()
    {
        Expect(WireMessage.Decode([0xE0, 0xF7, 0, 0]).Kind == MessageKind.Other);
        var cut = Throws<AcMotionException>(() => WireMessage.Decode(Created.ToBytes().Take(30).ToArray()));
        Expect(cut.Status == Status.BadMessage && cut.Message == "CreateObject is cut short at byte 30");

        var keys = new WireMessage { Kind = MessageKind.MoveToState };
        Action[] wrong =
        [
            () => default(WireMessage).ToBytes(), () => keys.ToBytes(new MotionAction[32]), () => keys.ToBytes(children: new WireAttachment[1]),
            () => Created.ToBytes(new MotionAction[1]), () => Created.ToKeyState(), () => keys.ToMotionState(),
            () => (keys with { Kind = MessageKind.UpdateMotion }).ToBytes(), () => keys.ToBytes(numbering: (Numbering)9),
        ];
        Expect(wrong.All(call => Throws<AcMotionException>(call).Status == Status.InvalidArgument));
    }
}
