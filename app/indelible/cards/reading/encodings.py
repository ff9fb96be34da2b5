"""Turns bytes into text, in whatever encoding they were saved."""

import codecs
import re
from contextlib import suppress

from indelible.cards.reading.report import Findings
from indelible.refusal import Refusal, require

_BOMS = {"utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)}
# What spreadsheets save as, most common first. A deck is too nearly ASCII for statistics to tell these apart.
_LATIN = ("cp1252", "mac_roman", "cp850", "cp1250", "iso8859_2")
_OTHERS = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "big5", "euc_jp"]
_NOT_TEXT = "This is not a text file or a spreadsheet. Copy the text of the cards and paste it instead."
_SAMPLE = 100_000


def decoded(data: bytes, findings: Findings) -> str:
    require(not data.startswith((b"%PDF", b"{\\rtf")), _NOT_TEXT)
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeError as error:
            raise Refusal(f"The file starts as {wide.upper()} text, but is damaged or cut short.") from error
    head = data[:_SAMPLE].rstrip(b"\x00")
    require(len(re.findall(rb"[\x00-\x08\x0e-\x1a]", head)) <= 2 + len(head) // 30, _NOT_TEXT)
    with suppress(UnicodeError):
        return data.decode("utf-8-sig")
    mixed = head.decode("utf-8", "replace")
    if len(re.findall(r"[^\x00-\x7f]", mixed)) > 3 * mixed.count("\ufffd"):
        # UTF-8 with a few lines added by an older program.
        findings.warn(findings.at(""), "the file mixes two encodings. Check its accents and quotation marks.")
        text = data.decode("utf-8-sig", "surrogateescape")
        return re.sub(r"[\udc80-\udcff]", lambda bad: bytes([ord(bad[0]) - 0xDC00]).decode("cp1252", "replace"), text)
    encoding = _narrow_encoding(head)
    text = data.decode(encoding, "replace")
    if encoding != "cp1252" or re.search(r"[ìøðþý\ufffd]", text):
        findings.warn(findings.at(""), f"the text was read as {encoding}. If letters look wrong, save it as UTF-8.")
    return text


def _wide_encoding(data: bytes) -> str | None:
    if encoding := next((name for name, boms in _BOMS.items() if data.startswith(boms)), None):
        return encoding
    # With no byte order mark, the positions of the zero bytes in ASCII letters show the encoding.
    head = data[:4_000]
    zeros = "".join("0" if head[offset::4].count(0) > len(head) / 8 else "x" for offset in range(4))
    return {"x0x0": "utf-16-le", "0x0x": "utf-16-be", "x000": "utf-32-le", "000x": "utf-32-be"}.get(zeros)


def _narrow_encoding(data: bytes) -> str:
    words = [word for word in dict.fromkeys(re.split(rb"[\s,;\"]+", data)) if not word.isascii()][:500]
    garbled = {name: sum(_is_garbled(word.decode(name, "replace")) for word in words) for name in _LATIN}
    best = min(_LATIN, key=lambda name: garbled[name])
    if 4 * garbled["cp1252"] <= len(words) and garbled["cp1252"] <= garbled[best] + 1:
        return "cp1252"
    if 4 * garbled[best] <= len(words):
        return best
    if len(re.findall("[ぁ-ヶ]", japanese := b"".join(words).decode("cp932", "replace"))) > len(japanese) / 4:
        return "cp932"  # Its bytes are often valid Korean too, but kana settle it.
    from charset_normalizer import from_bytes

    match = from_bytes(b" ".join(words), cp_isolation=_OTHERS).best()
    return match.encoding if match else best


def _is_garbled(word: str) -> bool:
    """Signs of the wrong encoding: a capital or a symbol inside a word, or a word of nothing but accents."""
    if re.search(r"[a-zß-ÿ][À-ÞŒŠŽŸ]|[^\x00-\x7f“”‘’…–—«»]{4}|\w[‚„]|[\x80-\x9f\ufffd]|^[À-Þ][À-Þ]|[ƒˆ‡†‰]", word):
        return True
    symbols = [c for c in word if not c.isascii() and not c.isalpha() and c not in "“”„‚‘’…–—«»¿¡•·°£€´\xa0\xad"]
    return bool(symbols) and any(c.isalpha() for c in word)
