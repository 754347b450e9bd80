"""An experiment's declaration as a person would write it, with its shared fragments written out."""

import re
from html import escape
from typing import Any

import yaml

_WIDTH = 60
_KEY = re.compile(r"^( *(?:- )?)([\w.]+)(?=:(?: |$))", re.MULTILINE)


class _Writer(yaml.SafeDumper):
    """Long text is folded, and only what is short or all numbers stays on one line."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, ">" if len(value) > _WIDTH and " " in value else style)

    def represent_mapping(self, tag: str, mapping: Any, flow_style: bool | None = None) -> yaml.MappingNode:
        return super().represent_mapping(
            tag, mapping, None if len(repr(mapping)) < _WIDTH and "kind" not in mapping else False
        )


def as_html(declaration: dict[str, Any]) -> str:
    text = yaml.dump(
        declaration,
        Dumper=_Writer,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
        width=_WIDTH,
    )
    return _KEY.sub(r'\1<span class="nt">\2</span>', escape(text))
