"""Curly quotes for words that are not Markdown, such as an essay's title, so that they match the prose."""

import re


def curled(text: str) -> str:
    """A double quote with no partner is left as it is, since it may mean inches."""
    if '"' in text:
        text = re.sub(r'(?<!\w)"(\S[^"]*)"', r"“\1”", text)
    if "'" in text:
        text = re.sub(r"(?<![\w.)\]])'(?=\w.*')", "‘", text).replace("'", "’")
    return text
