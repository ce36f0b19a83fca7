"""The lines that could mean two things. Each is asked about, and neither is ruled."""

from referee.parse.rewording import DISTANCE, NEW_RANGE, Doubt

COVER = r"(?:the |an? )?(?:wood|(?:stone |wooden )?building|rubble|brush|orchard|grain|foxhole|trench|smoke)"
WHERE_IS_IT = "What is the target in? Name that terrain, or say open. For terrain on the way, say through."
AREA = "For the Area Target Type say at area. For Area Fire give its cause, such as concealed."

DOUBTS: tuple[Doubt, ...] = (
    *(
        (
            sign,
            r"(?<![\w/.-])(?:metres|meters|yards|\d{2,}0m)\b(?!\()",
            "How many hexes is that? A hex is 40 metres. Say it as in range 7.",
        )
        for sign in ("metres", "meters", "yards", "0m")
    ),
    (
        "hit",
        r"\b(?:turret|hull) hit\b|\bhit \w+ (?:turret|hull)\b",
        "The To Hit DR says where it strikes (C3.9). Give both dice, the coloured one first.",
    ),
    (
        " has a",
        r"^(?:the )?(?:target|enemy) has an? (?:leader|hero|\d+[-+]\d)",
        "A SMC with the target changes no attack. If he is the firer's, name him alone.",
    ),
    (" move", rf"^(?!.*\brange\b).* move[sd] {DISTANCE}", NEW_RANGE),
    ("area", r"\barea[ -]?fire\b", AREA),
    *(
        (sign, rf"^(?!.*\b(?:into|in|open)\b).*\b{sign} {COVER}", WHERE_IS_IT)
        for sign in ("left", "leaves", "leaving", "next to", "near", "beside")
    ),
    *(
        (
            sign,
            rf"^(?:\S+ ){{1,2}}{sign}$",
            "Who fires, and with what? Say it whole, as in rus 447 fires rus lmg at squad.",
        )
        for sign in ("fires back", "fire back", "shoots back", "shoot back", "returns fire", "return fire")
    ),
    (
        "mg",
        r"^(?:and|plus|also|add|with)(?: an?(?:other)?)(?: \w+)? [lmh]mg(?: too| as well)?$",
        "Does it fire too? Add its firepower, as in extra-fp 2. If it fires in the other's place, say instead.",
    ),
)
