"""`course quiz`: the same kinds of problem for everyone, with each student's own numbers."""

import math
import secrets
from fractions import Fraction
from itertools import zip_longest
from pathlib import Path
from random import Random

from helpers.course import MATHJAX, CourseError, notebooks, require_site_extra
from helpers.exercises import LESSON_OF, PRACTICE, draw
from helpers.exercises.problems import Problem

USUAL_PROBLEMS = 6
MOST_STUDENTS = 6000
MOST_PROBLEMS = 6000  # in one file, all of which a browser must hold
PATIENCE = 100  # repeats in a row, after which a generator is taken to have no more tasks


def kinds(lessons: list[Path], wanted: str | None, seed: int) -> list[str]:
    """The generators that were named, or else a number of them, spread over the lessons."""
    by_lesson = [
        [name for name in PRACTICE if LESSON_OF[name] == number]
        for number in sorted(set(map(notebooks.number, lessons)))
    ]
    if not (offered := [name for names in by_lesson for name in names]):
        raise CourseError("these lessons have no practice problems to make a quiz from.")
    on_offer = f"These lessons have {len(offered)}: {', '.join(offered)}."
    if wanted is not None and not wanted.isdecimal():
        names = [name.strip() for name in wanted.split(",")]
        if unknown := [name for name in names if name not in offered]:
            raise CourseError(f"there is no problem called {unknown[0]!r}. {on_offer}")
        return list(dict.fromkeys(names))
    if wanted and not 1 <= float(wanted) <= len(offered):
        raise CourseError(f"a sheet cannot have {wanted} kinds of problem. {on_offer}")
    rng = Random(f"kinds {seed}")
    piles = [rng.sample(names, len(names)) for names in rng.sample(by_lesson, len(by_lesson))]
    dealt = [name for turn in zip_longest(*piles) for name in turn if name]
    return sorted(dealt[: int(wanted or USUAL_PROBLEMS)], key=offered.index)


def variants(name: str, students: int, seed: int) -> list[Problem]:
    """A problem for each student. No task comes twice until the generator has run out."""
    rng, problems = Random(f"{name} {seed}"), list[Problem]()
    seen, repeats = set[str](), 0
    while len(problems) < students:
        problem = draw(name, rng.getrandbits(64))
        if problem.task in seen and repeats < PATIENCE:
            repeats += 1
            continue
        if problem.task in seen:
            seen.clear()
        seen.add(problem.task)
        problems.append(problem)
        repeats = 0
    return problems


def for_marking(value: float | Fraction) -> str:
    """An answer in each form that a student may give: 3/8 = 0.375, or 2/3 ≈ 0.6667."""
    decimal = f"{float(value):z.4f}".rstrip("0").rstrip(".")
    exact = math.isclose(float(decimal), value)
    if isinstance(value, Fraction) and 1 < value.denominator < 1000:
        return f"{value} {'=' if exact else '≈'} {decimal}".replace("-", "−")
    return (decimal if exact else f"≈ {decimal}").replace("-", "−")


def documents(columns: list[list[Problem]], seed: int, recipe: str) -> dict[str, bytes]:
    from helpers.course import qti
    from helpers.course.site.assets import MATHJAX_SCRIPT, installed
    from helpers.course.site.templating import render

    # On both sheets and key, so that the two can be matched. It does not give the seed away.
    title = f"Quiz {Random(f'title {seed}').randrange(1000, 10_000)}"
    mathjax = (installed(MATHJAX) / MATHJAX_SCRIPT).read_text("utf-8")
    bank = qti.as_text(title, columns)
    written = {"bank.txt": bank.encode(), "bank.zip": qti.as_zip(bank)}
    sheets, each = list(zip(*columns, strict=True)), MOST_PROBLEMS // len(columns)
    for volume, before in enumerate(range(0, len(sheets), each), start=1):
        suffix = f"-{volume}.html" if before else ".html"
        common = {"title": title, "mathjax": mathjax, "before": before}
        common["sheets"] = sheets[before : before + each]
        key = render("quiz-key.html", **common, recipe=recipe, for_marking=for_marking)
        written[f"sheets{suffix}"] = render("quiz-sheets.html", **common).encode()
        written[f"key{suffix}"] = key.encode()
    return written


def quiz(
    lessons: list[Path], folder: Path, students: int, seed: int | None, problems: str | None
) -> None:
    """Write the quiz. It replaces no file, since an old key may be all that marks old sheets."""
    require_site_extra("quiz", MATHJAX, "mdit_py_plugins", "text2qti")
    if folder.exists() and (not folder.is_dir() or notebooks.files_in(folder)):
        raise CourseError(f"{folder} is not a new or empty folder, so nothing was written.")
    seed = secrets.randbelow(10**18) if seed is None else seed
    names = kinds(lessons, problems, seed)
    if not 1 <= students <= MOST_STUDENTS:
        raise CourseError(f"--students must be from 1 to {MOST_STUDENTS}.")
    columns = [variants(name, students, seed) for name in names]
    recipe = f"--students {students} --seed {seed} --problems {','.join(names)}"
    written = documents(columns, seed, recipe)

    folder.mkdir(parents=True, exist_ok=True)
    # So that a quiz written inside a clone is not pushed with it.
    for name, content in {".gitignore": b"*\n", **written}.items():
        notebooks.write_new(content, folder / name)
    print(
        f"Wrote a quiz to {folder.resolve()}",
        "  sheets.html   to print, a sheet for each student",
        "  key.html      answers and working: keep it private",
        "  bank.zip      for a learning management system, from bank.txt: keep both private",
        f"The key records how to make it again: {recipe}",
        sep="\n",
    )
    if more := [name for name in written if name.startswith(("sheets-", "key-"))]:
        print(f"So many sheets need more files, and go on in {', '.join(more)}.")
    for name, column in zip(names, columns, strict=True):
        if (tasks := len({problem.task for problem in column})) < students:
            print(f"{name} gave only {tasks} different tasks, so some students share one.")
