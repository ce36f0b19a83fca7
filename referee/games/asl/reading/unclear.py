"""ASL's wordings that could mean two things. Each is asked about, and neither is ruled."""

from referee.parse.doubts import DISTANCE, NEW_RANGE, Doubt
from referee.parse.rewording import TERRAIN

PLACE = rf"(?:the |an? )?(?:{TERRAIN}|foxhole|trench|smoke)"
LEADER = r"(?:leader|\d+[-+]\d)"

DOUBTS = (
    Doubt(
        "metres meters yards 0m",
        r"(?<![\w/.-])(?:metres|meters|yards|\d{2,}0m)\b(?!\()",
        "How many hexes is that? A hex is 40 metres. Say it as in range 7.",
    ),
    Doubt("move", rf"^(?!.*\brange\b).* move[sd] {DISTANCE}", NEW_RANGE),
    Doubt(
        "turret hull",
        r"\b(?:turret|hull) hit\b|\bhit \w+ (?:turret|hull)\b",
        "The To Hit DR says where it strikes (C3.9). Give both dice, the coloured one first.",
    ),
    Doubt(
        "area",
        r"\barea[ -]?fire\b",
        "For the Area Target Type say at area. For Area Fire give its cause, such as concealed.",
    ),
    Doubt(
        "left leav next near beside",
        rf"^(?!.*\b(?:into|in|open)\b).*\b(?:left|leaves|leaving|next to|near|beside) {PLACE}",
        "What is the target in? Name that terrain, or say open. For terrain on the way, say through.",
    ),
    Doubt(
        "back return",
        r"^(?:\S+ ){1,2}(?:(?:fires?|shoots?) back|returns? fire)$",
        "Who fires, and with what? Say it whole, as in rus 447 fires rus lmg at squad.",
    ),
    Doubt(
        "and plus also add with",
        r"^(?:and|plus|also|add|with(?=.* (?:too|as well))) an?(?:other)?(?: \w+)? [lmh]mg(?: too| as well)?$",
        "Does it fire too? Add its firepower, as in extra-fp 2. If it fires in the other's place, say instead.",
    ),
    Doubt(
        "there",
        r"^(?:what if |and |but )?there(?:'?s| is) an? (?!enemy|friendly)(?:\w+ )?(?:squad|hs|crew) in (?:the|its) hex",
        "Whose is it? An enemy that guards the equipment is an escort, as in escort squad.",
    ),
    Doubt(
        "inside aboard",
        r"\bcrew is (?:still )?(?:inside|aboard)\W*$",
        "If that is the crew of the vehicle to be taken, say manned.",
    ),
    Doubt(
        "coax cmg",
        r"\b(?:coax|cmg) and bmg\b|\bbmg and (?:coax|cmg)\b",
        "Name one of them, and add the other's firepower, as in cmg extra-fp 2.",
    ),
    Doubt(
        "target enemy",
        rf"^(?:the )?(?:(?:target|enemy) has an? (?:hero|{LEADER})|{LEADER} is with the (?:target|enemy))",
        "A SMC with the target changes no attack. If he is the firer's, name him alone.",
    ),
    Doubt(
        "broke break",
        rf"^(?:the |my )?{LEADER} (?:is |has )?(?:broken?|breaks)$",
        "Was he directing, or firing it himself? Say no leader, or say broken.",
    ),
)
