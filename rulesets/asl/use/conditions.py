"""What may be true of the unit and of the scenario."""

from typing import Literal

from rulesets.house import Switch
from rulesets.questions import Answer, Flag, Question

FireMode = Literal["normal", "sustained", "intensive"]

MODE: Question[FireMode] = Question(
    "mode",
    "How does it fire?",
    Answer("sustained", "sustained sustained-fire", "Sustained Fire"),
    Answer("intensive", "intensive intensive-fire if", "Intensive Fire"),
    Answer("normal", "normal"),
    default="normal",
)
IFE = Flag("ife", "IFE")
SHORTAGE = Flag("shortage ammo-shortage ammunition-shortage", "Ammunition Shortage")
WINTER = Flag("winter extreme-winter", "Extreme Winter")
NIGHT = Flag("night dark", "Night")
PINNED = Flag("pinned pin", "Pinned")
BROKEN = Flag("broken", "The unit is broken")
BERSERK = Flag("berserk")
SHOCKED = Flag("shocked shock")
STUNNED = Flag("stunned stun")
ONCE_STUNNED = Flag("once-stunned was-stunned stun+1")
CX = Flag("cx exhausted", "CX")
CE: Question[bool] = Question(
    "ce",
    "Is the crew exposed?",
    Answer(True, "ce crew-exposed not-bu unbuttoned", "CE"),
    Answer(False, "bu buttoned-up buttoned not-ce", "BU"),
)

CAPTURE_DRM = Switch("capture-drm", True, "A20.22")
CAPTURE_ON_EQUAL = Switch("capture-on-equal", True, "A11.5")
OWN_HS_DOUBLED = Switch("own-hs-doubled", True, "A21.22")
SWITCHES = (CAPTURE_DRM, CAPTURE_ON_EQUAL, OWN_HS_DOUBLED)
