"""What each column of a result measures, followed through the parsed SQL from the columns of the sources."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from docgen.analysis.profile import ColumnProfile

Tree = Mapping[str, Any]


@dataclass(frozen=True)
class Unit:
    kind: Literal["unknown", "label", "time", "constant", "number", "count", "ratio", "percent", "hundredths"]
    """Hundredths are a ratio that the SQL multiplied by 100."""
    currency: str | None = None
    summary: Literal["raw", "sum", "statistic", "other"] = "other"
    adds_up: bool = False
    is_rounded: bool = False
    is_filtered: bool = False
    is_whole: bool = False
    """Whether it is one sum for all rows, so that parts of it add up."""
    dates: ColumnProfile | None = None
    """The column that a time was taken from."""
    grain: str = ""
    constant: str = ""


Columns = list[tuple[str, Unit]]
UNKNOWN = Unit("unknown")

_STATISTICS = set("avg mean median min max mode quantile quantile_cont quantile_disc stddev stddev_samp".split())
_KEEP_THE_UNIT = set("round abs floor ceil any_value first last arg_max arg_min max_by min_by greatest least".split())
_KEEP_THE_UNIT |= set("lag lead first_value last_value ifnull nullif".split())
_COUNTS = set("count count_star count_if countif".split())
_POSITIONS = set("rank dense_rank row_number ntile".split())
_SPANS = set("date_diff datediff date_sub datesub epoch".split())


def units_of(tree: Tree, tables: Mapping[str, Columns]) -> Columns:
    """`tables` has the sources' columns by the table's name."""
    return _selected(tree["node"], tables)


def nodes_in(tree: Any) -> Iterator[Tree]:
    if isinstance(tree, dict):
        yield tree
    for child in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from nodes_in(child)


def _selected(query: Tree, tables: Mapping[str, Columns]) -> Columns:
    for named in query.get("cte_map", {}).get("map", ()):
        tables = {**tables, named["key"].casefold(): _selected(named["value"].get("query_node") or {}, tables)}
    if parts := query.get("children"):  # of a UNION
        return _selected(parts[0], tables)
    available = _relation(query.get("from_table") or {}, tables)
    scope = {name.casefold(): unit for name, unit in reversed(available)}
    columns: Columns = []
    for item in query.get("select_list", ()):
        if item["class"] == "STAR":
            columns += available
        else:
            columns.append((item.get("alias") or item.get("column_names", [""])[-1], _unit(item, scope, tables)))
            scope.setdefault(columns[-1][0].casefold(), columns[-1][1])
    return columns


def _relation(relation: Tree, tables: Mapping[str, Columns]) -> Columns:
    match relation.get("type"):
        case "BASE_TABLE":
            return tables.get(relation["table_name"].casefold(), [])
        case "JOIN":
            return _relation(relation["left"], tables) + _relation(relation["right"], tables)
        case "SUBQUERY":
            return _selected(relation["subquery"]["node"], tables)
    return []


def _unit(expression: Tree, scope: Mapping[str, Unit], tables: Mapping[str, Columns]) -> Unit:
    def first_known(expressions: Sequence[Tree]) -> Unit:
        units = (_unit(other, scope, tables) for other in expressions)
        return next((unit for unit in units if unit.kind != "constant"), UNKNOWN)

    match expression["class"]:
        case "COLUMN_REF":
            return scope.get(expression["column_names"][-1].casefold(), UNKNOWN)
        case "CONSTANT":
            return Unit("constant", constant=str(expression.get("literal", {}).get("text", "")).casefold())
        case "CAST":
            return _unit(expression["child"], scope, tables)
        case "CASE":
            return first_known([*(check["then_expr"] for check in expression["case_checks"]), expression["else_expr"]])
        case "OPERATOR":
            return first_known(expression["children"])
        case "SUBQUERY":
            unit = next((unit for _, unit in _selected(expression["subquery"]["node"], tables)), UNKNOWN)
            return replace(unit, adds_up=False, is_whole=unit.summary == "sum")
        case "FUNCTION" | "WINDOW":
            arguments = [_unit(argument["expression"], scope, tables) for argument in expression.get("arguments", ())]
            unit = _applied(expression["function_name"].lower(), arguments)
            if expression["class"] == "WINDOW":
                is_over_all = not (expression.get("partitions") or expression.get("orders"))
                return replace(unit, adds_up=False, is_whole=is_over_all and unit.summary == "sum")
            adds_up, is_filtered = unit.adds_up and not expression.get("distinct"), bool(expression.get("filter"))
            return replace(unit, adds_up=adds_up, is_filtered=is_filtered)
    return UNKNOWN


def _applied(function: str, arguments: Sequence[Unit]) -> Unit:
    first = arguments[0] if arguments else UNKNOWN
    times = [unit for unit in arguments if unit.kind == "time"]
    if function in _COUNTS:
        return Unit("count", summary="sum", adds_up=True)
    if function in _POSITIONS:
        return Unit("label")
    if function in _SPANS or (function == "-" and len(times) == 2):
        return Unit("number")
    if function == "sum":
        keeps_its_kind = first.kind in ("count", "ratio", "percent", "hundredths")
        return Unit(first.kind if keeps_its_kind else "number", first.currency, "sum", adds_up=True)
    if function in _STATISTICS:
        is_averaged = function not in ("min", "max", "mode") and first.kind in ("label", "count")
        kind = "number" if is_averaged else first.kind
        return Unit(kind, first.currency, "statistic")
    if function in _KEEP_THE_UNIT:
        return replace(first, summary=_derived(first), is_rounded=first.is_rounded or function == "round")
    if times:
        return Unit("time", dates=times[0].dates, grain=first.constant or times[0].grain)
    if function in ("+", "-", "*", "/"):
        return _combined(function, first, arguments[-1])
    return UNKNOWN


def _combined(operator: str, left: Unit, right: Unit) -> Unit:
    main, other = (right, left) if left.kind == "constant" else (left, right)
    if main.kind == "constant":
        return Unit("constant")
    if operator in "+-":
        # One less than a ratio is a growth, and one minus a ratio is a margin.
        kind = "percent" if main.kind == "ratio" and other.constant in ("1", "1.0") else main.kind
        return replace(main, kind=kind, summary=_derived(main), adds_up=main.adds_up and other.adds_up)
    if operator == "*" and other.constant in ("100", "100.0"):
        return Unit("hundredths", summary=_derived(main), adds_up=main.adds_up)
    if operator == "*":
        kind = main.kind if other.kind == "constant" else "number"
        adds_up = main.adds_up or other.adds_up
        return Unit(kind, main.currency or other.currency, _derived(main), adds_up)
    if left.kind == "hundredths":
        kind = "percent" if right.constant in ("100", "100.0") else "hundredths"
        return Unit(kind, adds_up=left.adds_up and right.is_whole)
    if right.kind == "constant":  # in thousands, say, which a currency sign would misstate
        return Unit("number", summary=_derived(left), adds_up=left.adds_up)
    if left.currency and not right.currency and right.kind != "unknown":
        return Unit("number", left.currency)
    if left.is_filtered and not right.is_filtered and left.kind == right.kind:  # a part, and its whole
        return Unit("percent")
    return Unit("ratio", adds_up=left.adds_up and right.is_whole)


def _derived(unit: Unit) -> Literal["sum", "statistic", "other"]:
    return "other" if unit.summary == "raw" else unit.summary
