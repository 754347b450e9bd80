"""Every file of the site, each with a key that changes when it must be made again."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from figwright.pages.bibliography import references
from figwright.pages.bodies import Body, body
from figwright.pages.exhibits import Exhibit, Outputs, exhibit
from figwright.pages.link_check import linked_files
from figwright.pages.navigation import Navigation
from figwright.pages.publishing import SiteFile
from figwright.pages.scripts import script_of
from figwright.pages.theme import palette_css, theme_files
from figwright.project.experiments import Experiment
from figwright.project.files import digest_of, file_digest
from figwright.project.memo import engine_version
from figwright.project.problems import Problems
from figwright.project.project import Project
from figwright.project.records import Records
from figwright.project.runs import Run
from figwright.records.record import NARROW, RECORD

if TYPE_CHECKING:
    from figwright.pages.layouts import Layouts

_SHOWN_SETTINGS = ("title", "summary", "author", "language", "url")


def site_files(root: Path, project: Project, outputs: Outputs, unmeasured: set[str]) -> dict[str, SiteFile]:
    """Fails if a claim does, or if a caption or an essay names what does not exist."""
    return _Site(root, project, outputs, unmeasured).files


class _Site:
    def __init__(self, root: Path, project: Project, outputs: Outputs, unmeasured: set[str]) -> None:
        self.root, self.project, self.outputs, self.unmeasured = root, project, outputs, unmeasured
        self.records = Records(project.files)
        self.exhibits: dict[str, dict[str, Any]] = {}
        self.bodies: dict[str, Body] = {}
        self.fill_in_numbers()
        self.navigation = Navigation(project, self.bodies, outputs)
        self.settings = {name: getattr(project.config, name) for name in _SHOWN_SETTINGS}
        layouts, copied = theme_files(root)
        self.look = digest_of(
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
        from figwright.pages.layouts import Layouts

        return Layouts(self.root, self.records)

    def fill_in_numbers(self) -> None:
        problems, known = Problems(), references(self.project)
        for id, experiment in self.project.experiments.items():
            with problems.gathered():
                self.exhibits[id] = self.with_files(
                    exhibit(experiment, self.records, self.outputs, self.project.memo)
                )
        for name, essay in self.project.essays.items():
            with problems.gathered():
                self.bodies[name] = body(essay, self.project, self.records, self.outputs, known)
        problems.stop_if_any()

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

        self.files[path] = SiteFile(digest_of(self.look, layout, data), render)

    def add_overviews(self) -> None:
        objects = self.navigation.objects()
        self.add_page("index.html", "index.html", series=self.navigation.series(), objects=objects)
        frames = [{"id": id, **shown["frames"][0], "caption": ""} for id, shown in self.exhibits.items()]
        self.add_page("gallery.html", "gallery.html", frames=frames)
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
                digest_of(engine_version(), files[RECORD]), partial(self.csv, run)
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
        from figwright.pages.downloads import as_csv

        return as_csv(self.records[run])
