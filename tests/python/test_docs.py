import sys

import pytest

import examples

PAGES = [examples.ROOT / "README.md", *sorted((examples.ROOT / "docs").rglob("*.md"))]
IN_PYTHON = {
    page.name: found
    for page in PAGES
    if (found := [each for each in examples.examples_in(page) if each.language == "python" and not each.tag])
}


@pytest.mark.parametrize("page", IN_PYTHON)
def test_the_examples_run_as_one_session(page, tmp_path, command_path):
    examples.furnish(tmp_path, command_path)
    code = "".join(each.code for each in IN_PYTHON[page])
    printed = examples.run([sys.executable], tmp_path, command_path, code)
    for each in IN_PYTHON[page]:
        assert each.prints in printed
