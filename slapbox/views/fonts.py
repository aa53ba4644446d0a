"""Typefaces, both under the SIL Open Font Licence."""

from functools import lru_cache

from PIL import ImageFont


def font_for(text: str, size: int) -> ImageFont.FreeTypeFont:
    return _load(text.isascii(), max(size, 1))


@lru_cache(maxsize=48)
def _load(playful: bool, size: int) -> ImageFont.FreeTypeFont:
    if playful:
        from font_fredoka_one import FredokaOne as path
    else:  # for names in accented Latin, Greek or Cyrillic, which Fredoka lacks
        from font_source_sans_pro import font_files_ttf

        path = font_files_ttf["SourceSansProBold"]
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
