"""How far along the flow each node stands."""

from graphlib import TopologicalSorter


def ranks_of(nodes: list[str], links: list[tuple[str, str]]) -> dict[str, int]:
    """Linked nodes never share a rank, and only a link that closes a loop runs backwards."""
    before: dict[str, list[str]] = {node: [] for node in nodes}
    after: dict[str, list[str]] = {node: [] for node in nodes}
    for source, target in _without_loops(nodes, links):
        before[target].append(source)
        after[source].append(target)
    order = list(TopologicalSorter(before).static_order())
    ranks: dict[str, int] = {}
    for node in order:
        ranks[node] = max((ranks[source] + 1 for source in before[node]), default=0)
    for node in reversed(order):
        if len(after[node]) > len(before[node]):  # moving it on shortens more links than it stretches
            ranks[node] = min(ranks[target] for target in after[node]) - 1
    return ranks


def _without_loops(nodes: list[str], links: list[tuple[str, str]]) -> list[tuple[str, str]]:
    targets: dict[str, list[str]] = {node: [] for node in nodes}
    for source, target in links:
        targets[source].append(target)
    forward: list[tuple[str, str]] = []
    seen: set[str] = set()

    def follow(path: list[str]) -> None:
        seen.add(node := path[-1])
        for target in targets[node]:
            forward.append((target, node) if target in path else (node, target))
            if target not in seen:
                follow([*path, target])

    # The author starts where the reader should.
    for node in [*(source for source, _ in links), *nodes]:
        if node not in seen:
            follow([node])
    return forward
