"""matplotlib's SVG, cut down to what a page can hold inline."""

import re
from itertools import groupby
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from figwright.charts.lettering import SIZE

_FAMILY = "'Source Sans 3', 'STIX Two Math', sans-serif"
_GEOMETRY = ("d", "x", "y", "width", "height")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_HREF = "{http://www.w3.org/1999/xlink}href"
_DECIMAL = re.compile(r"-?\d+\.\d+")
_NO_TURN = re.compile(r"rotate\(-?0( [^)]*)?\)")
# What the root element sets, and what SVG assumes.
_INHERITED = {f"font-size:{SIZE}px", "stroke-linejoin:round", "text-anchor:start", "stroke-dashoffset:0"}


def tidy(source: str) -> str:
    """The same picture without metadata, style sheet, idle groups, idle ids and idle digits."""
    root = ElementTree.fromstring(_NOT_XML.sub("\N{REPLACEMENT CHARACTER}", source))
    used = re.findall(r'(?:url\(|href=")#([^)"]+)', source)
    names = {name: f"i{n}" for n, name in enumerate(dict.fromkeys(used))}
    _prune(root, names)
    width, height = (round(float(side)) for side in root.attrib["viewBox"].split()[2:])
    root.attrib = {
        "xmlns": "http://www.w3.org/2000/svg",
        "viewBox": f"0 0 {width} {height}",
        "width": str(width),
        "height": str(height),
        "font-family": _FAMILY,
        "font-size": str(SIZE),
        "stroke-linejoin": "round",
    }
    return ElementTree.tostring(root, encoding="unicode").replace(" />", "/>") + "\n"


def _prune(element: Element, names: dict[str, str]) -> None:
    element.tag = element.tag.rpartition("}")[2]
    element.attrib = _attributes(element, names)
    kept = []
    for child in element:
        _prune(child, names)
        if child.tag == "g" and not child.attrib:
            kept += list(child)
        elif not _is_idle(child):
            kept.append(child)
    element[:] = _shared_styles(kept)
    if element.tag not in ("text", "tspan"):
        element.text = None
    element.tail = None if element.tag in ("svg", "tspan", "use") else "\n"


def _shared_styles(siblings: list[Element]) -> list[Element]:
    """Runs of dots or labels in one style get it once, from a group."""
    grouped = []
    for (tag, style), alike in groupby(siblings, lambda element: (element.tag, element.get("style", ""))):
        run = list(alike)
        # Unlike the rest of a style, `opacity` is not inherited: it would apply to the group as a whole.
        if tag in ("use", "text") and len(run) > 2 and style and not re.search("(^|;)opacity", style):
            group = Element("g", style=style)
            group.extend(run)
            for element in run:
                del element.attrib["style"]
            run = [group]
        grouped += run
    return grouped


def _is_idle(element: Element) -> bool:
    if element.tag == "path" and "id" not in element.attrib:
        return not element.get("d") or element.get("style") == "fill:none"
    return element.tag in ("metadata", "style") or (element.tag in ("g", "defs") and not len(element))


def _attributes(element: Element, names: dict[str, str]) -> dict[str, str]:
    kept = {}
    for key, value in element.items():
        if key != _HREF and "url(#" in value:
            value = re.sub(r"(?<=url\(#)[^)]+", lambda name: names[name[0]], value)
        if key == "id":
            value = names.get(value, "")
        elif key == _HREF and element.tag == "use":
            key, value = "href", "#" + names[value[1:]]
        elif key == _HREF:
            key, value = "href", value.replace(" ", "" if element.tag == "image" else "%20")
        elif key in _GEOMETRY:
            value = re.sub(r" ?([A-Za-z]) ?", r"\1", " ".join(_rounded(value).split()))
        elif key == "style":
            value = _style(value)
        elif key == "fill":  # the ground of a hatch, which a page can recolour only in a style
            key, value = "style", f"fill:{value}"
        elif key == "transform":
            value = _NO_TURN.sub("", value).strip()
        if value:
            kept[key] = value
    return kept


def _style(style: str) -> str:
    rules = (rule.strip().replace(": ", ":") for rule in style.split(";"))
    return ";".join(rule for rule in rules if rule not in _INHERITED and "figwright" not in rule)


def _rounded(numbers: str) -> str:
    return _DECIMAL.sub(lambda match: f"{round(float(match[0]), 1) + 0:.10g}", numbers)
