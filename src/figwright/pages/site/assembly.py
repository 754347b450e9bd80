"""Every file of the site, each with a key that changes when it must be made again."""

from functools import cached_property, partial
from pathlib import Path
from typing import Any

from figwright.pages.quotes import curled
from figwright.pages.site.contents import Contents, Outputs
from figwright.pages.site.link_check import linked_files
from figwright.pages.site.navigation import Navigation
from figwright.pages.site.publishing import SiteFile
from figwright.pages.site.search import can_search, index_files
from figwright.pages.site.theme import palette_css, theme_files
from figwright.project.experiments import Experiment
from figwright.project.files import file_digest
from figwright.project.memo import engine_version, key_of
from figwright.project.problems import Problems
from figwright.project.project import Project
from figwright.project.records import Records
from figwright.project.runs import Run
from figwright.records.record import NARROW, RECORD
lazy from figwright.pages.filling.exhibit import Exhibit
lazy from figwright.pages.site.layouts import Layouts
lazy from figwright.pages.site.record_csv import as_csv
lazy from figwright.pages.site.search_documents import documents

_PREVIEW = "static/preview.png"


class Site:
    """`files` is all of it but the search index. Given `findings`, false claims only go there."""

    def __init__(
        self, root: Path, project: Project, outputs: Outputs, unmeasured: set[str], findings: Problems | None
    ) -> None:
        self.root, self.project, self.outputs, self.unmeasured = root, project, outputs, unmeasured
        self.records = Records(project.files)
        contents = Contents(project, self.records, outputs, findings)
        self.exhibits = {id: self.with_files(shown) for id, shown in contents.exhibits.items()}
        self.bodies = contents.bodies
        self.navigation = Navigation(project, self.bodies, outputs)
        self.layout_files, copied = theme_files(root)
        self.settings = {
            **{name: curled(getattr(project.config, name)) for name in ("title", "summary", "author")},
            "language": project.config.language,
            "url": project.config.url,
            "search": bool(self.bodies or self.exhibits) and can_search(),
            "preview": _PREVIEW if _PREVIEW in copied else "",
        }
        self.key_of_the_look = key_of(
            engine_version(),
            self.settings,
            {name: file_digest(path) for name, path in self.layout_files.items()},
        )
        self.files = {"palette.css": SiteFile(engine_version(), palette_css)}
        self.add_overviews()
        for experiment in project.experiments.values():
            self.add_experiment(experiment)
        for name in project.essays:
            self.add_essay(name)
        self.add_feeds()
        self.add_copies(copied)
        anchors = {f"{name}.html": text["anchors"] for name, text in self.bodies.items()}
        self.add_copies(linked_files(root, project, dict.fromkeys(self.files) | anchors))

    @cached_property
    def layouts(self) -> Layouts:
        return Layouts(self.root, self.layout_files, self.records, self.project.memo)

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

        self.files[path] = SiteFile(key_of(self.key_of_the_look, layout, data), render)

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

    def add_copies(self, sources: dict[str, Path]) -> None:
        for name, path in sources.items():
            self.files[name] = SiteFile(file_digest(path), path.read_bytes)

    def search_index(self) -> dict[str, SiteFile]:
        if not self.settings["search"]:
            return {}
        key = key_of([(name, file.key) for name, file in self.files.items() if name.endswith(".html")])
        return index_files(key, self.searchable, self.project.memo)

    def searchable(self) -> dict[str, str]:
        return documents(self.project, self.exhibits, self.bodies)

    def stored(self, path: str) -> bytes:
        return (self.root / path).read_bytes()

    def csv(self, run: Run) -> bytes:
        return as_csv(self.records[run])
