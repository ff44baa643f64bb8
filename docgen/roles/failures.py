"""What can go wrong in a picture, and which protocol answers it."""

from enum import Enum
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

Severity = Literal["CRITICAL", "MAJOR", "MINOR"]
SEVERITIES: tuple[Severity, ...] = ("CRITICAL", "MAJOR", "MINOR")


class Protocol(Enum):
    A = "hierarchical reconstruction"
    B = "token weight rebalancing"
    C = "negative constraint injection"
    D = "temporal anchoring"
    E = "semantic segregation"


class ErrorType(NamedTuple):
    error_class: Literal["temporal", "anatomical", "photometric", "semantic", "structural"]
    protocol: Protocol


ERROR_TYPES = {
    "Temporal Drift": ErrorType("temporal", Protocol.D),
    "Motion Incoherence": ErrorType("temporal", Protocol.D),
    "Anatomical Error": ErrorType("anatomical", Protocol.C),
    "Proportion Distortion": ErrorType("anatomical", Protocol.C),
    "Lighting Mismatch": ErrorType("photometric", Protocol.B),
    "Texture Flattening": ErrorType("photometric", Protocol.B),
    "Color Bleed": ErrorType("photometric", Protocol.E),
    "Semantic Overload": ErrorType("semantic", Protocol.A),
    "Concept Blending": ErrorType("semantic", Protocol.E),
    "Attribute Leakage": ErrorType("semantic", Protocol.E),
    "Composition Collapse": ErrorType("structural", Protocol.A),
    "Depth Inconsistency": ErrorType("structural", Protocol.A),
}


def _known_type(name: str) -> str:
    if (name := name.replace("_", " ").strip().title().replace("Colour", "Color")) not in ERROR_TYPES:
        raise ValueError(f"should be one of {', '.join(ERROR_TYPES)}")
    return name


class Failure(BaseModel):
    """An auditor's report. `suggestion` is the only source of new words for a repair."""

    model_config = ConfigDict(frozen=True)

    error_type: Annotated[str, AfterValidator(_known_type)]
    severity: Annotated[Severity, BeforeValidator(lambda value: str(value).upper())]
    affected_segment: str = ""
    visual_evidence: str = ""
    suggestion: str = ""
    confidence: float = Field(ge=0, le=1)

    @property
    def protocol(self) -> Protocol:
        return ERROR_TYPES[self.error_type].protocol


class History(BaseModel):
    """What the repairs of one line of candidates have done so far."""

    passes: int = 0
    retried: list[str] = []
    queued: list[Failure] = []
    negatives: list[str] = []
