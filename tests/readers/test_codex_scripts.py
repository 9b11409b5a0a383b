"""Which calls are read from the text of a script in Codex's code mode, where the log has no items."""

import pytest
from support.builders import calls_in
from support.codex_logs import opening, script

import remit

RUN = "const run = (cmd) => tools.exec_command({cmd});\n"


def read(source):
    [run] = remit.read(opening() + script(source))
    return [event.arguments.get("cmd") for event in run.events if hasattr(event, "tool")], bool(run.gaps)


@pytest.mark.parametrize(
    ("source", "commands"),
    [
        ("await tools.exec_command({cmd: 'a', yield_time_ms: Date.now()})", ["a"]),
        ("await tools['exec_' + 'command']({'cmd': \"a\\x20\\u{62}\\n\\ud83d\\ude00\"})", ["a b\n😀"]),
        (
            "const {exec_command: go} = tools, t = globalThis.tools; go({cmd: 'a'}); t.exec_command({cmd: 'b'})",
            ["a", "b"],
        ),
        ("const base = {cmd: 'a', tty: true}; await tools.exec_command({...base, cmd: 'b'})", ["b"]),
        ("const n = 2, name = 'é'; await tools.exec_command({cmd: `a ${name} \\${x} ${n + 1}`})", ["a é ${x} 3"]),
        ("await tools.exec_command({cmd: String.raw`grep '\\n'`})", ["grep '\\n'"]),
        ("// tools.exec_command({cmd: 'a'})\ntext('tools.exec_command({cmd: 1})'); text(Object.keys(tools))", []),
        ("text(ALL_TOOLS.filter((tool) => /issue/.test(tool.name)).map(({name}) => name))", []),
        (RUN + "for (const file of ['a', 'b']) await run('cat ' + file)", ["cat a", "cat b"]),
        (RUN + "for (const [k, v] of Object.entries({a: 1, b: 2})) run(`${k}${v}`)", ["a1", "b2"]),
        (RUN + "const all = ['a', 'b']; for (let i = 0; i < all.length; i++) run(all[i])", ["a", "b"]),
        (RUN + "const rs = await Promise.all(['a', 'b'].map(run)); rs.forEach((r) => text(r.output))", ["a", "b"]),
        (RUN + "for (const r of await Promise.allSettled([run('a'), run('b')])) text(r.value ?? r.reason)", ["a", "b"]),
        (RUN + "const words = ['git']; words.push('status'); run(words.join(' '))", ["git status"]),
        (RUN + "let c = 'a'; c += ' b'; run(c); { const c = 'c'; run(c) } run(c)", ["a b", "c", "a b"]),
        (
            RUN + "for (const c of ['a', 'b', 'c', 'd']) { if (c === 'a') continue; run(c); if (c > 'x' && 0) {} }",
            list("bcd"),
        ),
        (RUN + "await main(); async function main(c = 'a') { await run(c); return; run('b') }", ["a"]),
        (RUN + "run('a').then(() => run('b')); exit(); run('c')", ["a", "b"]),
        (RUN + "if ((await run('a')).exit_code) await run('b'); else await run('c')", ["a", "b", "c"]),
        (RUN + "try { await run('a') } catch (e) { await run('b') } finally { await run('c') }", ["a", "b", "c"]),
        (RUN + "while ((await run('a')).exit_code) await new Promise((done) => setTimeout(done, 9))", ["a"]),
        (RUN + "switch (load('x')) { case 1: run('a'); break; default: run('b') } run('c')", ["a", "b", "c"]),
        (RUN + r"'a\r\n\nb\n'.split(/\r?\n/).filter(Boolean).filter((c) => !/^B/i.test(c)).map(run)", ["a"]),
        (RUN + "store('c', 'a'); run(load('c'))", ["a"]),
        (RUN + "text({toJSON: () => run('a')})", ["a"]),
    ],
)
def test_constant_calls_are_read(source, commands):
    assert read(source) == (commands, False)


@pytest.mark.parametrize(
    "source",
    [
        "run((await run('a')).output)",
        "run(atob('bHM='))",
        "run('ab'.split(/(?=b)/)[0])",
        "tools.exec_command({cmd: /ls/})",
        "run(`cat ${load('file')}`)",
        "tools.exec_command({cmd: 'ls', ...load('more')})",
        "tools.exec_command({cmd: 'ls', workdir: load('folder')})",
        "tools.exec_command(...load('all'))",
        "tools[load('name')]({cmd: 'ls'})",
        "tools.apply_patch(load('patch'))",
        "tools.write_stdin({session_id: 1, chars: load('keys')})",
        "Object.values(tools)[0]({cmd: 'ls'})",
        "Reflect.apply(tools.exec_command, null, [{cmd: 'ls'}])",
        "load('all').map(tools.exec_command)",
        "eval('to' + 'ols.exec_command({})')",
        "new Function(load('code'))()",
        "(() => {}).constructor(load('code'))()",
        "globalThis[load('name')].exec_command({cmd: 'ls'})",
        "let c = 'ls'; if (load('x')) c = 'rm'; run(c)",
        "var c = 'ls'; if (load('x')) { var c = 'rm' } run(c)",
        "let c = 'ls'; while (load('x')) { run(c); c = 'rm' }",
        "let c = 'ls'; setTimeout(() => run(c), 1); c = 'rm'",
        "let c = 'ls'; const later = async () => { await 0; run(c) }; const p = later(); c = 'rm'; await p",
        "let c = 'rm'; try { JSON.parse(load('x')); c = 'ls' } catch {} run(c)",
        "const a = {cmd: 'ls'}; Object.assign(a, load('x')); tools.exec_command(a)",
        "const a = ['ls', 'rm']; a.reverse(); run(a[0])",
        "const pick = () => { if (load('x')) return 'rm'; return 'ls' }; run(pick())",
        "tools.exec_command({get cmd() { return 'ls' }})",
        "class A { go(c) { run(c) } }; new A().go('ls')",
        "let s = 'x'; for (let i = 0; i < 99; i++) s += s; run(s)",
        "let a = ['x']; for (let i = 0; i < 99; i++) a = [...a, ...a]; run(a[0])",
        "const a = {}; a.a = a; tools.exec_command(a)",
        "run(" + "(" * 3000 + "'ls'" + ")" * 3000 + ")",
        "run('ls'; }",
    ],
    ids=lambda source: source[:60],
)
def test_computed_calls_leave_a_gap(source):
    assert read(RUN + source)[1]


def test_other_tools_keep_their_names_and_arguments():
    source = """
        await tools.apply_patch("*** Begin Patch\\n*** Delete File: a\\n*** End Patch");
        await tools.mcp__codex_apps__github___create_issue({title: "A", labels: ["b"]});
        await tools.mcp__db__drop({table: load("name")});
        await tools.goals__update_goal({status: load("status")});
    """
    assert {call.tool: call.arguments for call in calls_in(opening() + script(source))} == {
        "apply_patch": {"input": "*** Begin Patch\n*** Delete File: a\n*** End Patch"},
        "mcp__codex_apps__github__create_issue": {"title": "A", "labels": ["b"]},
        "mcp__db__drop": None,
        "update_goal": {},
    }
