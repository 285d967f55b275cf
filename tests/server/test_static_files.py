"""Scripts and styles lose their comments on the way out, and nothing else."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from harness.tools import need
from potion_client import STATIC
from potion_server.web.static_files import lean

ROOT = Path(__file__).parents[2]
# ESLint's own parser.
CHANGED_SCRIPTS = """
const { tokenize } = require("espree");
const tokens = (code) => JSON.stringify(
  tokenize(code, { ecmaVersion: "latest", loc: true }).map(({ value, loc }) => [value, loc.start.line]));
const scripts = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(scripts.filter(([, a, b]) => tokens(a) !== tokens(b)).map(([name]) => name)));
"""


@pytest.mark.parametrize(
    ("source", "served"),
    [
        ("// why `a\n  go();\n", "\ngo();\n"),
        ("/** a\n * b */\nlet a; /* c */\n", "\n\nlet a; /* c */\n"),
        ("  /** @type {A} */ (a).b(/** @type {C} */ (c));", "(a).b(/** @type {C} */ (c));"),
        ('open("ws://a", `/*`);\n  * 2; // */', 'open("ws://a", `/*`);\n* 2; // */'),
    ],
)
def test_what_opens_a_line_goes_and_lines_keep_their_numbers(source, served):
    assert lean(source) == served


@pytest.mark.parametrize(
    "source", ["a = `\n// b\n`;", "a = `\n  /* b */`;", "a = `\n// b`;", 'a = "\\\n// b";']
)
def test_a_string_of_several_lines_is_left_alone(source):
    assert lean(source) == source


def test_every_script_is_served_with_the_same_tokens_on_the_same_lines():
    need(bool(shutil.which("node")) and (ROOT / "node_modules" / "espree").exists(), "espree: run `npm ci`")
    sources = {str(path): path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js")}
    scripts = json.dumps([[name, source, lean(source)] for name, source in sources.items()])
    command = ["node", "--input-type=commonjs", "-e", CHANGED_SCRIPTS]
    changed = subprocess.run(command, input=scripts, capture_output=True, text=True, cwd=ROOT, check=True)
    assert len(sources) > 100
    assert json.loads(changed.stdout) == []


@pytest.mark.parametrize(("path", "kind"), [("child/main.js", "javascript"), ("child/css/base.css", "css")])
async def test_a_file_is_served_lean_and_not_sent_twice(server, path, kind):
    source, served = (STATIC / path).read_text(encoding="utf-8"), await server.http.get(f"/static/{path}")
    assert served.text == lean(source) != source
    assert served.headers["content-type"] == f"text/{kind}; charset=utf-8"
    again = await server.http.get(f"/static/{path}", headers={"if-none-match": served.headers["etag"]})
    assert again.status_code == 304


async def test_the_childs_styles_come_as_one_file_that_holds_them_all(server):
    served = (await server.stranger.get("/static/child/css/all.css")).text
    parts = [path for path in (STATIC / "child" / "css").iterdir() if path.name != "all.css"]
    assert "@import" not in served
    assert [path.name for path in parts if lean(path.read_text(encoding="utf-8")) not in served] == []
