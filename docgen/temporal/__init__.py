"""Documents on many machines, through Temporal. Needs the extra `temporal`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from docgen.temporal.cluster import Cluster, Submission

__all__ = ["Cluster", "Submission"]


def __getattr__(name: str) -> Any:
    # Temporal's sandbox imports this file anew for every workflow, so it stays light.
    if name not in __all__:
        raise AttributeError(f"module 'docgen.temporal' has no attribute '{name}'")
    try:
        return getattr(import_module("docgen.temporal.cluster"), name)
    except ModuleNotFoundError as error:
        from docgen.errors import InputError

        raise InputError(
            f"Temporal support is not installed ({error.name} is missing). In "
            'the checkout, run: pip install ".[temporal]"'
        ) from None
