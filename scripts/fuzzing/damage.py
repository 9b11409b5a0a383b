"""Ways to damage a JSON value, a text and the bytes of a file."""

import copy

_ODD_VALUES = [
    *(None, True, False, 0, -1, 1.5, 2**63, 10**30, 10**400, 1e308, float("nan"), float("inf")),
    *("", " ", "\n", "\0", "-", "*", "**", ".", "..", "/", "~", "{", "[", '"', "\\", "#", "a.b", "a#", "(", "{a,b}"),
    *("²", "٣", "İ", "ß", "\ud83d", "退款", "9" * 5000, "x" * 5000, "1e99", "no", "1.10", "null", "{}", "[]", "[1]"),
    *("0000-00-00", "0001-01-01T00:00+14:00", "9999-12-31T23:59-14:00", "31 Feb 2030"),
    *([], {}, [[]], [None], [{}], [1, "a"], {"": ""}, {"type": []}, {"$ref": "#"}),
]
_ODD_TEXT = [*"\"'`\\\n\r\t\0 ,;:.|&*?!#$%@~=-/<>()[]{}", "²", "٣", "İ", "\ufeff", "\u2028", "\x85", "😀", "9" * 5000]


def slots(value):
    """Each container in a value, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


def damage_value(value, chance):
    """A copy with a few parts dropped, repeated, renamed, moved, wrapped or replaced."""
    root = [copy.deepcopy(value)]
    for _ in range(chance.choice([1, 1, 2, 4])):
        places = list(slots(root))
        (holder, key), (other, other_key) = chance.choice(places), chance.choice(places)
        part = holder[key]
        match chance.randrange(9):
            case 0 if holder is not root:
                del holder[key]
            case 1 if isinstance(part, list):
                part += copy.deepcopy(part)
                chance.shuffle(part)
            case 2:
                holder[key] = copy.deepcopy(other[other_key])
            case 3 if isinstance(holder, dict):
                holder[chance.choice([str(other_key), damage_text(str(key), chance)])] = holder.pop(key)
            case 4 if isinstance(part, str):
                holder[key] = damage_text(part, chance)
            case 5:
                for _ in range(chance.choice([1, 1, 50])):
                    holder[key] = [holder[key]] if isinstance(key, int) else {key: holder[key]}
            case _:
                holder[key] = copy.deepcopy(chance.choice(_ODD_VALUES))
    return root[0]


def damage_text(text, chance):
    for _ in range(chance.choice([1, 1, 3])):
        start = chance.randint(0, len(text))
        end = start + chance.choice([0, 1, 3, 20, len(text)])
        text = text[:start] + chance.choice(["", text[start:end] * 2, *chance.choices(_ODD_TEXT, k=3)]) + text[end:]
    return text


def damage_bytes(content, chance):
    start, size = chance.randint(0, len(content)), chance.choice([1, 2, 8])
    return content[:start] + chance.randbytes(size) + content[start + chance.choice([0, size, size, len(content)]) :]


def stretch(text, chance, length):
    """Repeats a short piece of the text. A pattern that backtracks takes longest on such a thing."""
    start = chance.randint(0, len(text))
    piece = chance.choice([text[start : start + chance.choice([1, 2, 5, 12, 40])], text, *chance.choices(" \n/.a")])
    return text[:start] + piece * (length // (len(piece) or 1)) + text[start:]
