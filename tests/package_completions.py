"""Presses Tab in real shells. Usage: package_completions.py BASH_FILE ZSH_FOLDER"""

import os
import pty
import re
import select
import shlex
import subprocess
import sys
from pathlib import Path

# What is typed, and the words after Tab and then a Z, which shows whether a space was added.
CASES = {
    "sol": "solve Z",
    "--vers": "--version Z",
    "solve wyt": "solve wythoff Z",
    "solve subt": "solve subtract:Z",
    "solve misere nim 3 + node-k": "solve misere nim 3 + node-kayles Z",
    "solve nim wyt": "solve nim wytZ",
    "solve --time 5 wyt": "solve --time 5 wythoff Z",
    "solve --expl": "solve --explain Z",
    "table --expl": "table --explZ",
    "solve --moves a": "solve --moves all Z",
    "table --format bf": "table --format bfile Z",
    "table --format=bf": "table --format=bfile Z",
    "table --digits z": "table --digits zeckendorf Z",
    "games subt": "games subtract Z",
    "judge nim_p": "judge nim_product_64 Z",
    "nimber inv": "nimber inverse Z",
    "generate z": "generate zsh Z",
    "solve --rules hea": "solve --rules heaps.txt Z",
    "solve nim @hea": "solve nim @heaps.txt Z",
    "solve nim @fol": "solve nim @folder/Z",
    "solve subtract:@hea": "solve subtract:@heaps.txt Z",
    "table graph:my": "table 'graph:my file.txt' Z",
    r"table graph:my\ f": "table 'graph:my file.txt' Z",
    "solve node-kayles file:hea": "solve node-kayles file:heaps.txt Z",
}

# It stands in for the program, and shows the words that it was given.
ECHO = """grundy() { printf '<%s' '<'; printf '%s|' "$@"; printf '>%s\\n' '>'; }"""


def read_words(terminal):
    seen = b""
    while not (match := re.search(rb"<<(.*)\|>>", seen)):
        if not select.select([terminal], [], [], 60)[0]:
            sys.exit(f"the shell stopped after {seen!r}")
        seen += os.read(terminal, 4096)
    return match[1].decode().split("|")


def failures(command, setup):
    terminal, inner = pty.openpty()
    environment = {"PATH": os.environ["PATH"], "HOME": str(Path.cwd()), "TERM": "dumb"}
    shell = subprocess.Popen(
        command, stdin=inner, stdout=inner, stderr=inner, env=environment, start_new_session=True
    )
    try:
        os.write(terminal, f"{setup}; {ECHO}; grundy ready\n".encode())
        read_words(terminal)
        for typed, expected in CASES.items():
            os.write(terminal, f"grundy {typed}\tZ\n".encode())
            if (words := read_words(terminal)) != shlex.split(expected):
                yield f"{command[0]}: {typed!r} gave {words}, not {expected!r}"
    finally:
        shell.kill()
        shell.wait()


bash_file, zsh_folder = map(shlex.quote, sys.argv[1:])
Path("folder").mkdir()
Path("heaps.txt").touch()
Path("my file.txt").touch()
found = [
    *failures(["bash", "--norc", "-i"], f"source {bash_file}"),
    *failures(["zsh", "-fi"], f"fpath=({zsh_folder} $fpath); autoload compinit; compinit -u -D"),
]
sys.exit("\n".join(found) or None)
