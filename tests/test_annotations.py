"""Since Python 3.14 annotations are evaluated late, when a class's own fields hide a module's names."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]


def hidden_names(source):
    for owner in ast.walk(ast.parse(source)):
        if isinstance(owner, ast.ClassDef):
            fields = [each for each in owner.body if isinstance(each, ast.AnnAssign)]
            own = {ast.unparse(field.target) for field in fields}
            own |= {each.name for each in owner.body if isinstance(each, ast.FunctionDef)}
            for field in fields:
                used = {node.id for node in ast.walk(field.annotation) if isinstance(node, ast.Name)}
                yield from (f"{owner.name}.{name}" for name in used & own)


def test_no_field_hides_a_name_that_an_annotation_uses():
    assert list(hidden_names("class Box:\n cards: list[cards.Card]")) == ["Box.cards"]
    sources = [path for folder in ("engine", "server") for path in (ROOT / folder).rglob("*.py")]
    assert sources
    assert [name for path in sources for name in hidden_names(path.read_text("utf-8"))] == []
