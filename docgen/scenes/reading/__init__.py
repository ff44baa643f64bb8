"""What a prompt asks for, as far as the kit's English and German words can tell.

Text becomes words, words become phrases, phrases become clauses, and the clauses fill a request.
"""

from docgen.scenes.reading.reader import prop_named, read, read_cast
from docgen.scenes.reading.request import Deed, Mention, Relation, Request
from docgen.scenes.reading.words import is_a

__all__ = ["Deed", "Mention", "Relation", "Request", "is_a", "prop_named", "read", "read_cast"]
