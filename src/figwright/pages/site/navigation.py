"""How the essays relate to each other. All of it is derived from their front matter and their bodies."""

from typing import Any

from figwright.pages.markdown.links import slug
from figwright.pages.quotes import curled
from figwright.pages.site.contents import Outputs
from figwright.project.essays import Essay
from figwright.project.files import digest_of, read_text
from figwright.project.project import Project
from figwright.project.runs import FIGURES, experiment_of
from figwright.records.record import NARROW
lazy from figwright.pages.filling.body import Body
lazy from figwright.pages.site.svg import suits_a_thumbnail

Card = dict[str, Any]
"""What other pages show of an essay."""

_MOST_RELATED = 4


class Navigation:
    def __init__(self, project: Project, bodies: dict[str, Body], outputs: Outputs) -> None:
        self._project, self._bodies, self._outputs = project, bodies, outputs
        order = list(project.config.series)
        self._essays = sorted(
            project.essays.values(),
            key=lambda e: (
                order.index(e.series) if e.series in order else len(order),
                e.series,
                e.order,
                e.date,
                e.name,
            ),
        )
        self.cards: dict[str, Card] = {}
        for essay in self._essays:
            self.cards[essay.name] = self._card(essay)

    def series(self) -> list[dict[str, Any]]:
        names = dict.fromkeys(essay.series for essay in self._essays)
        return [
            {
                "name": curled(name),
                "anchor": _name_for_a_file(name),
                "summary": curled(self._project.config.series.get(name, "")),
                "essays": self._in_series(name),
            }
            for name in names
        ]

    def objects(self) -> list[dict[str, Any]]:
        names = sorted(
            {name for essay in self._essays for name in essay.objects},
            key=lambda name: (name.casefold().removeprefix("the "), name),
        )
        pages: dict[str, dict[str, Any]] = {}
        for name in names:
            page = pages.setdefault(_object(name)["path"], _object(name) | {"essays": []})
            page["essays"] += [self.cards[essay.name] for essay in self._essays if name in essay.objects]
        return list(pages.values())

    def around(self, name: str) -> dict[str, Any]:
        essay = self._project.essays[name]
        series = [card["name"] for card in self._in_series(essay.series)] if essay.series else [name]
        part = series.index(name) + 1
        before = [link.text for link in essay.read_first]
        builds_on_it = [e.name for e in self._essays if any(link.text == name for link in e.read_first)]
        # The last of a series leads on to the first of the next.
        following = [
            e.name for e in self._essays[self._essays.index(essay) + 1 :] if essay.series and e.series
        ]
        after = list(dict.fromkeys(following[:1] + builds_on_it))
        alike = [e.name for e in self._essays if len(set(e.objects) & set(essay.objects)) >= 2]
        related = [other for other in alike if other not in (name, *before, *after)][:_MOST_RELATED]
        return {
            "part": part,
            "parts": len(series),
            "series_anchor": _name_for_a_file(essay.series),
            "objects": [*map(_object, essay.objects)],
            "read_first": [self.cards[other] for other in before],
            "next": [self.cards[other] for other in after],
            "related": [self.cards[other] for other in related],
        }

    def gallery(self, titles: dict[str, str]) -> list[dict[str, Any]]:
        """Every experiment, under the first essay that shows it."""
        left = {
            id: {"id": id, "title": title, "digest": self._outputs[id].get(NARROW)}
            for id, title in titles.items()
        }
        groups = []
        for name, card in self.cards.items():
            ids = [experiment_of(run) for run in self._bodies[name]["figures"]]
            frames = [left.pop(id) for id in ids if id in left]
            groups.append({"title": card["title"], "path": card["path"], "frames": frames})
        groups.append({"title": "", "path": "", "frames": list(left.values())})
        return [group for group in groups if group["frames"]]

    def _card(self, essay: Essay) -> Card:
        body = self._bodies[essay.name]
        drawn = self._thumbnail(body["figures"])
        return {
            "name": essay.name,
            "title": curled(essay.title),
            "summary": curled(essay.summary),
            "series": curled(essay.series),
            "date": essay.date,
            "draft": essay.draft,
            "path": f"{essay.name}.html",
            "part": len(self._in_series(essay.series)) + 1,
            "minutes": body["minutes"],
            "figures": len(body["figures"]),
            # With the digest, a page's key changes when the drawing does.
            "thumbnail": drawn and {"run": drawn, "digest": self._outputs[drawn][NARROW]},
        }

    def _thumbnail(self, figures: list[str]) -> str | None:
        """The first figure that suits and that no other essay has taken, or else the first."""
        taken = [card["thumbnail"]["run"] for card in self.cards.values() if card["thumbnail"]]
        drawn = [run for run in figures if NARROW in self._outputs[run]]
        return next((run for run in drawn if run not in taken and self._suits(run)), next(iter(drawn), None))

    def _suits(self, run: str) -> bool:
        def look() -> bool:
            return suits_a_thumbnail(read_text(self._project.files, f"{FIGURES}/{run}/{NARROW}") or "")

        return self._project.memo.recall(("thumbnail", self._outputs[run][NARROW]), look)

    def _in_series(self, series: str) -> list[Card]:
        return [card for name, card in self.cards.items() if self._project.essays[name].series == series]


def _object(name: str) -> dict[str, Any]:
    return {"name": curled(name), "path": f"objects/{_name_for_a_file(name)}.html"}


def _name_for_a_file(name: str) -> str:
    return slug(name)[:60] or digest_of(name)[:8]
