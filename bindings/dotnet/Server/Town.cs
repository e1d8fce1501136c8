namespace Sample;

/// <summary>What a real server has in its database.</summary>
internal static class Town
{
    public const uint MonsterSetup = 0x02000002, MonsterMotions = 0x09000002;
    public const uint DoorSetup = 0x02000005, DoorMotions = 0x09000005;
    public const uint ArrowSetup = 0x02000006;

    /// <summary>Each house's door, a place on either side of it, and the corner of the yard where its monsters stand.</summary>
    public static readonly (string Door, string Outside, string Inside, Vector3 Yard)[] Houses =
    [
        ("0xA9B40100 [60.7177 55.3598 100.025] 1 0 0 0", "0xA9B40012 [60.7 43.4 100.005]",
            "0xA9B40101 [60.7 60.5 100.025]", new(52, 28, 100)),
        ("0xA9B4010C [126.7669 58.2286 100.025] 0.822641 0 0 -0.568562", "0xA9B40023 [115.5 54 100.005]",
            "0xA9B4010D [131.8 60.1 100.025]", new(100, 44, 100)),
        ("0xA9B40118 [64.4808 132.2441 100.225] 0.707107 0 0 0.707107", "0xA9B4001E [76.5 132.2 100.005]",
            "0xA9B40119 [59.6 132.2 100.225]", new(73, 122, 100)),
    ];
}
