"""The methods of .NET, as the Unix commands that have the same effects."""

import re
from collections.abc import Sequence

from remit.effects.windows.bash import UNSET, Word, literal, not_understood

# By the last part of the type's name, if the method is static. `{0}` is the object, and the arguments follow.
_COMMANDS = {
    name: command
    for names, command in {
        "file::readalltext file::readalllines file::readallbytes file::readlines file::openread": "cat {1}",
        "file::opentext streamreader::new zipfile::openread parser::parsefile image::fromfile load": "cat {1}",
        "file::writealltext file::writeallbytes": "printf %s {text} > {1}",
        "file::writealllines": "printf '%s\\n' {text} > {1}",
        "file::appendalltext file::appendalllines": "printf %s {text} >> {1}",
        "file::create file::createtext file::openwrite streamwriter::new save": "true > {1}",
        "file::delete": "rm -- {1}",
        "file::copy": "cp -- {1} {2}",
        "file::move directory::move": "mv -- {1} {2}",
        "directory::createdirectory": "mkdir -p {1}",
        "directory::delete": "rm -r -- {1}",
        "directory::setcurrentdirectory": "cd {1}",
        "zipfile::extracttodirectory": "unzip {1} -d {2}",
        "zipfile::createfromdirectory": "zip -r {2} {1}",
        "path::gettemppath": 'echo "$TMPDIR"',
        "path::gettempfilename": "mktemp",
        "path::changeextension": 'echo "$(dirname {1})/$(basename {1})"{text}',
        "path::getfullpath": "echo {1}",
        "environment::getenvironmentvariable": "printenv {1}",
        "environment::getenvironmentvariables": "printenv",
        "environment::setenvironmentvariable": "setx {1} {text}",
        "process::start": "cmd /c {1} {text}",
        "scriptblock::create": "pwsh -Command {1}",
        "delete": "rm -r -- {0}",
        "moveto": "mv -- {0} {1}",
        "kill": "kill",
        "downloadstring downloaddata": "curl {1}",
        "downloadfile": "curl -o {2} {1}",
        "trim trimend tostring": "echo {0}",
    }.items()
    for name in names.split()
}
_PURE_TYPES = """math regex string char byte int int32 int64 long double decimal bool array enum convert bitconverter
    datetime datetimeoffset timespan stopwatch guid random version uri path console encoding utf8encoding stringbuilder
    list hashset dictionary queue stack arraylist hashtable object psobject pscustomobject memorystream sha1 sha256 md5
    httputility webutility webclient xmldocument fileinfo directoryinfo parser psparser windowsprincipal
    thread gc tuple float single uint32 uint64 int16 timezoneinfo cultureinfo jsondocument jsonserializer
    xdocument stringreader stringwriter bitmap graphics font color pen solidbrush point rectangle size rune
    keyvaluepair sortedset sorteddictionary""".split()
_PURE_METHOD = re.compile(
    r"(?:to|is|trim|pad|add|read|index|lastindex|contains|select|compare|parse|tryparse|tryget|find|enumerate)\w*"
    r"|get(?!response$|requeststream|\w*async)\w*|(?:starts|ends)with|(?:next)?match(?:es)?|split|substring|replace|insert"
    r"|remove(?:at|range)?|append(?:line|format)?|clear|sort|reverse|equals|normalize|subtract|where|foreach|exists"
    r"|computehash|next|movenext|push|pop|peek|enqueue|dequeue|clone|loadxml|write(?:line)?|flush|close|dispose|start"
    r"|stop|restart|refresh|waitforexit|create(?:element|attribute|textnode|navigator)|(?:set|remove|has)attribute"
    r"|(?:append|remove|replace)child|insert(?:before|after)|(?:draw|fill|measure)\w+|setpixel|reset|seek|connect"
)
_ACTS = re.compile(
    r"delete|remove|move|writ|save|set|replace|extract|create(?!$)|open|invoke|exec|run|start|kill|stop|script|command"
    r"|upload|download|post|put|patch|send|respon|request|file|director|stream|process|registry|copy|install|crypt(?!o)"
)


def method(type_name: str, name: str, owner: Word, arguments: Sequence[Word]) -> str | None:
    """`None` if it only computes a value. `type_name` is empty unless the method is static or a constructor."""
    kind = type_name.strip("[]").partition("[")[0].rpartition(".")[2].lower()
    key = f"{kind}::{name.lower()}" if kind else name.lower()
    if key in ("path::combine", "path::join"):
        return "echo " + "/".join(each.path for each in arguments)
    if key in _COMMANDS:
        words = [owner, *arguments, Word(UNSET), Word(UNSET)]
        return _COMMANDS[key].format(*(each.path for each in words), text=words[2].bash)
    is_a_look = name.lower().startswith(("get", "is", "exists", "enumerate", "parse"))
    if (kind in _PURE_TYPES or is_a_look) if kind else _PURE_METHOD.fullmatch(key):
        return None
    # A type of the library that shows no sign of changing anything is as unseen as a program, and is judged as one.
    spelt = f"{type_name}::{name}" if kind else f".{name}()"
    return literal(spelt).bash if kind and not _ACTS.search(key) else not_understood(spelt)
