"""Scenes to draw, ordinary and awkward."""

import random

from board_art import (
    Card,
    Character,
    Figure,
    Move,
    Name,
    Score,
    SheetScene,
    StairScene,
    Step,
    Token,
    Track,
    TrackScene,
)

MARKS = {
    "pull": (29, 39, 69, 83, 88), "egg": (24, 86), "star": (15, 45, 62, 88),
    "box": (6, 12, 19, 27, 35, 48, 53, 66, 74, 79, 92), "strip": (3, 10, 22, 37, 50, 64, 77, 95),
    "full_strip": (57, 98), "steal": (17, 42, 71), "roll_again": (8, 32, 60), "warp": (55,),
}  # fmt: skip
TRACK = Track(
    "Classic",
    marks=tuple((space, kind) for kind, spaces in MARKS.items() for space in spaces),
    ladders=((4, 25), (13, 34), (31, 52), (43, 63), (68, 85)),
    slides=((26, 7), (46, 16), (58, 38), (73, 49), (84, 59), (93, 70), (97, 76), (99, 61)),
)
PLAIN = [
    Name(name) for name in ("Ada Quill", "Bram", "Cleo Marsh", "Dov", "Esme Fairweather", "Finn")
]
FOREIGN = [
    Name(display, "user.name")
    for display in (
        "さくら 桜子", "Наташа Ж", "Αλέξης", "محمد علي", "🌙 Luna 🦊", "𝓢𝓽𝓮𝓵𝓵𝓪 ♡", "꧁༺Ɓєℓℓα༻꧂",
        "ᴋɪᴛᴛʏ ★彡", "Z" + "\u0336\u0351\u0357\u0352" * 9 + "algo", "Ⓜⓘⓐ Ｗｉｄｅ", "שרה כהן",
        "Wilhelmina Featherstonehaugh III", "김민준", "👩‍🚀 Nguyễn ❤️",
    )
]  # fmt: skip
ROSTER = (
    "Amber,Basil,Coral,Dahlia,Ember,Fjord,Garnet,Garnet Jr.,Hazelwood,Indigo,Juniper,"
    "Kestrel King,Little Lark"
)


def game(spaces, names=PLAIN + FOREIGN, **more):
    tokens = tuple(
        Token(
            names[n % len(names)],
            n,
            space,
            (4 - n) % 5,
            "skips 1" * (n % 4 == 2),
            n == 1,
            space == 100,
        )
        for n, space in enumerate(spaces)
    )
    return TrackScene(
        **{
            "track": TRACK,
            "tokens": tokens,
            "title": "Mario SNL",
            "venue": "The Lantern Room",
            **more,
        }
    )


def long_game(frames, players=20):
    dice, spaces, scenes = random.Random(1), [0] * players, []
    for turn in range(frames):
        mover, roll = turn % players, dice.randint(1, 12)
        start = spaces[mover]
        spaces[mover] = (start + roll) % 100
        move = Move(mover, (start, spaces[mover]))
        scenes.append(game(spaces, last_move=move, caption=f"Turn {turn + 1}: a roll of {roll}."))
    return scenes


def stairs(levels=(10, 5, 4, 4, 3, 3, 3, 2, 1, 1, 0, 0, "out"), players=4):
    steps = (
        Step(0),
        Step(1, 4, 0, 1),
        Step(2, 4, 1, 2),
        Step(3, 4),
        Step(4, 4, 0, 2),
        Step(5, 4, 0, 4),
        Step(10, 1),
    )
    characters = tuple(
        Character(name, n, None if level == "out" else level, level == "out", n == 0)
        for n, (name, level) in enumerate(zip(ROSTER.split(","), levels, strict=True))
    )
    scores = tuple(
        Score(PLAIN[n], n, 17 + n * 5 % 13, "2 NO cards", n == 1) for n in range(players)
    )
    return StairScene(
        steps,
        characters,
        scores,
        "Level Up!",
        "The Lantern Room",
        "Round 2: Amber reaches the top. Time to vote!",
    )


GAME = game(
    (67, 34, 88, 21, 67, 47),
    last_move=Move(1, (5, 13, 34)),
    caption="Bram rolls 8 and climbs from 13 to 34.",
)
SHEET = SheetScene(
    ("Round 1", "Round 2", "Round 3", "Coins"),
    tuple(
        Score(PLAIN[n], n, 50 + 3 * n, won=n == 4, columns=("17", str(12 + 2 * n), "21", str(n)))
        for n in range(5)
    ),
    "Level Up!",
    "The Lantern Room",
    "Esme Fairweather wins with 62 points.",
)
CARD = Card(
    PLAIN[4],
    "Winner's Token",
    "The Lantern Room",
    "14 March 2026",
    (Figure("19", "rolls"), Figure("3", "ladders climbed"), Figure("2", "hearts left")),
    "7K2M-9QXD",
)
DECORATED = (
    "✿ 사쿠라 ✿", "김민준 Kim", "น้ำผึ้ง", "สมศักดิ์ ♡",
    "张伟 龙龙", "陳美麗", "ᗩᑎGEᒪ", "ᏦᎥᏁᎶ",
    "Ꮗʜɨsքɛʀ", "🅻🆄🅽🅰", "בן-דוד", "سارة Sara",
    "سارة 99", "(שרה) כהן", "علی\u200cرضا", "Sara (سارة)",
    "مُحَمَّد", "𝓢𝓽𝓮𝓵𝓵𝓪", "𝕯𝖆𝖗𝖐 𝔏𝔬𝔯𝔡", "Ⓜⓘⓐ Ｗｉｄｅ",
    "꧁༺Ɓєℓℓα༻꧂", "ღ Luna ღ", "♛ Mister Jay ♛", "Élise D’Arcy",
    "Αnna Belle", "ᴋɪᴛᴛʏ ★彡", "𓆩♡𓆪 Raven", "ʚïɞ Fae ʚïɞ",
    "卂几Ꮆ乇ㄥ", "๓เรՇץ", "さくら 桜子", "𠮷田 ﾕｷ",
    "Наташа Ж", "Nguyễn Thị Ánh", "प्रिया शर्मा", "தமிழ்ச்செல்வி",
    "বৃষ্টি", "ნინო", "ሰላም", "សុភា",
    "👩‍🚀 Nova ❤", "🇱 🇺 🇳 🇦", "Z̶͑a̷͗l̸͒g̵o", "Kai᭄ ࿐",
    "˚₊‧꒰ა Mimi ໒꒱‧₊˚", "(っ◕‿◕)っ Hug", "ꍏꈤꁅꍟ꒒", "ᚠᚱᛖᛃᚨ ⛧",
    "S̲a̲m̲ ™", "Wilhelmina Featherstonehaugh III",
)  # fmt: skip
