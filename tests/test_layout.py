"""Imports run one way, and each is declared."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from tests.lessons import ROOT

LAYERS = [
    *["wording", "labels", "confusion", "metrics", "significance", "baselines", "scores", "bootstrap"],
    *["data", "drawing", "pages", "live", "judge", "explore", "practice", "commands"],
]


def imports(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_a_file_imports_only_from_the_layers_above_it():
    for file in set((ROOT / "lib").rglob("*.py")) - {ROOT / "lib" / "__init__.py"}:
        own = file.relative_to(ROOT / "lib").parts[0].removesuffix(".py")
        used = {name.split(".")[1] for name in imports(file) if name.startswith("lib.")}
        assert used <= set(LAYERS[: LAYERS.index(own) + 1]), file


def test_everything_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = {
        re.split("[<>=]", line)[0]
        for line in project["dependencies"] + project["optional-dependencies"]["site"]
    }
    used = {name.split(".")[0] for file in (ROOT / "lib").rglob("*.py") for name in imports(file)}
    known = packages_distributions()
    outside = used - sys.stdlib_module_names - {"lib"}
    assert {known[name][0].lower().replace("_", "-") for name in outside} - declared == set()
