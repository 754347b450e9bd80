"""Input past a limit is refused with its place, in a process that has little memory and time."""

import resource
import subprocess

GREEDY = [
    "{{ 9 ** 99999999999 }}",
    "{{ 'a' * 99999999999 }}",
    "{{ ([[1] * 1000] * 1000) * 1000 }}",
    "{{ '%99999999999d' % 1 }}",
    "{{ '%*d' | format(99999999999, 1) }}",
    "{{ '{:99999999999}'.format(1) }}",
    "{{ '{a:99999999999}'.format_map({'a': 1}) }}",
    "{{ '%99999999999d' is odd }}",
    "{{ range(99999) | select('in', range(-99999, 0) | list) }}",
    "{{ zip(range(99999)) | sum(start=()) }}",
    "{{ 'a'.ljust(99999999999) }}",
    "{{ range(99999) | join('a' * 99999) }}",
    "{{ ('a' * 99999).replace('a', 'b' * 99999) }}",
    "{{ ('a' * 99999) | replace('a', 'b' * 99999) }}",
    "{{ 1 | round(99999999999, 'floor') }}",
    "{% set s = 'ab' %}" + "{% set s = s ~ s %}" * 60,
    "{% set s = [1] %}" + "{% set s = [s, s] %}" * 60 + "{{ s }}",
    "{% set n = 9 %}" + "{% set n = n * n %}" * 60,
    "{% for a in range(99999) %}{% for b in range(99999) if false %}{% endfor %}{% endfor %}",
    "{% set r = range(99999) %}{% for a in r %}{% for b in r %}x{% endfor %}{% endfor %}",
    "{{ " + "(" * 5000 + "1" + ")" * 5000 + " }}",
    "{{ 1" + " + 1" * 5000 + " }}",
]


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def refusal(project):
    done = subprocess.run(project.command("build"), preexec_fn=capped, capture_output=True, text=True)
    assert done.returncode == 2 and "Traceback" not in done.stderr, done.stderr[-2000:]
    return done.stderr


def test_greedy_expressions_are_refused(project):
    for chosen in (GREEDY[:-2], GREEDY[-2:]):
        for number, text in enumerate(chosen):
            project.essay(text, name=f"essay{number}")
        said = refusal(project)
        for number in range(len(chosen)):
            assert f"templates/essays/essay{number}.md:4:" in said, chosen[number]


def test_a_huge_file_is_refused(project):
    project.declare("a: [" + "1, " * 2_000_000 + "]")
    assert refusal(project).startswith("experiments/all.yaml:1:1: the file is over the limit")
