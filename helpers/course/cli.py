"""Read the command line, and hand over to the module that does the job."""

import argparse
import sys
from pathlib import Path

from helpers.course import CourseError


def parser() -> argparse.ArgumentParser:
    course = argparse.ArgumentParser(prog="course", description="Least Squares, Step by Step")
    commands = course.add_subparsers(dest="command", required=True)

    lab = commands.add_parser(
        "lab",
        help="open your own copies of the lessons in JupyterLab",
        description="Copy the lessons that FOLDER lacks, and open JupyterLab there. "
        "Your files are never overwritten. Arguments after -- go to JupyterLab.",
    )
    lab.add_argument("folder", metavar="FOLDER", nargs="?", type=Path, help="default: my-notebooks")

    refresh = commands.add_parser("refresh", help="run notebooks and store their outputs")
    refresh.add_argument("paths", metavar="NB", nargs="*", type=Path, help="default: every lesson")
    refresh.add_argument(
        "--new-starters",
        action="store_true",
        help="take the code now in the exercises as what learners start from",
    )

    site = commands.add_parser(
        "site",
        help="build the web pages and the slides",
        description="Build pages and slides from the outputs stored in the notebooks.",
    )
    site.add_argument("--out", metavar="DIR", type=Path, default="_site", help="default: _site")
    site.add_argument("--serve", action="store_true", help="then serve it, to this computer only")
    site.add_argument("--no-solutions", action="store_true", help="leave out every solution")
    site.add_argument(
        "--pdf", action="store_true", help="also print a book and the decks, through Chromium"
    )

    handout = commands.add_parser(
        "handout",
        help="copy the lessons without their solutions",
        description="Copy the lessons into DIR, with hints but no solutions. "
        "An earlier handout is replaced only if nobody has changed it.",
    )
    handout.add_argument("folder", metavar="DIR", type=Path)
    handout.add_argument(
        "--exercises-only", action="store_true", help="write short notebooks, for homework"
    )
    handout.add_argument(
        "--nbgrader",
        action="store_true",
        help="write sources for nbgrader, with points; DIR is then source/ASSIGNMENT",
    )

    quiz = commands.add_parser(
        "quiz",
        help="write a quiz with different numbers for each student",
        description="Write sheets to print, a key with working, and a QTI bank, into DIR.",
    )
    quiz.add_argument("folder", metavar="DIR", type=Path)
    quiz.add_argument("--students", metavar="N", type=int, default=30, help="default: 30")
    quiz.add_argument(
        "--seed", metavar="N", type=int, help="keep it private; default: a new one, put in the key"
    )
    quiz.add_argument(
        "--problems",
        metavar="N|NAMES",
        help="how many, or which, as in line-by-hand,gradient-by-hand; default: up to 6",
    )

    for command in (site, handout, quiz):
        command.add_argument("--lessons", metavar="LIST", help="such as 01-04,07; default: all")
    return course


def run(options: argparse.Namespace, jupyter_arguments: list[str]) -> None:
    # Each command imports only what it needs, so that none waits for another's libraries.
    if options.command == "lab":
        from helpers.course.lab import lab

        lab(options.folder, jupyter_arguments)
    elif options.command == "refresh":
        from helpers.course.notebooks import lesson_paths
        from helpers.course.refresh import refresh

        refresh(options.paths or lesson_paths(), new_starters=options.new_starters)
    else:
        publish(options)


def publish(options: argparse.Namespace) -> None:
    from helpers.course.edition import Edition, chosen

    lessons = chosen(options.lessons)
    if options.command == "site":
        from helpers.course.site import site

        edition = Edition(lessons, solutions=not options.no_solutions, pdf=options.pdf)
        site(edition, options.out, serve=options.serve)
    elif options.command == "handout":
        from helpers.course.handout import handout

        edition = Edition(lessons, solutions=False, exercises_only=options.exercises_only)
        handout(edition, options.folder, nbgrader=options.nbgrader)
    elif options.command == "quiz":
        from helpers.course.quiz import quiz

        quiz(lessons, options.folder, options.students, options.seed, options.problems)


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    split = arguments.index("--") if arguments[:1] == ["lab"] and "--" in arguments else None
    passed_on = [] if split is None else arguments[split + 1 :]
    # jsonschema does without this checker of web addresses, which takes a second to import.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        run(parser().parse_args(arguments[:split]), passed_on)
    except (CourseError, OSError) as error:
        sys.exit(f"course: {error}")
    except KeyboardInterrupt:
        print("course: interrupted.", file=sys.stderr)
        sys.exit(130)  # what a shell reports for Ctrl-C
