"""Exhibits computed from one CSV, which SQL knows as `t`."""

from functools import lru_cache

from docgen.brief.query import TableQuery
from docgen.roles.skeleton import PlannedSection
from docgen.sources.library import Library, SourceFile
from docgen.sources.readers import extract
from docgen.writing.tables import computed_draft


@lru_cache(maxsize=3)
def library_of(data, language="en"):
    return Library([SourceFile("t.csv", extract("t.csv", data))], language)


def draft_of(content_type, data, query, language="en", **keys):
    query = TableQuery.model_validate({"sql": query} if isinstance(query, str) else query)
    section = PlannedSection(content_type=content_type, query=query, from_user=True, **keys)
    return computed_draft(section, query, library_of(data, language))


def table_of(data, query, **keys):
    return draft_of("table", data, query, **keys).elements[0]


def chart_of(data, query, **keys):
    return draft_of("chart", data, query, **keys).elements[0]
