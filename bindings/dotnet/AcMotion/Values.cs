using static AcMotion.Native;

namespace AcMotion;

public partial struct Position
{
    /// <summary>A position that faces north.</summary>
    public Position(uint cell, Vector3 origin)
    {
        Cell = cell;
        Origin = origin;
        Rotation = Quaternion.Identity;
    }

    /// <summary>Whether its cell is a room of a building or a dungeon.</summary>
    public readonly bool IsIndoors => (Cell & 0xFFFF) >= 0x100;

    /// <summary>Degrees clockwise from north, from 0 up to 360.</summary>
    public readonly float Heading => acm_position_heading(this, out var degrees).Then(degrees);

    /// <summary>The same place, upright and facing so many degrees clockwise from north.</summary>
    public readonly Position WithHeading(float degrees) => acm_position_with_heading(this, degrees, out var turned).Then(turned);

    /// <summary>The straight line to another position in world axes, across landblocks too.</summary>
    public readonly Vector3 OffsetTo(Position other) => acm_position_offset(this, other, out var offset).Then(offset);

    /// <summary>The position as the game's <c>/loc</c> prints it.</summary>
    public override readonly string ToString()
    {
        var position = this;
        return Text(b => acm_position_format(position, b.Items, b.Capacity, out b.Count));
    }
}

public partial struct Frame
{
    /// <summary>The matrix that takes a point from this frame's own axes to those that hold it.</summary>
    public readonly Matrix4x4 ToMatrix() => Matrix4x4.CreateFromQuaternion(Rotation) * Matrix4x4.CreateTranslation(Origin);
}

public partial struct Skills
{
    /// <summary>These skills, under a load given as a share of capacity.</summary>
    public Skills(uint run, uint jump, float burden = 0)
    {
        Run = run;
        Jump = jump;
        Burden = burden;
    }

    /// <summary>The speed at which the run cycle plays. A human runs at about 4 m/s times this.</summary>
    public readonly float EffectiveRunRate => acm_skills_run_rate(this, out var rate).Then(rate);

    /// <summary>The upward speed of a jump in m/s, for a charge from 0 to 1.</summary>
    public readonly float JumpSpeed(float extent) => acm_skills_jump_speed(this, extent, out var speed).Then(speed);
}

public partial struct BodyDef
{
    /// <summary>The defaults for a body with no motion table.</summary>
    public BodyDef(BodyKind kind, uint setup) => acm_body_def_new(kind, setup, out this).Check();

    /// <summary>A player with the human figure and its motions.</summary>
    public static BodyDef Human => acm_body_def_human(out var def).Then(def);
}

public partial struct MoveParams
{
    /// <summary>Retail's defaults.</summary>
    public static MoveParams Default => acm_move_params_default(out var defaults).Then(defaults);
}

/// <summary>The game's names for all of its motions.</summary>
public static class Motions
{
    /// <summary>The motion with a name, such as <c>BowDeep</c>.</summary>
    public static Motion Parse(string name) => acm_motion_parse(Utf8(name), out var motion).Then(motion);

    /// <summary>The name of a motion, or its id in hex if it has none.</summary>
    public static string Name(Motion motion) => Text(b => acm_motion_format(motion, b.Items, b.Capacity, out b.Count));
}
