"""Exact shortest routes through grids in which the heading matters.

>>> import turnwise
>>> grid = turnwise.Grid([[1, 1, 1], [1, 0, 1]])
>>> grid.route((1, 0), (1, 2), turn_cost=10)
Route(cost=24, moves='FRFFRF')
"""

from ._native import Grid, Index, Route, __version__, generate, solve
from ._table import Table

__all__ = ["Grid", "Index", "Route", "Table", "__version__", "generate", "solve"]
