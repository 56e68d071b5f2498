"""Runs the examples of one page of the manual, in order, in a folder that has the files they name.

usage: examples.py PAGE COMMAND   runs them, with that hogback
       examples.py PAGE --print TAG   prints the example whose fence has that second word

A `text` block straight after an example is part of what it must print. An example with a tag needs more than
the command, and is run by the script that names the tag; but a recipe tagged `more` is added to the one
before it. pytest runs those in Python.
"""

import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


@dataclass
class Example:
    language: str
    tag: str
    code: str
    prints: str = ""


def examples_in(page):
    found, end = [], -2
    text = page.read_text(encoding="utf-8")
    for block in re.finditer(r"^( *)```(\w*) ?(\w*)\n(.*?)^ *```$", text, re.M | re.S):
        code = re.sub(f"(?m)^{block[1]}", "", block[4])
        if block[2] not in ("text", ""):
            found.append(Example(block[2], block[3], code))
        elif found and not text[end : block.start()].strip():
            found[-1].prints = code
        end = block.end()
    return found


def run(words, folder, command, code=None):
    environment = {**os.environ, "PATH": f"{folder}/bin:{os.environ['PATH']}", "HOGBACK": str(command)}
    done = subprocess.run(words, cwd=folder, env=environment, input=code, capture_output=True, text=True)
    assert done.returncode == 0, f"{code or words} failed:\n{done.stdout}{done.stderr}"
    return done.stdout


def furnish(folder, command):
    (folder / "bin").mkdir()
    for name in ("run", "bin/hogback"):
        (folder / name).symlink_to(HERE / "small-hogback")
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    run(["bash", HERE / "furnish"], folder, command)


def check(example, folder, command):
    if example.tag not in ("", "more"):
        scripts = "".join(
            (ROOT / name).read_text()
            for name in ("check", "scripts/checking.sh", "scripts/check-extra", "scripts/check-systems")
        )
        assert re.search(rf"example \S+ {example.tag}\b", scripts), f"nothing runs the example {example.tag}"
        return
    if example.language == "toml":
        with (folder / "example.toml").open("a" if example.tag else "w") as recipe:
            recipe.write(example.code)
        printed = run(["hogback", "run", "example.toml"], folder, command)
    elif example.language == "js":
        words = ["node", "--require", HERE / "fetch-files.cjs", "--input-type=module"]
        printed = run(words, folder, command, example.code)
    else:
        assert example.language == "sh", f"nothing runs examples in {example.language}"
        printed = run(["bash", "-euo", "pipefail", "-c", example.code], folder, command)
    assert example.prints in printed, f"{example.code} printed:\n{printed}"


def main(page, command, tag=None):
    examples = examples_in(Path(page))
    if command == "--print":
        (code,) = [example.code for example in examples if example.tag == tag]
        print(code, end="")
        return
    examples = [example for example in examples if example.language != "python" or example.tag]
    assert examples, f"{page} has no example to check"
    with tempfile.TemporaryDirectory() as folder:
        if any(not example.tag for example in examples):
            furnish(Path(folder), command)
        for example in examples:
            check(example, Path(folder), command)


if __name__ == "__main__":
    main(*sys.argv[1:])
