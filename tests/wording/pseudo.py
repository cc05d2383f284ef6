"""A pseudo-language: English with Cyrillic letters, so that any Latin word stands out."""

import re
import string
from contextlib import contextmanager

import pytest
from jinja2 import Environment, nodes
from jinja2.visitor import NodeVisitor

from modbot.writeups import wording as templates
from wording import catalogue

_CYRILLIC = "абцдефгхийклмнопщрстувшжыз"
_LETTERS = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
_TAG = r"</?(?:[abisup]|h\d|br|hr|[uo]l|li|t[rdh]|table|font|small|center|details|blockquote)\b"
_NOT_WORDS = re.compile(rf"""({_TAG}(?: title=|[^>]*>?)|^[^<>]*["']>|&\w+;|{{[^{{}}]*}}|\$\w+)""")
_FILTERS_OF_WORDS = ("series", "join", "default")


def translated(text):
    """Tags and blanks stay as they are."""
    parts = _NOT_WORDS.split(text)
    return "".join(part if odd % 2 else part.translate(_LETTERS) for odd, part in enumerate(parts))


class _Translator(NodeVisitor):
    """Changes what a template prints, and leaves what it compares or looks up."""

    def visit_TemplateData(self, node):
        node.data = translated(node.data)

    def visit_Const(self, node):
        if isinstance(node.value, str):
            node.value = translated(node.value)

    def visit_Compare(self, node):
        pass

    def visit_Test(self, node):
        pass

    def visit_Pair(self, node):
        self.visit(node.value)

    def visit_Getitem(self, node):
        self.visit(node.node)

    def visit_Filter(self, node):
        if node.name in _FILTERS_OF_WORDS:
            for argument in node.args:
                self.visit(argument)
        if node.node:
            self.visit(node.node)

    def visit_Call(self, node):
        is_method = isinstance(node.node, nodes.Getattr) and node.node.attr in dir("") + dir({})
        for part in (node.node, *node.args[is_method:]):
            self.visit(part)


def _forget_templates():
    catalogue.compiled.cache_clear()
    templates.compiled.cache_clear()


@contextmanager
def spoken():
    """Every sentence and template is translated as it is read."""
    parse = Environment._parse

    def parse_translated(*arguments):
        tree = parse(*arguments)
        _Translator().visit(tree)
        return tree

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Environment, "_parse", parse_translated)
        _forget_templates()
        try:
            yield
        finally:
            _forget_templates()
