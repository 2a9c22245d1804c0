"""Bytes as text for a page, seven bits to a character. Base64 would make the file 2 MB larger."""

# HTML would change or act on these four, so each stands 128 higher.
_SAFE = bytes(code + 128 * (chr(code) in "\0\r<&") for code in range(256))


def as_text(content: bytes) -> str:
    """Seven bytes give eight characters. Every eighth character is worked out at once, for speed."""
    padded = content + bytes(-len(content) % 7)
    groups = len(padded) // 7
    columns = [bytes(groups), *(padded[n::7] for n in range(7)), bytes(groups)]
    text = bytearray(8 * groups)
    for n in range(8):
        high = columns[n].translate(bytes(byte << (7 - n) & 127 for byte in range(256)))
        low = columns[n + 1].translate(bytes(byte >> (n + 1) for byte in range(256)))
        text[n::8] = (int.from_bytes(high) | int.from_bytes(low)).to_bytes(groups)
    return text[: -(-8 * len(content) // 7)].translate(_SAFE).decode("latin-1")
