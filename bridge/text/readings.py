"""The ways in which a decorated name is read, each as a tuple of plain lower-case words."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

Reading = tuple[str, ...]

# Letters that names borrow for their shape, under the Latin letter that each stands for.
_BORROWED = {
    "a": "ΑαΔΛλАаДдѦᎪᎯᏗᗩᗅᗋᐃƛɅค卂ﾑ丹ꓮꍏꋬ∆",
    "b": "ΒβϐВвБЬьЪъᏴᏰᏏᗷᗸᖯɮ๒乃ꓐ฿",
    "c": "ϲϹςСсƇᏟᏣᏨᑕᑢᑤ匚ꓚ¢₵",
    "d": "δԁԀժᎠᎴᏧᗪᗞᗫᑯ๔ꓓ∂",
    "e": "ΕεΣΞξϵЕеЄєЭэҽᎬᏋᗴᕮ乇ꓰ€℮∑",
    "f": "ϜϝҒғքᖴ千ꓝ",
    "g": "ԌԍցᎶᏀᏳᘜᘏꓖ₲",
    "h": "ΗНнҢңЋћђҺһհԋᎻᏂᕼᑋん卄ꓧ",
    "i": "ΙιІіӀӏᎥᏆᓰเ丨ꓲ",
    "j": "ϳЈјᎫᒍᒎวﾌꓙ",
    "k": "ΚκϏКкҚқҜҝҠҡӃӄᏦᛕꓗ₭",
    "l": "ԼլʅᏞᏝᒪㄥ乚ꓡ",
    "m": "ΜϺϻМмӍӎᎷᗰᙢ๓爪ꓟ",
    "n": "ΝηΠπИиПпЛռողՌՈᏁᑎᑏภก几ꓠ₦",
    "o": "ΟοσΘθΦφОоФфӨөՕօᎧᎾᗝ๏๐ㄖꓳ",
    "p": "ΡρРрթᏢᎮᑭᕵ卩ꓑ₱",
    "q": "ϘԚԛզգᑫᕴ",
    "r": "ΓГгЯяᎡᏒᖇᖆร尺ꓣ",
    "s": "ЅѕՏֆʂᏚᏕᎦᔕᔑ丂ꓢ§",
    "t": "ΤτТтԵՇᎢᏖㄒ丅ꓔ₮",
    "u": "υμЦцՍսԱᏌᑌᑘยㄩꓴ",
    "v": "νѴѵᏙᏉᐯꓦ",
    "w": "ωШшЩщѠѡԜԝաᎳᏔᏇᗯᙎฬพ山ꓪ₩",
    "x": "ΧχХхЖжҲҳӼӽ᙭乂ꓫ",
    "y": "ΥγΨψУуҮүЧчվᎩᎽᖻㄚꓬ¥",
    "z": "ΖζᏃᘔ乙ꓜ",
}
_SHAPES = str.maketrans({char: latin for latin, chars in _BORROWED.items() for char in chars})
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_UNREAD = re.compile(
    "[\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe2f"  # accents
    "\u0591-\u05bd\u05c1\u05c2\u0640\u064b-\u065f"  # vowel points and the Arabic stretch
    "\u00ad\u200b-\u200f\u2060-\u2069\u115f\u1160]"  # what can't be seen
)
_APOSTROPHES = re.compile("['`´ʹʻʼ‘’′＇]")
_SIGNS = re.compile("[™℠©®℗№]")  # They would become letters of the word before them.
_INNER_CAPITAL = re.compile("(?<=[a-z])(?=[A-Z][a-z]{2})")


@lru_cache(maxsize=4096)
def as_spelt(name: str) -> Reading:
    """Without accents, ornaments or styling: "✿ 𝓔́𝓵𝓲𝓼𝓮 ✿" is ("elise",)."""
    return _words(_unstyled(name))


@lru_cache(maxsize=4096)
def as_shaped(name: str) -> Reading:
    """With borrowed letters taken for those they resemble: "ᗩᑎGEᒪ" is ("angel",)."""
    return _words(_unstyled(name.translate(_SHAPES)).translate(_SHAPES))


@lru_cache(maxsize=4096)
def latin_only(name: str) -> Reading:
    """With letters of other scripts taken for ornaments: "ღLunaღ" is ("luna",)."""
    return tuple(re.findall("[a-z0-9]+", " ".join(as_spelt(name))))


@lru_cache(maxsize=4096)
def as_sounded(name: str) -> Reading:
    """Romanised: "Наташа" is ("natasha",)."""
    return tuple(filter(None, ("".join(_words(anyascii(word))) for word in as_spelt(name))))


def _unstyled(name: str) -> str:
    name = _SIGNS.sub(" ", _APOSTROPHES.sub("", name))
    name = _UNREAD.sub("", unicodedata.normalize("NFKD", name))
    return "".join(anyascii(char) if _is_latin(char) else char for char in name)


def _is_latin(char: str) -> bool:
    """Whether this is a Latin letter in some form that Unicode does not decompose: ø, ᴋ or 🅻."""
    title = "" if char.isascii() else unicodedata.name(char, "")
    return ("LATIN " in title and "LETTER" in title) or title.startswith("REGIONAL INDICATOR")


def _words(text: str) -> Reading:
    text = _INNER_CAPITAL.sub(" ", text).casefold().translate(_HIRAGANA)
    text = unicodedata.normalize("NFC", text)
    kept = "".join(char if unicodedata.category(char)[0] in "LNM" else " " for char in text)
    return tuple(word for word in kept.split() if any(map(str.isalnum, word)))
