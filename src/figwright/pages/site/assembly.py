"""Every file of the site, each with a key that changes when it must be made again."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from figwright.pages.filling.bibliography import references
from figwright.pages.filling.body import Body, body
from figwright.pages.filling.exhibit import Exhibit, Outputs, exhibit
from figwright.pages.markdown.script import script_of
from figwright.pages.site.link_check import linked_files
from figwright.pages.site.navigation import Navigation, experiment_of
from figwright.pages.site.publishing import SiteFile
from figwright.pages.site.search import can_search, document, index_files
from figwright.pages.site.theme import palette_css, theme_files
from figwright.project.experiments import Experiment
from figwright.project.files import file_digest
from figwright.project.memo import engine_version, key_of
from figwright.project.problems import FailedClaims, Problems
from figwright.project.project import Project
from figwright.project.records import Records
from figwright.project.runs import Run
from figwright.records.record import NARROW, RECORD

if TYPE_CHECKING:
    from figwright.pages.site.layouts import Layouts

Made = TypeVar("Made")

_SHOWN_SETTINGS = ("title", "summary", "author", "language", "url")
_PREVIEW = "static/preview.png"


class Site:
    """Fails if a caption or an essay names what does not exist. Without `findings`, so does a false claim."""

    def __init__(
        self, root: Path, project: Project, outputs: Outputs, unmeasured: set[str], findings: Problems | None
    ) -> None:
        self.root, self.project, self.outputs, self.unmeasured = root, project, outputs, unmeasured
        self.findings = findings
        self.records = Records(project.files)
        self.exhibits: dict[str, dict[str, Any]] = {}
        self.bodies: dict[str, Body] = {}
        self.fill_in_numbers()
        self.navigation = Navigation(project, self.bodies, outputs)
        layouts, copied = theme_files(root)
        self.settings = {name: getattr(project.config, name) for name in _SHOWN_SETTINGS} | {
            "search": bool(self.bodies or self.exhibits) and can_search(),
            "preview": _PREVIEW if _PREVIEW in copied else "",
        }
        self.look = key_of(
            engine_version(), self.settings, {name: file_digest(path) for name, path in layouts.items()}
        )
        self.files = {"palette.css": SiteFile(engine_version(), palette_css)}
        self.add_overviews()
        for experiment in project.experiments.values():
            self.add_experiment(experiment)
        for name in project.essays:
            self.add_essay(name)
        self.add_feeds()
        for name, path in (copied | self.linked_files()).items():
            self.files[name] = SiteFile(file_digest(path), path.read_bytes)

    @cached_property
    def layouts(self) -> "Layouts":
        from figwright.pages.site.layouts import Layouts

        return Layouts(self.root, self.records)

    def fill_in_numbers(self) -> None:
        problems, known = Problems(), references(self.project)
        for id, experiment in self.project.experiments.items():
            with problems.gathered():
                self.exhibits[id] = self.with_files(
                    self.checked(partial(exhibit, experiment, self.records, self.outputs, self.project.memo))
                )
        for name, essay in self.project.essays.items():
            with problems.gathered():
                self.bodies[name] = self.checked(
                    partial(body, essay, self.project, self.records, self.outputs, known)
                )
        problems.stop_if_any()

    def checked(self, make: Callable[[], Made]) -> Made:
        try:
            return make()
        except FailedClaims as failure:
            if self.findings is None:
                raise
            self.findings += failure.problems
            return failure.made

    def with_files(self, shown: Exhibit) -> dict[str, Any]:
        frames = [
            {
                **frame,
                "files": dict(sorted(self.outputs[frame["run"]].items())),
                "unmeasured": frame["run"] in self.unmeasured,
            }
            for frame in shown["frames"]
        ]
        return {**shown, "frames": frames}

    def add_page(self, path: str, layout: str, **data: Any) -> None:
        def render() -> bytes:
            return self.layouts.render(layout, path, {"site": self.settings, **data})

        self.files[path] = SiteFile(key_of(self.look, layout, data), render)

    def add_overviews(self) -> None:
        objects = self.navigation.objects()
        self.add_page("index.html", "index.html", series=self.navigation.series(), objects=objects)
        titles = {id: shown["frames"][0]["title"] for id, shown in self.exhibits.items()}
        self.add_page("gallery.html", "gallery.html", groups=self.navigation.gallery(titles))
        for named in objects:
            self.add_page(named["path"], "object.html", object=named)

    def add_essay(self, name: str) -> None:
        text = self.bodies[name]
        self.add_page(
            f"{name}.html",
            "essay.html",
            essay=self.navigation.cards[name],
            body=text,
            around=self.navigation.around(name),
            exhibits={id: self.exhibits[id] for id in text["experiments"]},
        )

    def add_experiment(self, experiment: Experiment) -> None:
        cards = self.navigation.cards
        self.add_page(
            f"experiments/{experiment.id}.html",
            "experiment.html",
            exhibit=self.exhibits[experiment.id],
            experiment={"kind": experiment.kind.name, "seed": experiment.seed, "file": experiment.place.file},
            declaration={experiment.id: experiment.node.plain()},
            essays=[
                {"title": cards[name]["title"], "path": cards[name]["path"]}
                for name in cards
                if experiment.id in self.bodies[name]["experiments"]
            ],
        )
        for run in experiment.runs:
            files = self.outputs[run.name]
            self.files[run.file("results.csv")] = SiteFile(
                key_of(engine_version(), files[RECORD]), partial(self.csv, run)
            )
            for name in files.keys() - {NARROW}:
                self.files[run.file(name)] = SiteFile(files[name], partial(self.stored, run.file(name)))

    def add_feeds(self) -> None:
        if self.project.config.url:
            self.add_page(
                "sitemap.xml",
                "sitemap.xml",
                paths=sorted(name for name in self.files if name.endswith(".html")),
            )
            self.add_page("feed.xml", "feed.xml", essays=list(self.navigation.cards.values()))

    def search_index(self) -> dict[str, SiteFile]:
        if not self.settings["search"]:
            return {}
        key = key_of([(name, file.key) for name, file in self.files.items() if name.endswith(".html")])
        return index_files(key, self.searchable, self.project.memo)

    def searchable(self) -> dict[str, str]:
        """Each essay with its captions, and each experiment that no essay shows."""
        frames = {frame["run"]: frame for shown in self.exhibits.values() for frame in shown["frames"]}
        captions = {run: f"<p>{frame['caption']}</p>" for run, frame in frames.items()}
        shown = {experiment_of(run) for text in self.bodies.values() for run in text["figures"]}
        pages = {
            f"experiments/{id}.html": (frames[id]["title"], captions[id])
            for id in self.exhibits
            if id not in shown
        }
        for name, text in self.bodies.items():
            html = text["html"]
            for index, run in enumerate(text["figures"]):
                html = html.replace(f"\0figure {index}\0", captions[run])
            pages[f"{name}.html"] = self.project.essays[name].title, html
        return {path: document(*page, self.project.config.language) for path, page in pages.items()}

    def linked_files(self) -> dict[str, Path]:
        anchors: dict[str, list[str] | None] = dict.fromkeys(self.files)
        anchors |= {f"{name}.html": text["anchors"] for name, text in self.bodies.items()}
        files: dict[str, Path] = {}
        problems, memo = Problems(), self.project.memo
        for name, essay in self.project.essays.items():
            script = script_of(essay.body, "essay", memo)
            files |= linked_files(script, essay.body, f"{name}.html", anchors, self.root, problems)
        for id, experiment in self.project.experiments.items():
            script = script_of(experiment.caption, "caption", memo)
            files |= linked_files(
                script, experiment.caption, f"experiments/{id}.html", anchors, self.root, problems
            )
        problems.stop_if_any()
        return files

    def stored(self, path: str) -> bytes:
        return (self.root / path).read_bytes()

    def csv(self, run: Run) -> bytes:
        from figwright.pages.site.record_csv import as_csv

        return as_csv(self.records[run])
