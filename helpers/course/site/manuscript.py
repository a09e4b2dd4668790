"""The book as one page of HTML. Paper has no folds, so what they hide goes to the back."""

import posixpath
import re
from dataclasses import dataclass, field
from string import ascii_uppercase
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from markupsafe import Markup
from nbformat import NotebookNode

from helpers.course.edition import Edition
from helpers.course.notebooks import is_solution, tagged
from helpers.course.site import cells, in_page
from helpers.course.site.answers import Answer, answers_in
from helpers.course.site.lessons import Lesson
from helpers.course.site.pages import by_part
from helpers.course.site.templating import as_html, render
from helpers.exercises import EXERCISES

APPENDICES = ("docs/formulas.md", "docs/glossary.md")
# Hints stand apart from solutions, so that looking one up gives nothing more away.
BACK = {"Answer": "Answers to the questions", "Hint": "Hints", "Solution": "Solutions"}


@dataclass
class Note:
    """What a fold held."""

    kind: str  # a key of BACK
    anchor: str
    label: Markup
    html: Markup


@dataclass
class Chapter:
    anchor: str
    file: str  # that links to it name
    body: BeautifulSoup
    notes: list[Note] = field(default_factory=list)

    @property
    def title(self) -> Markup:
        return inside(self.body.select("h1")[0])

    @property
    def sections(self) -> list[tuple[str, Markup]]:
        return [(str(heading["id"]), inside(heading)) for heading in self.body.select("h2")]

    def send_back(self, kind: str, label: str, html: str) -> Tag:
        """Keep this for the back of the book, and give the words that lead there."""
        anchor = f"{self.anchor}-note-{len(self.notes)}"
        self.notes.append(Note(kind, anchor, Markup(label), Markup(html)))
        return parsed(
            f'<span class="pointer" id="{anchor}-from">'
            f'{kind}: page <a class="page" href="#{anchor}">0</a></span>'
        )


def parsed(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def inside(tag: Tag) -> Markup:
    return Markup(tag.decode_contents())


def add_question(chapter: Chapter, cell: BeautifulSoup) -> None:
    """Letter the options. Their reasons go to the back, the right one's first."""
    label = f"Question {1 + sum(note.kind == 'Answer' for note in chapter.notes)}"
    reasons = []
    for letter, fold in zip(ascii_uppercase, cell.select("details.option"), strict=False):
        words = inside(fold.summary.extract()) if fold.summary else ""
        right = "right" in fold["class"]
        sign = f"<strong>{letter} is {'right' if right else 'wrong'}.</strong>"
        reason = re.sub(r"\A\s*<p>Yes\.", "<p>", inside(fold))
        reasons.append((not right, f'<div class="reason">{sign} {reason}</div>'))
        fold.replace_with(parsed(f'<p class="option"><strong>{letter}</strong> {words}</p>'))
    pointer = chapter.send_back("Answer", label, "".join(html for _, html in sorted(reasons)))
    heading = f'<p class="label">{label}</p>'
    chapter.body.append(parsed(f'<div class="question">{heading}{cell}{pointer}</div>'))


def add_answer(chapter: Chapter, cell: NotebookNode, answer: Answer, solutions: bool) -> None:
    """The starting code without its check, or a blank for each number."""
    problem = None if answer.variant is None else in_page.pose(answer.name, answer.variant)
    if problem:
        html, labels = problem["task"], problem["labels"]
    elif answer.kind == "paper":
        html, labels = "", EXERCISES[answer.name].labels
    else:
        html, labels = as_html(cells.starting_code(cell)), []
    blanks = "".join(Markup('<span class="blank">{}</span> ').format(label) for label in labels)
    chapter.body.append(parsed(f'{html}<p class="blanks">{blanks}</p>' if blanks else html))
    if problem and solutions:
        label = f"Practice: {last_heading(chapter)}"
        chapter.body.append(chapter.send_back("Solution", label, problem["working"]))


def last_heading(chapter: Chapter) -> Markup:
    headings = (tag for tag in reversed(chapter.body.contents) if isinstance(tag, Tag))
    return next(inside(tag) for tag in headings if tag.name in ("h1", "h2", "h3", "h4"))


def lesson_chapter(lesson: Lesson, *, solutions: bool) -> Chapter:
    anchor = re.sub(r"[^\w-]", "-", f"lesson-{lesson.name}", flags=re.ASCII)
    chapter = Chapter(anchor, f"notebooks/{lesson.name}.html", parsed(""))
    answers = answers_in(lesson)
    for place, cell in enumerate(lesson.notebook.cells):
        if place in answers:
            add_answer(chapter, cell, answers[place], solutions)
            continue
        if not cell.source.strip() or cells.defines_check(cell):
            continue
        html = parsed(as_html(cells.whole(cell)))
        if tagged(cell, "question") and html.details:
            add_question(chapter, html)
        elif is_solution(cell) or tagged(cell, "hint"):
            for fold in html.select("details"):
                if fold.summary and re.fullmatch("Hint|Solution", fold.summary.text.strip()):
                    fold.summary.extract()
                    fold.unwrap()
            kind = "Solution" if is_solution(cell) else "Hint"
            chapter.body.append(chapter.send_back(kind, last_heading(chapter), str(html)))
        else:
            chapter.body.append(html)
    return chapter


def slug(heading: Tag) -> str:
    """What the site calls a heading in an address."""
    return re.sub(r"[^\w\- ]", "", heading.text.strip().lower()).replace(" ", "-")


def lead_links_inwards(book: BeautifulSoup, chapters: list[Chapter]) -> None:
    """A link to a chapter or a section leads there. One to any other file keeps only its words."""
    targets = {}
    for chapter in chapters:
        targets[chapter.file, ""] = chapter.anchor
        for heading in chapter.body.select("h2, h3"):
            targets[chapter.file, slug(heading)] = str(heading["id"])
    for section in book.select("[data-file]"):
        here = str(section["data-file"])
        for link in section.select("a[href]:not(.page)"):
            file, _, part = unquote(str(link["href"])).partition("#")
            if ":" in file:
                continue
            file = posixpath.normpath(posixpath.join(here, "..", file)) if file else here
            file = re.sub(r"\.ipynb$", ".html", file)
            if anchor := targets.get((file, part)) or targets.get((file, "")):
                link["href"] = f"#{anchor}"
            else:
                link.unwrap()


def manuscript(lessons: list[Lesson], edition: Edition) -> BeautifulSoup:
    """The book, with a 0 in every `a.page` for the number of the page that it links to."""
    parts = {
        part: [lesson_chapter(lesson, solutions=edition.solutions) for lesson in members]
        for part, members in by_part(lessons).items()
    }
    chapters = [chapter for members in parts.values() for chapter in members]
    guides = edition.guides()
    appendices = [
        Chapter(posixpath.basename(name).removesuffix(".md"), name, parsed(as_html(guides[name])))
        for name in APPENDICES
        if name in guides
    ]
    for chapter in chapters + appendices:
        for place, heading in enumerate(chapter.body.select("h2, h3")):
            heading["id"] = f"{chapter.anchor}-{place}"
    kinds = {note.kind for chapter in chapters for note in chapter.notes}
    back = {kind: title for kind, title in BACK.items() if kind in kinds}
    book = parsed(
        render("book.html", parts=parts, chapters=chapters, back=back, appendices=appendices)
    )
    lead_links_inwards(book, chapters + appendices)
    for fold in book.select("details"):
        fold["open"] = ""
        del fold["name"]
    return book
