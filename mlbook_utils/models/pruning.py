"""Cutting a grown tree back: to its first splits, or to those that pay their way."""

from mlbook_utils.models.tree import Node, Tree


def first_splits(tree: Tree, count: int) -> Tree:
    """The tree as it stands after `count` splits, made level by level."""
    splits = sorted((node for node in tree if node.question), key=lambda n: n.depth)
    made = {id(node) for node in splits[:count]}

    def branch(node: Node) -> Tree:
        if not (id(node) in made and node.yes and node.no):
            return [Node(node.counts, node.depth)]
        return joined(node, branch(node.yes), branch(node.no))

    return branch(tree[0])


def joined(node: Node, yes: Tree, no: Tree) -> Tree:
    """The tree that has this node's question at its root, and these two sides."""
    return [node._replace(yes=yes[0], no=no[0]), *yes, *no]


def prune(node: Node, alpha: float) -> Tree:
    """The cheapest tree within this one, if a mistake costs 1 and a leaf `alpha`."""

    def cost(tree: Tree) -> float:
        leaves = [n.counts for n in tree if not n.question]
        return sum(c.sum() - c.max() for c in leaves) + alpha * len(leaves)

    as_leaf = [Node(node.counts, node.depth)]
    if not (node.yes and node.no):
        return as_leaf
    as_split = joined(node, prune(node.yes, alpha), prune(node.no, alpha))
    return min(as_leaf, as_split, key=cost)
