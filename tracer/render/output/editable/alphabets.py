"""Vietnamese and Cyrillic for pdflatex, from fonts that come with the smallest TeX Live and with lmodern.

LaTeX's own support for each is a further large package, so a file that needs one says where its letters are.
"""

from collections.abc import Iterator

_VIETNAMESE_FONT = r"""% Vietnamese letters.
\DeclareFontEncoding{T5}{}{}\DeclareFontSubstitution{T5}{lmr}{m}{n}
\DeclareRobustCommand{\vietnamese}[1]{{\fontencoding{T5}\selectfont #1}}"""

_CYRILLIC_FONT = r"""% Cyrillic letters. Each carries its code point, so that the PDF can be searched and copied from.
\DeclareFontFamily{U}{wncy}{}
\DeclareFontShape{U}{wncy}{m}{n}{<->wncyr10}{}\DeclareFontShape{U}{wncy}{m}{it}{<->wncyi10}{}
\DeclareFontShape{U}{wncy}{b}{n}{<->wncyb10}{}\DeclareFontShape{U}{wncy}{b}{it}{<->wncyb10}{}
\DeclareFontShape{U}{wncy}{bx}{n}{<->wncyb10}{}\DeclareFontShape{U}{wncy}{bx}{it}{<->wncyb10}{}
\DeclareRobustCommand{\cyrillic}[2]{\leavevmode\pdfliteral page{/Span<</ActualText<FEFF#1>>>BDC}%
  {\fontencoding{U}\fontfamily{wncy}\selectfont #2}\pdfliteral page{EMC}}"""


def _glyphs(runs: dict[int, str]) -> dict[str, str]:
    """From runs of a font's letters, each under the place of its first. A space holds the place of another sign."""
    places = (placed for first, run in runs.items() for placed in enumerate(run, first))
    return {letter: rf"\char{place}" for place, letter in places if letter > "\u017f"}  # LaTeX knows the others


_VIETNAMESE = _glyphs(
    {
        26: "ỶỷỴỵ",
        128: "ÀÁÃẢẠÂẦẤẪẨẬĂẰẮẴẲẶÈÉẼẺẸÊỀẾỄỂỆÌÍĨỈàáãảạâầấẫẩậăằắẵẳặèéẽẻẹêềếễểệìíĩỉ",
        192: "ỊÒÓÕỎỌÔỒỐỖỔỘƠỜỚỠỞỢÙÚŨỦỤƯỪỨỮỬỰỲÝỸịòóõỏọôồốỗổộơờớỡởợùúũủụưừứữửựỳýỹ",
    }
)
_CYRILLIC = {
    **_glyphs({0: "ЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁ  ЅЯюжйё  ѕя"}),
    **_glyphs({65: "АБЦДЕФГХИЈКЛМНОПЧРСТУВЩШЫЗ   ЬЪ абцдефгхијклмнопчрстувщшыз   ьъ"}),
    **{"Ї": r"\accent32\char4", "ї": r"\accent32\char61", "Ў": r"\accent36 U", "ў": r"\accent36 u"},
    **{"Ѓ": r"\accent38 G", "ѓ": r"\accent38 g", "Ќ": r"\accent38 K", "ќ": r"\accent38 k"},
}
LETTERS = {*_VIETNAMESE, *_CYRILLIC}


def declarations(source: str) -> Iterator[str]:
    """For the preamble, each alphabet that is used. It comes whole, so that the text can be edited."""
    alphabets = [(_VIETNAMESE_FONT, r"\vietnamese", _VIETNAMESE), (_CYRILLIC_FONT, r"\cyrillic{CODE}", _CYRILLIC)]
    for font, command, glyphs in alphabets:
        if not glyphs.keys().isdisjoint(source):
            letters = (
                rf"\DeclareUnicodeCharacter{{CODE}}{{{command}{{{glyph}}}}}".replace("CODE", f"{ord(letter):04X}")
                for letter, glyph in glyphs.items()
            )
            yield "\n".join([font, *letters])
