"""PPTX: the planned deck as native shapes, in the placeholders of real layouts."""

from dataclasses import replace

from docgen.files.output import File
from docgen.renderers.book import Book
from docgen.renderers.deck import plan_deck
from docgen.renderers.deck.design import design_of
from docgen.renderers.job import RenderJob
from docgen.renderers.slides.master import themed_presentation
from docgen.renderers.slides.package import Package, open_template
from docgen.renderers.slides.scheme import Scheme
from docgen.renderers.slides.slide import SlideWriter
from docgen.renderers.slides.template import Template, TemplateLayout
from docgen.renderers.slides.text import TextWriter

MIME_TYPE = "application/vnd.openxmlformats-officedocument.presentationml.presentation"


def check_template(template: bytes) -> None:
    Template(open_template(template))


def write(book: Book, job: RenderJob) -> list[File]:
    if given := job.templates.get("pptx"):
        template = Template(presentation := open_template(given))
        design, layouts = template.design(job.theme), template.layouts
    else:
        presentation, built = themed_presentation(book, design := design_of(book, job.theme))
        layouts = {name: TemplateLayout(layout) for name, layout in built.items()}
    package, deck = Package(presentation), plan_deck(book, job, design)
    job, scheme = replace(job, theme=design.theme), Scheme(layouts["content"].source.slide_master)
    placed = [(slide, package.add_slide(layouts[slide.layout].source)) for slide in deck.slides]
    by_anchor = {anchor: part for slide, part in reversed(placed) for anchor in slide.anchors}
    for number, (slide, part) in enumerate(placed, 1):
        SlideWriter(
            zones=design.layouts[slide.layout].zones,
            layout=layouts[slide.layout],
            package=package,
            scheme=scheme,
            writer=TextWriter(book, job.theme, part, by_anchor),
            job=job,
        ).write(slide, number)
    return [job.file("pptx", MIME_TYPE, package.save(book, job))]
